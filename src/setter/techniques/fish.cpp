// Fish: if k rows have a digit only in k columns, no other row has it in those columns; and the other way
// round.

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {
namespace {

/// `base` is the first unit of the rows or of the columns, and `cover` of the others.
Found fish_of(const PencilGrid& grid, int size, int digit, int base, int cover) {
  std::array<unsigned, 9> positions_by_line{};
  for (int line = 0; line < 9; ++line) positions_by_line[line] = grid.positions_of(digit, base + line);
  return find_confined(positions_by_line, size, [&](unsigned lines, unsigned crossing) -> Found {
    CellSet others;
    for (const int line : Bits(crossing)) others |= cells_at(cover + line, low_bits(9) & ~lines);
    Step step;
    grid.add_removals(bit(digit), others, step);
    if (step.changes.empty()) return std::nullopt;
    step.reason = (base == 0 ? "rows " : "columns ") + list_numbers(lines) + " have " +
                  std::to_string(digit + 1) + (base == 0 ? " only in columns " : " only in rows ") +
                  list_numbers(crossing);
    return step;
  });
}

}  // namespace

Found fish(const PencilGrid& grid, int size) {
  for (int digit = 0; digit < 9; ++digit) {
    if (Found found = fish_of(grid, size, digit, 0, 9)) return found;
    if (Found found = fish_of(grid, size, digit, 9, 0)) return found;
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
