// The number of solutions behind each candidate of each empty cell.
#pragma once

#include "engines/engine.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille::engines {

/// A candidate is a value that no given rules out directly; its count may still be zero.
CandidateCounts count_candidates(Engine& engine, const sudoku::Puzzle& puzzle, const Job& job);

}  // namespace quadrille::engines
