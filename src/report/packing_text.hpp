// Packing puzzles and their solutions as text.
#pragma once

#include <string>

#include "quadrille/files.hpp"
#include "quadrille/packing.hpp"

namespace quadrille::report {

/// The piece and its cells, as in "V r1c1 r1c2 r2c1", with a line end.
std::string text_of_placement(const Packing& packing, Option option);

/// The puzzle as if it had been read as exact cover, with those texts for its options.
CoverFile cover_file_of(const Packing& packing);

/// The members `picture` and `pieces` of a solution's JSON object, without braces.
std::string solution_as_members(const Packing& packing, std::span<const Option> solution);

/// Packing::picture_of for a terminal: a colour for each letter, and cells twice as wide, which makes them
/// square.
std::string in_colour(std::string_view picture);

}  // namespace quadrille::report
