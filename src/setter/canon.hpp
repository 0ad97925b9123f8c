// Finds the canonical form that quadrille/setter.hpp defines.
#pragma once

#include <span>
#include <vector>

#include "quadrille/grid.hpp"

namespace quadrille::setter {

/// Plain Sudoku up to 9x9.
bool has_canonical_form(const Shape& shape);

/// Needs no solution, so the grid may have none or many. Grids with oblong boxes are not transposed.
std::vector<Value> canonical_form(const Shape& shape, std::span<const Value> values);

}  // namespace quadrille::setter
