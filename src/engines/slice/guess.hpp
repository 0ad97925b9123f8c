// Where to branch in a 9x9 grid when no cell has just two candidates.
#pragma once

#include <array>
#include <cstdint>

namespace quadrille::engines {

/// One branch places this digit (from 0) in this cell, and the other removes it from there.
struct Guess {
  unsigned cell;
  unsigned digit;
};

/// A candidate of the smallest of all 324 items that has two or more, given each cell's candidates. Looking
/// at cells alone would miss a digit with two places in a unit, and get lost in sparse impossible grids.
Guess guess_in_smallest_item(const std::array<std::uint16_t, 81>& candidates);

}  // namespace quadrille::engines
