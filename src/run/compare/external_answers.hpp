// Marks what an external solver wrote. It may answer in any format that our readers know. Whatever else it
// prints, such as the puzzle again or "no solution", is passed over.
#pragma once

#include "run/compare/referee.hpp"

namespace quadrille::run {

using FullGrids = std::vector<std::vector<Value>>;

/// Throws InputError if the output is not text.
FullGrids full_grids_in(std::string output);

/// The answers are to `copies` of the referee's sample, one after another.
Scorecard mark_answers(const FullGrids& answers, Referee& referee, std::size_t copies);

}  // namespace quadrille::run
