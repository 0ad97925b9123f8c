// A verdict needs a sure reading. These are the grounds on which a reading is doubted, and what may cure it.
#pragma once

#include <string>

#include "io/reading.hpp"

namespace quadrille::io {

/// Why the cells are probably not the grid that they were read as; empty if there is no such doubt.
/// `settled_size` is that of the grid before it, or zero. Not for grids whose size an option has fixed.
std::string doubt_about(const Reading& reading, const sudoku::Puzzle& puzzle, int settled_size);

/// For cells that make no grid: what they seem to be instead, as the end of a message. Often empty.
std::string resemblance(const Cells& cells);

/// Whether the cells are one row of a grid beyond the largest size: numbers that never repeat, and that are
/// too large for a whole grid of so many cells.
bool is_overlong_row(const Cells& cells);

/// For a puzzle with no solution: advice to turn its boxes upright, if its givens allow that. Often empty.
std::string suggest_tall_boxes(const sudoku::Puzzle& puzzle);

}  // namespace quadrille::io
