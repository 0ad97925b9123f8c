// The forms as exact cover with colours. A grid has exactly one solution of the matrix, so counts agree.
//
//   A relation    has a secondary item for each set of pairs that it forbids.
//   A group       has an item for each value, as a unit has. If it lists its sets, it has an option for each,
//                 which covers the values that the set lacks.
//   An automaton  has an item for each cell that it reads, and an option for each move. Colours tie a move to
//                 the value in its cell, and to the states before and after it.
#pragma once

#include "cover/matrix.hpp"
#include "sudoku/batch.hpp"

namespace quadrille::sudoku {

/// Adds the puzzle's constraints to the matrix of its units. New primary items follow the old primary ones,
/// and new secondary items the old secondary ones. The new options have labels after those of the cells.
/// Throws OutOfMemory if they are too many.
void add_constraints(const Puzzle& puzzle, cover::Matrix& matrix);

}  // namespace quadrille::sudoku
