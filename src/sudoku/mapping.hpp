// Sudoku as exact cover.
//
// An option puts one value in one cell. It covers the item "this cell is filled" and, for each unit of the
// cell, the item "this unit has this value". A 9x9 grid has 729 options and 81 + 27 * 9 = 324 items.
// A unit that need not hold every value has secondary items. rules/as_cover.hpp adds the constraints.
#pragma once

#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "sudoku/batch.hpp"

namespace quadrille::sudoku {

// Values count from 0 in these numberings. The item of a cell is the cell's own number.

inline cover::Item unit_item(const Shape& shape, int unit, unsigned value) {
  return shape.cell_count() + (unit * shape.size()) + value;
}

inline cover::Label option_label(const Shape& shape, int cell, unsigned value) {
  return (cell * shape.size()) + value;
}

/// Otherwise the option belongs to a constraint.
inline bool fills_a_cell(const Shape& shape, cover::Label option) {
  return option < option_label(shape, shape.cell_count(), 0);
}

/// The values that the givens use in each unit. Returns false if two givens clash.
bool collect_used_values(const Puzzle& puzzle, std::span<ValueSet> used_in_unit);

/// Rewrites `matrix` with the options that the givens leave alive; the items of the givens are kCovered.
/// Building only those costs far less than building all and then covering.
void map_to_cover(const Puzzle& puzzle, cover::Matrix& matrix);

inline cover::Matrix to_matrix(const Puzzle& puzzle) {
  cover::Matrix matrix;
  map_to_cover(puzzle, matrix);
  return matrix;
}

/// Rewrites `values` with the givens and the chosen options.
void map_from_cover(const Puzzle& puzzle, std::span<const cover::Label> chosen, std::vector<Value>& values);

}  // namespace quadrille::sudoku
