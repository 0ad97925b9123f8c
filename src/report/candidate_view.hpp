// A grid that shows, in each empty cell, how many solutions each of its values leads to.
#pragma once

#include <span>
#include <string>

#include "io/puzzle_reader.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille::report {

/// Values with no solution are left out, and those that would make the puzzle unique are starred and listed.
void write_candidate_view(std::string& out, const sudoku::Puzzle& puzzle, const io::Notation& notation,
                          std::span<const CandidateCount> candidates);

}  // namespace quadrille::report
