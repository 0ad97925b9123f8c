// A puzzle as input for other solvers. Each function appends to `out`.
#pragma once

#include <string>

#include "io/puzzle_reader.hpp"

namespace quadrille::io {

/// Knuth's format. A given is a cell with one option, so a solution spells out the whole grid.
void write_dlx(std::string& out, const sudoku::Puzzle& puzzle, const Notation& notation);

/// A row for each option of write_dlx() and a column for each item. An item that may be left out gets a row
/// of its own, which keeps the number of solutions.
void write_matrix(std::string& out, const sudoku::Puzzle& puzzle);

/// DIMACS CNF. Variable (row * size + column) * size + value, rows and columns from 0, places that value
/// there.
void write_cnf(std::string& out, const sudoku::Puzzle& puzzle);

}  // namespace quadrille::io
