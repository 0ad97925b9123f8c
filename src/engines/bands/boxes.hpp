// The partitions that each box can still have, given the clues.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engines/bands/partitions.hpp"
#include "quadrille/grid.hpp"

namespace quadrille::bands {

/// The live partitions of one box in one direction. Tables are indexed by position in `members`.
struct Domain {
  static constexpr std::int16_t kAbsent = -1;

  std::vector<Partition> members;
  std::array<std::int16_t, kPartitions> position{};

  [[nodiscard]] bool has(Partition p) const { return position[p] != kAbsent; }
  [[nodiscard]] std::size_t size() const { return members.size(); }
};

/// Three boxes in line: a stack with its column partitions, or a band with its row partitions.
struct Chute {
  std::array<Domain, 3> boxes;
  /// The rearrangements of its three lines that move no clue.
  std::vector<LineOrder> free_orders;
  /// How many ways there are to give all three boxes a partition.
  double triple_count = 0;
};

struct Boxes {
  /// [0] are the stacks and [1] the bands. Box i of chutes[d][j] is box j of chutes[1 - d][i].
  std::array<std::array<Chute, 3>, 2> chutes;
  /// [band][stack]: the pairs of a column and a row partition that cross, which is the ways to fill the box.
  std::array<std::array<double, 3>, 3> fillings{};
  Digits absent_digits = 0;
};

/// Lists what fits the clues, and then drops partitions that have no partners or no crossing, to a fixed
/// point. Nothing, if that shows the grid to be impossible.
std::optional<Boxes> list_boxes(std::span<const Value> givens);

/// The partners of `p` that are live in both domains, as positions in them.
std::vector<Pair> live_partners(Partition p, const Domain& second, const Domain& third);

}  // namespace quadrille::bands
