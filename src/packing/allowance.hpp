// A budget for the work between searches: building a model, its symmetries, and the problems made from them.
#pragma once

#include <chrono>
#include <string_view>

#include "quadrille/exact_cover.hpp"

namespace quadrille::packing {

/// The time runs from its making. A copy serves a step of the job: what the copy holds is free again after
/// it.
class Allowance {
 public:
  explicit Allowance(const Budget& budget) : budget_(budget) {}

  /// Throws CutShort once the time is up, or the interrupt is set.
  void check() const;

  /// Counts these bytes as in use. Throws OutOfMemory, naming `what`, if a stated budget has no room for
  /// them.
  void hold(std::uint64_t bytes, std::string_view what);
  [[nodiscard]] bool has_room_for(std::uint64_t bytes) const;
  [[nodiscard]] std::uint64_t held() const { return held_; }

  /// The time and memory that are left for a search.
  [[nodiscard]] Budget rest() const;

 private:
  using Clock = std::chrono::steady_clock;

  Budget budget_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t held_ = 0;
};

/// About what a CoverProblem of this size takes, with the slack of arrays that have grown.
std::uint64_t bytes_of_problem(std::uint64_t items, std::uint64_t options, std::uint64_t uses);

}  // namespace quadrille::packing
