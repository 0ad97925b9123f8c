#include "sudoku/verify.hpp"

#include <algorithm>

namespace quadrille::sudoku {

std::optional<std::string> fault_in(const Shape& shape, std::span<const Value> values,
                                    std::span<const ValueSet> pencilmarks) {
  Value largest = 0;
  for (const Value value : values) largest = std::max(largest, value);
  if (largest > shape.size())
    return "holds " + std::to_string(largest) + ", but its size is " + std::to_string(shape.size());
  if (!pencilmarks.empty() && pencilmarks.size() != values.size())
    return "needs pencilmarks for every cell or for none";
  for (std::size_t cell = 0; cell < pencilmarks.size(); ++cell) {
    if (pencilmarks[cell] > low_bits(shape.size())) return "has a pencilmark beyond its size";
    if (values[cell] != kBlank && !has_bit(pencilmarks[cell], values[cell] - 1))
      return "holds a value that is not among the pencilmarks of its cell";
  }
  return std::nullopt;
}

std::optional<Clash> find_clash(const Shape& shape, std::span<const Value> values) {
  for (int unit = 0; unit < shape.unit_count(); ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    std::uint64_t seen = 0;
    for (const int cell : cells) {
      const std::uint64_t own = bit(values[cell]) & ~bit(kBlank);
      if ((seen & own) != 0)
        return Clash{*std::ranges::find(cells, values[cell], [&](int other) { return values[other]; }), cell,
                     unit};
      seen |= own;
    }
  }
  return std::nullopt;
}

bool is_solution(const Puzzle& puzzle, std::span<const Value> values) {
  if (values.size() != puzzle.givens.size()) return false;
  // Faults are counted, since a branch on whether each cell is given would be mispredicted half the time.
  int faults = 0;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const Value value = values[cell];
    const Value given = puzzle.givens[cell];
    faults += static_cast<int>(value == kBlank) + static_cast<int>(value > puzzle.shape.size());
    faults += static_cast<int>(given != kBlank) * static_cast<int>(given != value);
  }
  if (faults != 0) return false;
  for (std::size_t cell = 0; cell < puzzle.pencilmarks.size(); ++cell) {
    if (!has_bit(puzzle.pencilmarks[cell], values[cell] - 1)) return false;
  }
  return !find_clash(puzzle.shape, values) && find_broken(puzzle.shape, values) == nullptr;
}

int place_in_rule(const Shape& shape, int unit) {
  int first = unit;
  while (first > 0 && shape.rule_of(first - 1) == shape.rule_of(unit)) --first;
  return unit - first;
}

std::string unit_name(const Shape& shape, int unit) {
  const std::span<const int> cells = shape.cells_of(unit);
  const auto numbered = [&](const char* noun) {
    if (!shape.is_square()) return "the " + (noun + ("at " + cell_name(shape, cells[0])));
    return noun + std::to_string(place_in_rule(shape, unit) + 1);
  };
  switch (shape.rule_of(unit)) {
    case Rule::rows: return numbered("row ");
    case Rule::columns: return numbered("column ");
    case Rule::boxes: return numbered("box ");
    case Rule::regions: return numbered("region ");
    case Rule::diagonal:
      if (!shape.is_square()) return numbered("diagonal ");
      return cells[0] == 0 ? "the falling diagonal" : "the rising diagonal";
    case Rule::windoku: return numbered("window ");
    case Rule::disjoint: return numbered("place ") + " of the boxes";
    case Rule::antiknight:
      return "the knight's move from " + cell_name(shape, cells[0]) + " to " + cell_name(shape, cells[1]);
    case Rule::antiking: return "the 2x2 block at " + cell_name(shape, cells[0]);
    case Rule::nonconsecutive: break;
  }
  return {};
}

}  // namespace quadrille::sudoku
