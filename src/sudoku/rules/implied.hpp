// What a puzzle's forms imply, and a search would be slow to find out.
#pragma once

#include "sudoku/rules/forms.hpp"

namespace quadrille::sudoku {

/// The rule of 45. Some whole rows, columns or boxes have a known total. Take away the cages and other sums
/// that make up most of them, and the few cells that are left, or that stick out, have a known total too.
std::vector<Sum> implied_sums(const Shape& shape, const Forms& forms);

}  // namespace quadrille::sudoku
