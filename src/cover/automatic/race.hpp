// Finds the best branching rule and look-ahead for a problem, by trying them.
//
// The leader gets most of the effort, and nothing that it does is wasted. The others get a small share.
// One that looks clearly better than the leader did at the same stage runs on, and takes over if it still
// looks so when it has caught up. Whoever finishes first ends the race.
#pragma once

#include "cover/automatic/runner.hpp"

namespace quadrille::cover {

/// With fewer solutions than this, SAT may be what wins. It lists more too slowly.
inline constexpr std::uint64_t kScarce = 200;

class Race {
 public:
  /// The runners remember subproblems if the job only counts.
  Race(const Matrix& matrix, InstructionSet set, bool counting);

  /// Lets the runner whose turn it is run one stage. False if the race is over.
  bool step(const Job& job, const Stint& stint);

  /// Whether the others have had their chance.
  [[nodiscard]] bool has_tried_all() const { return trial_effort() >= allowance() && !contender(); }
  /// That, and the leader has so far to go that it should spread out.
  [[nodiscard]] bool is_settled() const;

  /// Something else will shorten the winner's search so many times, so that fewer trials pay.
  void expect_gain(double gain) { gain_ = gain; }

  Runner& leader() { return runners_[leader_]; }
  [[nodiscard]] double effort() const;

  /// Frees the memory of all but the leader.
  void dismiss_others();
  /// Frees that too. Nothing may be called after this.
  void dismiss_all() { runners_.clear(); }

 private:
  [[nodiscard]] double handicap(const Runner& runner) const;
  [[nodiscard]] std::optional<std::size_t> contender() const;
  [[nodiscard]] std::optional<std::size_t> next_to_try() const;
  [[nodiscard]] double trial_effort() const { return effort() - runners_[leader_].effort(); }
  [[nodiscard]] double allowance() const;

  const Matrix& matrix_;
  std::vector<Runner> runners_;
  std::size_t leader_ = 0;
  double gain_ = 1;
};

}  // namespace quadrille::cover
