// Grids as text that the readers take back. Each function appends to `out`.
#pragma once

#include <span>
#include <string>

#include "io/puzzle_reader.hpp"

namespace quadrille::io {

/// A symbol or a number; `.` for a blank.
std::string symbol_of(Value value, const Notation& notation);

/// On one line, with no line end.
void write_line(std::string& out, std::span<const Value> values, const Notation& notation);
/// The same, or the 729 characters of pencilmarks if the puzzle has them.
void write_line(std::string& out, const sudoku::Puzzle& puzzle, const Notation& notation);

/// Rows in a frame that shows the boxes, each with its line end.
void write_framed(std::string& out, const Shape& shape, std::span<const Value> values,
                  const Notation& notation);

/// A JSON array of rows of strings, with no line end.
void write_board(std::string& out, const Shape& shape, std::span<const Value> values,
                 const Notation& notation);

}  // namespace quadrille::io
