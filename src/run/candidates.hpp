// The number of solutions behind each candidate of each empty cell.
#pragma once

#include <vector>

#include "engines/engine.hpp"

namespace quadrille::run {

struct CandidateCount {
  int cell;
  Value value;
  Tally tally;
};

/// A candidate is a value that no given rules out directly; its count may still be zero. In reading order.
std::vector<CandidateCount> count_candidates(engines::Engine& engine, const sudoku::Puzzle& puzzle,
                                             const Job& job);

}  // namespace quadrille::run
