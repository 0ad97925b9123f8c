// The techniques. Each returns the first step that it finds, if any.
//
// None assumes that the puzzle is unique, and none is spoilt by an earlier step: what it could have removed,
// it or an easier one can still remove. So a grade does not depend on the order of the steps, and therefore
// not on how the puzzle is oriented.
#pragma once

#include <array>
#include <optional>

#include "setter/pencil_grid.hpp"

namespace quadrille::setter {

using Found = std::optional<Step>;

Found hidden_single(const PencilGrid& grid);
Found naked_single(const PencilGrid& grid);
Found locked_candidates(const PencilGrid& grid);
Found naked_subset(const PencilGrid& grid, int size);
Found hidden_subset(const PencilGrid& grid, int size);
Found fish(const PencilGrid& grid, int size);
/// With a pivot of two candidates an XY-wing, and with three an XYZ-wing.
Found wing(const PencilGrid& grid, int pivot_size);

enum class ChainKind : std::uint8_t { one_digit, two_candidate_cells, any };
Found chain(const PencilGrid& grid, ChainKind kind);

/// The pattern behind subsets and fish alike: `size` of nine sets that have only `size` members among them.
/// Calls `use(which sets, their members)` for each, until that returns a step.
template <class Use>
Found find_confined(const std::array<unsigned, 9>& sets, int size, const Use& use, int first = 0,
                    unsigned chosen = 0, unsigned members = 0) {
  if (count_bits(chosen) == size) return use(chosen, members);
  for (int i = first; i < 9; ++i) {
    if (sets[i] == 0 || count_bits(members | sets[i]) > size) continue;
    if (Found step = find_confined(sets, size, use, i + 1, chosen | (1U << i), members | sets[i]))
      return step;
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
