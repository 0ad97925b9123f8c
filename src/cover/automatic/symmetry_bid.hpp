// `orbits` as a bidder beside the race: it gets a small share of the effort, and more as it shows a gain.
#pragma once

#include <optional>

#include "cover/automatic/race.hpp"
#include "cover/orbits/orbits.hpp"

namespace quadrille::cover {

/// Efforts are in cycles, as in the race. The job must only count.
class SymmetryBid {
 public:
  SymmetryBid(const Matrix& matrix, InstructionSet set) : matrix_(matrix), set_(set) {}

  /// Spends what is due. `so_far` is the race's tally, and `is_last` says that the race is settled.
  void take_turn(Race& race, const Tally& so_far, const Job& job, bool is_last);

  /// Whether it is prepared, and would finish sooner than the race's leader.
  [[nodiscard]] bool beats(const Runner& leader, bool is_last) const;
  /// Whether less is left than it has done already.
  [[nodiscard]] bool is_nearly_done() const;

  /// Searches what is left with the leader's modifiers.
  Tally finish(const Modifiers& modifiers, const Job& job);

  void withdraw() {
    count_.reset();
    has_withdrawn_ = true;
  }

 private:
  const Matrix& matrix_;
  InstructionSet set_;
  std::optional<orbits::SymmetricCount> count_;
  double advantage_ = 1;  // What symmetry gains, over what the leader's memory and learning seem to gain.
  bool is_prepared_ = false;
  bool has_withdrawn_ = false;
};

}  // namespace quadrille::cover
