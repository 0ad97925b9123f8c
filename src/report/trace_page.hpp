// Traces as a page that replays them. pages/problem.js and pages/replay.js describe the data that it gets.
#pragma once

#include <string>

#include "io/puzzle_reader.hpp"
#include "quadrille/trace.hpp"

namespace quadrille::report {

struct Recording {
  std::vector<Trace> traces;
  std::vector<Tally> totals;  ///< For each trace, of its whole search as far as that is known.
  std::optional<std::vector<Option>> answer;  ///< For the traces that reach no solution.
};

std::string recording_as_page(const Recording& recording, const Grid& puzzle, const io::Notation& notation);
std::string recording_as_page(const Recording& recording, const CoverFile& file);

}  // namespace quadrille::report
