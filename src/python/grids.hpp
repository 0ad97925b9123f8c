// The one form in which puzzles and solutions pass between Python and the library.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "quadrille/sudoku.hpp"

namespace quadrille::python {

/// Grids of one shape, end to end.
struct Grids {
  Shape shape = Shape::sudoku();
  std::string symbols = {};  ///< Of the text that they came from, if they did.
  std::vector<Value> values = {};
  std::vector<ValueSet> pencilmarks = {};

  static Grids blank(const Shape& shape, std::size_t count);

  [[nodiscard]] std::size_t count() const { return values.size() / shape.cell_count(); }

  [[nodiscard]] FlatPuzzles part(std::size_t first, std::size_t count) const {
    const std::size_t cells = shape.cell_count();
    FlatPuzzles flat{shape, std::span(values).subspan(first * cells, count * cells)};
    if (!pencilmarks.empty()) flat.pencilmarks = std::span(pencilmarks).subspan(first * cells, count * cells);
    return flat;
  }

  [[nodiscard]] std::span<Value> values_of(std::size_t first, std::size_t count) {
    return std::span(values).subspan(first * shape.cell_count(), count * shape.cell_count());
  }

  Grid operator[](std::size_t index) const {
    const FlatPuzzles one = part(index, 1);
    return {shape, one.values, one.pencilmarks};
  }

  void add(const Grid& grid) {
    values.insert(values.end(), grid.values().begin(), grid.values().end());
    pencilmarks.insert(pencilmarks.end(), grid.pencilmarks().begin(), grid.pencilmarks().end());
  }
};

}  // namespace quadrille::python
