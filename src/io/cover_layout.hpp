// What the first lines of an input show about the exact-cover problem in it. Nothing is consumed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/input.hpp"

namespace quadrille::io {

/// A line of a cover file without its comment and outer spaces.
std::string_view cover_content(std::string_view line);

/// A character, 0 or 1, for each entry, if the line is a row of a matrix.
std::optional<std::string> matrix_row(std::string_view content);

/// What stands above the first row of a 0/1 matrix.
enum class MatrixHeading : std::uint8_t { none, names, size };

/// Nothing, if the input is rather in Knuth's format, as it is wherever both would fit.
std::optional<MatrixHeading> peek_matrix(Input& input);

/// Whether the input holds an exact-cover problem in either format, and not puzzles. It waits for no second
/// line if the first could be a puzzle.
bool holds_cover_problem(Input& input);

}  // namespace quadrille::io
