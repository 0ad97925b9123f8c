// Locked candidates: if a unit has a digit only where it meets another unit, the rest of that one cannot have
// it.

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {

Found locked_candidates(const PencilGrid& grid) {
  for (int unit = PencilGrid::kUnits - 1; unit >= 0; --unit) {
    for (int digit = 0; digit < 9; ++digit) {
      const unsigned positions = grid.positions_of(digit, unit);
      if (positions == 0) continue;
      const CellSet places = grid.places_of(digit) & cells_of(unit);
      for (const int other : units_of(cell_at(unit, std::countr_zero(positions)))) {
        if ((places & ~cells_of(other)).any()) continue;
        Step step;
        grid.add_removals(bit(digit), cells_of(other) & ~cells_of(unit), step);
        if (step.changes.empty()) continue;
        step.reason =
            "in " + unit_name(unit) + ", " + std::to_string(digit + 1) + " must go in " + unit_name(other);
        return step;
      }
    }
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
