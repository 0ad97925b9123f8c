// Every strategy starts afresh. This passes on only the solutions that no earlier one has shown.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

#include "cover/searcher.hpp"

namespace quadrille::cover {

class Novelties {
 public:
  /// It remembers at most `capacity` solutions, and withholds the rest until show_all().
  Novelties(const Visitor& visit, std::uint64_t limit, std::uint64_t capacity)
      : visit_(visit), limit_(limit), capacity_(capacity) {}

  /// Only one search follows, so there is no need to remember more.
  void show_all() { is_last_ = true; }

  /// Empty if the job only counts.
  Visitor visitor() {
    if (!visit_) return {};
    return [this](std::span<const Label> solution) { return consider(solution); };
  }

  /// The visitor has said stop, or has had its limit.
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] bool withheld_any() const { return withheld_; }
  [[nodiscard]] std::uint64_t shown() const { return shown_; }

 private:
  bool consider(std::span<const Label> solution) {
    if (!is_last_ && seen_.size() >= capacity_) return withheld_ = true;
    if (!is_last_ || !seen_.empty()) {
      key_.assign(solution.begin(), solution.end());
      std::ranges::sort(key_);
      if (is_last_ ? seen_.erase(key_) != 0 : !seen_.insert(key_).second) return true;
    }
    ++shown_;
    stopped_ = !visit_(solution) || shown_ >= limit_;
    return !stopped_;
  }

  const Visitor& visit_;
  std::uint64_t limit_;
  std::uint64_t capacity_;
  std::set<std::vector<Label>> seen_;
  std::vector<Label> key_;
  std::uint64_t shown_ = 0;
  bool is_last_ = false;
  bool withheld_ = false;
  bool stopped_ = false;
};

}  // namespace quadrille::cover
