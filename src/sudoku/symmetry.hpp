// Rearrangements that turn a puzzle into an equivalent one.
#pragma once

#include "sudoku/batch.hpp"
#include "support/random.hpp"

namespace quadrille::sudoku {

/// Adds a random image of `puzzle` to `batch`, or the puzzle itself if it has constraints. Values are
/// relabelled. Sudoku and Latin squares also have their lines shuffled, within and with their bands, and may
/// be transposed if their boxes are square.
void add_shuffled(const Puzzle& puzzle, Random& random, Batch& batch);

}  // namespace quadrille::sudoku
