// Pairs, triples and quads: k cells of a unit with only k digits, or k digits with only k cells.

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {

Found naked_subset(const PencilGrid& grid, int size) {
  for (int unit = 0; unit < PencilGrid::kUnits; ++unit) {
    std::array<unsigned, 9> digits_by_position{};
    for (int position = 0; position < 9; ++position)
      digits_by_position[position] = grid.digits_at(cell_at(unit, position));
    Found found = find_confined(digits_by_position, size, [&](unsigned positions, unsigned digits) -> Found {
      const CellSet cells = cells_at(unit, positions);
      Step step;
      grid.add_removals(digits, cells_of(unit) & ~cells, step);
      if (step.changes.empty()) return std::nullopt;
      step.reason = "in " + unit_name(unit) + ", " + list_cells(cells) + " use up " + list_numbers(digits);
      return step;
    });
    if (found) return found;
  }
  return std::nullopt;
}

Found hidden_subset(const PencilGrid& grid, int size) {
  for (int unit = 0; unit < PencilGrid::kUnits; ++unit) {
    std::array<unsigned, 9> positions_by_digit{};
    for (int digit = 0; digit < 9; ++digit) positions_by_digit[digit] = grid.positions_of(digit, unit);
    Found found = find_confined(positions_by_digit, size, [&](unsigned digits, unsigned positions) -> Found {
      const CellSet cells = cells_at(unit, positions);
      Step step;
      grid.add_removals(low_bits(9) & ~digits, cells, step);
      if (step.changes.empty()) return std::nullopt;
      step.reason =
          "in " + unit_name(unit) + ", " + list_numbers(digits) + " fit only in " + list_cells(cells);
      return step;
    });
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
