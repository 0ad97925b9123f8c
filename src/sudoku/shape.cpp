#include <cmath>
#include <map>
#include <stdexcept>

#include "quadrille/grid.hpp"

namespace quadrille {
namespace {

using UnitList = std::vector<std::vector<int>>;

UnitList rows_and_columns(std::int64_t size) {
  if (size < Shape::kMinSize || size > Shape::kMaxSize) {
    throw std::invalid_argument("a grid has 4 to 36 rows, not " + std::to_string(size));
  }
  UnitList units(2 * size);
  for (int cell = 0; cell < size * size; ++cell) {
    units[cell / size].push_back(cell);
    units[size + (cell % size)].push_back(cell);
  }
  return units;
}

UnitList rows_columns_and_boxes(int box_rows, int box_columns) {
  if (box_rows < 2 || box_columns < 2) throw std::invalid_argument("a box has at least 2 rows and 2 columns");
  UnitList units = rows_and_columns(std::int64_t{box_rows} * box_columns);
  const int size = box_rows * box_columns;
  units.resize(units.size() + size);
  for (int cell = 0; cell < size * size; ++cell) {
    const int box = (cell / size / box_rows * box_rows) + (cell % size / box_columns);
    units[(2 * size) + box].push_back(cell);
  }
  return units;
}

}  // namespace

Shape::Shape(int size, int box_rows, UnitList units) : size_(size), box_rows_(box_rows) {
  UnitList of_cell(cell_count());
  for (int unit = 0; unit < std::ssize(units); ++unit) {
    for (const int cell : units[unit]) of_cell[cell].push_back(unit);
  }
  units_ = std::make_shared<const Units>(Units{std::move(units), std::move(of_cell)});
}

Shape Shape::sudoku(int box_rows, int box_columns) {
  // Most grids are of this shape, and building it takes longer than solving one.
  static const Shape classic(9, 3, rows_columns_and_boxes(3, 3));
  if (box_rows == 3 && box_columns == 3) return classic;
  UnitList units = rows_columns_and_boxes(box_rows, box_columns);
  return {box_rows * box_columns, box_rows, std::move(units)};
}

Shape Shape::latin(int size) { return {size, 0, rows_and_columns(size)}; }

Shape Shape::jigsaw(std::span<const int> region_labels) {
  const auto size = static_cast<int>(std::lround(std::sqrt(region_labels.size())));
  if (std::int64_t{size} * size != std::ssize(region_labels)) {
    throw std::invalid_argument(std::to_string(region_labels.size()) + " region labels do not fill a square");
  }
  UnitList units = rows_and_columns(size);
  std::map<int, std::vector<int>> regions;
  for (int cell = 0; cell < size * size; ++cell) regions[region_labels[cell]].push_back(cell);
  for (auto& [label, cells] : regions) {
    if (std::ssize(cells) != size) {
      throw std::invalid_argument("the region of r" + std::to_string((cells[0] / size) + 1) + "c" +
                                  std::to_string((cells[0] % size) + 1) + " has " +
                                  std::to_string(cells.size()) + " cells, not " + std::to_string(size));
    }
    units.push_back(std::move(cells));
  }
  return {size, 0, std::move(units)};
}

Shape Shape::with_diagonals() const {
  if (unit_count() % size_ != 0) return *this;  // It has them already.
  UnitList units = units_->cells;
  std::vector<int> falling;
  std::vector<int> rising;
  for (int row = 0; row < size_; ++row) {
    falling.push_back((row * size_) + row);
    rising.push_back((row * size_) + size_ - 1 - row);
  }
  units.push_back(falling);
  units.push_back(rising);
  return {size_, box_rows_, std::move(units)};
}

}  // namespace quadrille
