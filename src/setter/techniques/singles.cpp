// Singles: a digit with one place in a unit, or a cell with one candidate.

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {

Found hidden_single(const PencilGrid& grid) {
  // Boxes first, where people see them most easily.
  for (int unit = PencilGrid::kUnits - 1; unit >= 0; --unit) {
    for (int digit = 0; digit < 9; ++digit) {
      const unsigned positions = grid.positions_of(digit, unit);
      if (!is_single(positions)) continue;
      const int cell = cell_at(unit, std::countr_zero(positions));
      return Step{std::to_string(digit + 1) + " has one place in " + unit_name(unit), {{cell, digit}}, true};
    }
  }
  return std::nullopt;
}

Found naked_single(const PencilGrid& grid) {
  for (int cell = 0; cell < 81; ++cell) {
    if (!is_single(grid.digits_at(cell))) continue;
    return Step{
        cell_name(cell) + " has one candidate left", {{cell, std::countr_zero(grid.digits_at(cell))}}, true};
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
