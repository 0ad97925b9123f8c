// Traces as JSON events, one a line, ending with the event "end".
#pragma once

#include <string>

#include "io/puzzle_reader.hpp"
#include "quadrille/trace.hpp"

namespace quadrille::report {

std::string trace_as_json(const Trace& trace, const Shape& shape, const io::Notation& notation);
std::string trace_as_json(const Trace& trace, const CoverFile& file);

/// An option as it was written, without its line end.
std::string_view name_of_option(const CoverFile& file, Option option);

}  // namespace quadrille::report
