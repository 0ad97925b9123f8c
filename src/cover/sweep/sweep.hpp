// A *sweep* goes through the items once, and merges the choices that leave the frontier in the same
// state. docs/counting.md teaches the method.
#pragma once

#include <deque>

#include "cover/contender.hpp"
#include "cover/order.hpp"
#include "cover/sweep/pass.hpp"

namespace quadrille::cover::sweep {

class Sweep {
 public:
  /// Keeping the levels is what lets a Diagram go back through them. Throws OutOfMemory if the frontier is
  /// too wide even to begin.
  Sweep(const Matrix& matrix, const ItemOrder& order, std::uint64_t bytes, bool keeps_levels);

  /// Makes passes until it has done about so much work. The solutions come at the end, and its nodes are the
  /// states of its levels. Throws OutOfMemory, and is then void.
  Report count_on(const Job& job, double work = HUGE_VAL);

  [[nodiscard]] bool is_finished() const {
    return level().first_step == steps_.count() || level().size() == 0;
  }
  /// Once it is finished.
  [[nodiscard]] Count solutions() const;

  /// Valid until the next pass.
  [[nodiscard]] SweptLevel swept_level() const;
  /// Goes on from the level of a sweep that had done so much work, unless that had other steps. Not for one
  /// that keeps its levels.
  void resume(const SweptLevel& earlier, double work, Cores* cores);

  /// With that of finding the order. It is the same on any number of threads.
  [[nodiscard]] double work_done() const { return work_; }
  /// An estimate from the width of the frontier. It is far too high where few of its states can be reached.
  [[nodiscard]] double work_left() const;
  /// Another, for which a sample of the states goes through all the steps. They meet less often than all
  /// would, so it is far too high where many meet. Infinite if `most_work` or the job's time is not enough.
  /// The sweep is void afterwards.
  [[nodiscard]] double work_by_sample(const Job& job, double most_work);
  [[nodiscard]] std::uint64_t bytes() const { return most_bytes_ - allowance_; }
  /// It lets them go when memory is short.
  [[nodiscard]] bool has_kept_levels() const { return keeps_levels_; }

  [[nodiscard]] const Steps& steps() const { return steps_; }
  /// The last is the one that it has reached.
  [[nodiscard]] const std::deque<Level>& levels() const { return levels_; }

 private:
  /// What came out of a group's buckets.
  struct Output {
    Buffer<Word> records;
    std::size_t size = 0;
    std::size_t largest_bucket = 0;  // In states, of all its stages.
    double work = 0;
    std::vector<Word> count_bits = {};  // The OR of the counts.
  };

  /// After a pass.
  struct Milestone {
    std::size_t step;
    double states;
  };

  [[nodiscard]] const Level& level() const { return levels_.back(); }
  [[nodiscard]] double work_of_next_pass() const;
  [[nodiscard]] double longest_pass() const;
  bool advance(const Job& job);
  bool run_group(Pass& pass, std::size_t group, const Meter& meter, std::atomic<std::uint64_t>& spent);
  void open_level(std::span<const Output> outputs, Cores* cores);
  void shape(Level& next, std::size_t states, std::size_t count_bits) const;
  [[nodiscard]] double work_of_a_state(std::size_t step) const;

  std::int64_t most_bytes_;
  Allowance allowance_ = most_bytes_;
  Steps steps_;
  bool keeps_levels_;
  std::deque<Level> levels_;
  std::vector<Output> outputs_;
  std::vector<Milestone> milestones_;
  std::size_t pass_length_ = 1;
  double work_ = 0;
  double growth_ = 1;           // Of the states, in the last pass.
  double work_an_option_ = 10;  // For each state of the level, in the last pass.
};

}  // namespace quadrille::cover::sweep
