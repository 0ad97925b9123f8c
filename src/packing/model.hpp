// A puzzle as exact cover: an item for each cell and each counted piece, and an option for each placement.
#pragma once

#include <optional>

#include "packing/placements.hpp"

namespace quadrille::packing {

struct Model {
  Model(Puzzle stated, Allowance allowance);

  Puzzle puzzle;
  Placements placements;
  CoverProblem problem;
  std::vector<std::optional<Item>> item_of_cell;
  /// None for a piece whose copies need no counting, since the board has room for no wrong number of them.
  std::vector<std::optional<Item>> item_of_piece;
  std::vector<std::string> warnings;
  std::uint64_t bytes = 0;     ///< About what all this takes.
  bool is_impossible = false;  ///< For a reason that a warning gives.
};

}  // namespace quadrille::packing
