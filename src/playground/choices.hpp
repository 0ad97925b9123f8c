// How to read a text, from the fields of the page. page/choices.js says how they are named.
#pragma once

#include "quadrille/files.hpp"
#include "report/json.hpp"

namespace quadrille::playground {

/// Each throws std::invalid_argument for a value that makes no sense.
ReadOptions puzzle_options_in(const report::Json& chosen);
CoverReadOptions cover_options_in(const report::Json& chosen);

}  // namespace quadrille::playground
