#include "sudoku/verify.hpp"

#include <algorithm>
#include <array>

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
    std::array<std::optional<int>, Shape::kMaxSize + 1> holders;
    for (const int cell : shape.cells_of(unit)) {
      if (values[cell] == kBlank) continue;
      std::optional<int>& holder = holders[values[cell]];
      if (holder) return Clash{*holder, cell, unit};
      holder = cell;
    }
  }
  return std::nullopt;
}

bool is_solution(const Puzzle& puzzle, std::span<const Value> values) {
  if (values.size() != puzzle.givens.size()) return false;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const Value value = values[cell];
    if (value == kBlank || value > puzzle.shape.size()) return false;
    if (puzzle.givens[cell] != kBlank && puzzle.givens[cell] != value) return false;
    if (!puzzle.pencilmarks.empty() && !has_bit(puzzle.pencilmarks[cell], value - 1)) return false;
  }
  return !find_clash(puzzle.shape, values);
}

int place_in_rule(const Shape& shape, int unit) {
  int first = unit;
  while (first > 0 && shape.rule_of(first - 1) == shape.rule_of(unit)) --first;
  return unit - first;
}

std::string unit_name(const Shape& shape, int unit) {
  const std::span<const int> cells = shape.cells_of(unit);
  const auto numbered = [&](const char* noun) {
    return noun + std::to_string(place_in_rule(shape, unit) + 1);
  };
  switch (shape.rule_of(unit)) {
    case Rule::rows: return numbered("row ");
    case Rule::columns: return numbered("column ");
    case Rule::boxes: return numbered("box ");
    case Rule::regions: return numbered("region ");
    case Rule::diagonal: return cells[0] == 0 ? "the falling diagonal" : "the rising diagonal";
    case Rule::windoku: return numbered("window ");
    case Rule::disjoint: return numbered("place ") + " of the boxes";
    case Rule::antiknight:
      return "the knight's move from " + cell_name(shape, cells[0]) + " to " + cell_name(shape, cells[1]);
    case Rule::antiking: return "the 2x2 block at " + cell_name(shape, cells[0]);
  }
  return {};
}

}  // namespace quadrille::sudoku
