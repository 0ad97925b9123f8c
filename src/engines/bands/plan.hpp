// Chooses how to lay the grid out for the contraction. The count is the same in all 36 layouts (transposed
// or not, which band is A, the order of the stacks), but the work can differ tenfold.
#pragma once

#include <array>
#include <memory>

#include "engines/bands/boxes.hpp"
#include "quadrille/search.hpp"

namespace quadrille::bands {

/// A view of Boxes with the bands in the order A, B, C and the stacks in the order of the sums.
class Plan {
 public:
  static constexpr int kA = 0;
  static constexpr int kB = 1;
  static constexpr int kC = 2;

  Plan(const Boxes& boxes, int direction, int first_band, LineOrder stacks)
      : boxes_(&boxes), direction_(direction), first_band_(first_band), stacks_(stacks) {}

  /// The same layout of another grid.
  [[nodiscard]] Plan over(const Boxes& boxes) const { return {boxes, direction_, first_band_, stacks_}; }
  [[nodiscard]] bool in_band_a(int cell) const {
    return (direction_ == 0 ? cell / 27 : cell % 9 / 3) == first_band_;
  }

  [[nodiscard]] const Chute& stack(int s) const { return boxes_->chutes[direction_][stacks_[s]]; }
  [[nodiscard]] const Chute& band(int b) const { return boxes_->chutes[1 - direction_][band_index(b)]; }
  [[nodiscard]] const Domain& columns(int b, int s) const { return stack(s).boxes[band_index(b)]; }
  [[nodiscard]] const Domain& rows(int b, int s) const { return band(b).boxes[stacks_[s]]; }
  [[nodiscard]] Digits absent_digits() const { return boxes_->absent_digits; }

  [[nodiscard]] double fillings(int b, int s) const {
    return direction_ == 0 ? boxes_->fillings[band_index(b)][stacks_[s]]
                           : boxes_->fillings[stacks_[s]][band_index(b)];
  }

  /// The column partitions of bands B and C that complete stack `s`, given A's at this position.
  [[nodiscard]] std::vector<Pair> partners(int s, std::size_t position) const {
    return live_partners(columns(kA, s).members[position], columns(kB, s), columns(kC, s));
  }

 private:
  [[nodiscard]] int band_index(int b) const { return (first_band_ + b) % 3; }

  const Boxes* boxes_;
  int direction_;
  int first_band_;
  LineOrder stacks_;
};

struct Plans {
  Plan own;    ///< Of the grid. It gives A's table, and divides the sum between shards.
  Plan outer;  ///< For the rest: the same or, where folding pays (see fold.hpp), that of `loosened`.
  std::unique_ptr<Boxes> loosened;  ///< The grid without A's clues.
};

/// Shards rely on every machine choosing their layout alike, so the prices use only arithmetic that IEEE 754
/// fixes exactly, and never the vector width.
Plans cheapest_plans(std::span<const Value> givens, const Boxes& boxes, Shard shard);

}  // namespace quadrille::bands
