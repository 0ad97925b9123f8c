#include "sudoku/verify.hpp"

#include <array>

namespace quadrille::sudoku {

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

std::string unit_name(const Shape& shape, int unit) {
  const int size = shape.size();
  if (unit / size == shape.unit_count() / size)
    return unit % size == 0 ? "the falling diagonal" : "the rising diagonal";
  const std::array kinds = {"row ", "column ", shape.box_rows() != 0 ? "box " : "region "};
  return kinds[unit / size] + std::to_string((unit % size) + 1);
}

}  // namespace quadrille::sudoku
