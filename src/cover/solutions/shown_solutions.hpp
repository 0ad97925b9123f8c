// Searches of one problem find the same solutions. This remembers those that have been shown.
#pragma once

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_set>

#include "cover/matrix.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

class ShownSolutions {
 public:
  /// It is full once it holds about so many bytes, for solutions of so many options.
  ShownSolutions(double bytes, std::uint32_t options)
      : room_(4 + static_cast<std::uint64_t>(bytes / (128 + (4.0 * options)))) {}

  [[nodiscard]] std::uint64_t room() const { return is_closed_ ? kUnlimited : room_; }
  [[nodiscard]] bool is_full() const { return solutions_.size() >= room(); }
  /// Only one search goes on, which will meet so many of these solutions again. No more need be remembered.
  void close(std::uint64_t repeats) {
    is_closed_ = true;
    repeats_ = repeats;
  }

  bool is_new(std::span<const Label> solution) {
    if (is_closed_ && repeats_ == 0) return true;
    sorted_.assign(solution.begin(), solution.end());
    std::ranges::sort(sorted_);
    if (!is_closed_) return solutions_.insert(sorted_).second;
    const bool is_repeat = solutions_.contains(sorted_);
    repeats_ -= is_repeat ? 1 : 0;
    return !is_repeat;
  }

 private:
  std::uint64_t room_;
  bool is_closed_ = false;
  std::uint64_t repeats_ = 0;
  std::unordered_set<std::vector<Label>, boost::hash<std::vector<Label>>> solutions_;
  std::vector<Label> sorted_;
};

}  // namespace quadrille::cover
