// Traces as JSON events, or as a page that replays them.
#pragma once

#include <span>
#include <string>

#include "io/puzzle_reader.hpp"
#include "quadrille/trace.hpp"

namespace quadrille::report {

/// An object a line, ending with the event "end".
std::string trace_as_json(const Trace& trace, const sudoku::Puzzle& puzzle, const io::Notation& notation);

std::string traces_as_page(std::span<const Trace> traces, const sudoku::Puzzle& puzzle,
                           const io::Notation& notation);

}  // namespace quadrille::report
