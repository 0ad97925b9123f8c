#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "quadrille/grid.hpp"

namespace quadrille {
namespace {

using UnitList = std::vector<std::vector<int>>;

int checked_size(std::int64_t size) {
  if (size < Shape::kMinSize || size > Shape::kMaxSize) {
    throw std::invalid_argument("a grid has 4 to 36 rows, not " + std::to_string(size));
  }
  return static_cast<int>(size);
}

/// A unit for each label that `label_of(row, column)` gives, in the order of the labels.
UnitList partition(int size, const auto& label_of) {
  std::map<int, std::vector<int>> groups;
  for (int cell = 0; cell < size * size; ++cell) groups[label_of(cell / size, cell % size)].push_back(cell);
  UnitList units;
  for (auto& [label, cells] : groups) units.push_back(std::move(cells));
  return units;
}

std::vector<int> square_at(int size, int top, int left, int side) {
  std::vector<int> cells;
  for (int place = 0; place < side * side; ++place)
    cells.push_back(((top + (place / side)) * size) + left + (place % side));
  return cells;
}

/// Squares whose corners lie `step` apart, from `first` on.
UnitList squares(int size, int side, int first, int step) {
  UnitList units;
  for (int top = first; top + side <= size; top += step) {
    for (int left = first; left + side <= size; left += step)
      units.push_back(square_at(size, top, left, side));
  }
  return units;
}

UnitList diagonals(int size) {
  UnitList units(2);
  for (int row = 0; row < size; ++row) {
    units[0].push_back((row * size) + row);
    units[1].push_back((row * size) + size - 1 - row);
  }
  return units;
}

UnitList knights_moves(int size) {
  UnitList units;
  for (int cell = 0; cell < size * size; ++cell) {
    for (const auto& [down, across] : {std::pair(1, -2), {1, 2}, {2, -1}, {2, 1}}) {
      const int row = (cell / size) + down;
      const int column = (cell % size) + across;
      if (row < size && column >= 0 && column < size) units.push_back({cell, (row * size) + column});
    }
  }
  return units;
}

}  // namespace

Shape Shape::latin(int size) {
  return Shape(checked_size(size))
      .with_units(Rule::rows, partition(size, [](int row, int /*column*/) { return row; }))
      .with_units(Rule::columns, partition(size, [](int /*row*/, int column) { return column; }));
}

Shape Shape::sudoku(int box_rows, int box_columns) {
  if (box_rows < 2 || box_columns < 2) throw std::invalid_argument("a box has at least 2 rows and 2 columns");
  const auto build = [](int height, int width) {
    const int size = checked_size(std::int64_t{height} * width);
    const auto box_of = [&](int row, int column) { return (row / height * height) + (column / width); };
    Shape shape = latin(size).with_units(Rule::boxes, partition(size, box_of));
    shape.box_rows_ = height;
    return shape;
  };
  // Most grids are of this shape, and building it takes longer than solving one.
  static const Shape classic = build(3, 3);
  return box_rows == 3 && box_columns == 3 ? classic : build(box_rows, box_columns);
}

Shape Shape::jigsaw(std::span<const int> region_labels) {
  const auto size = static_cast<int>(std::lround(std::sqrt(region_labels.size())));
  if (std::int64_t{size} * size != std::ssize(region_labels)) {
    throw std::invalid_argument(std::to_string(region_labels.size()) + " region labels do not fill a square");
  }
  return latin(size).with_regions(region_labels);
}

Shape Shape::with_regions(std::span<const int> region_labels) const {
  if (std::ssize(region_labels) != cell_count()) {
    throw std::invalid_argument("there are " + std::to_string(region_labels.size()) + " region labels for " +
                                std::to_string(cell_count()) + " cells");
  }
  const UnitList regions =
      partition(size_, [&](int row, int column) { return region_labels[(row * size_) + column]; });
  for (const std::vector<int>& cells : regions) {
    if (std::ssize(cells) != size_) {
      throw std::invalid_argument("the region of r" + std::to_string((cells[0] / size_) + 1) + "c" +
                                  std::to_string((cells[0] % size_) + 1) + " has " +
                                  std::to_string(cells.size()) + " cells, not " + std::to_string(size_));
    }
  }
  return with_units(Rule::regions, regions);
}

Shape Shape::with(Rule rule) const {
  if (has(rule)) return *this;
  const int height = box_rows();
  const int width = box_columns();
  switch (rule) {
    case Rule::diagonal: return with_units(rule, diagonals(size_));
    case Rule::windoku:
      if (height == 0 || height != width) throw std::invalid_argument("the rule windoku needs square boxes");
      return with_units(rule, squares(size_, height, 1, height + 1));
    case Rule::disjoint:
      if (height == 0) throw std::invalid_argument("the rule disjoint needs boxes");
      return with_units(rule, partition(size_, [&](int row, int column) {
                          return (row % height * width) + (column % width);
                        }));
    case Rule::antiknight: return with_units(rule, knights_moves(size_));
    case Rule::antiking: return with_units(rule, squares(size_, 2, 0, 1));
    default: throw std::invalid_argument("boxes come from Shape::sudoku, and regions from with_regions");
  }
}

Shape Shape::with_units(Rule rule, const UnitList& added) const {
  Units units{units_->cells, units_->rules, UnitList(cell_count())};
  const auto [first, last] = std::ranges::equal_range(units.rules, rule);
  const auto replaced = units.cells.begin() + (first - units.rules.begin());
  units.cells.insert(units.cells.erase(replaced, replaced + (last - first)), added.begin(), added.end());
  units.rules.insert(units.rules.erase(first, last), added.size(), rule);
  units.full_count =
      static_cast<int>(std::ranges::lower_bound(units.rules, Rule::antiknight) - units.rules.begin());
  for (int unit = 0; unit < std::ssize(units.cells); ++unit) {
    for (const int cell : units.cells[unit]) units.of_cell[cell].push_back(unit);
  }
  Shape shape = *this;
  shape.rules_ |= flag(rule);
  shape.units_ = std::make_shared<const Units>(std::move(units));
  return shape;
}

}  // namespace quadrille
