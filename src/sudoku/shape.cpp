#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "sudoku/constraints.hpp"

namespace quadrille {
namespace {

using UnitList = std::vector<std::vector<int>>;

constexpr std::size_t kMostGrids = 32;
constexpr int kMostRowsOfCorners = 100;
constexpr const char* kOnlyForEachGrid = "overlapping grids get their rules from the grid that they copy";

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

std::vector<Constraint> nonconsecutive_pairs(int size) {
  std::vector<Constraint> pairs;
  for (int cell = 0; cell < size * size; ++cell) {
    if ((cell + 1) % size != 0) pairs.push_back({Constraint::Kind::no_difference, {cell, cell + 1}, 1});
    if (cell + size < size * size) pairs.push_back({Constraint::Kind::no_difference, {cell, cell + size}, 1});
  }
  return pairs;
}

/// Of squares with these top left corners, in reading order.
std::vector<Place> places_in(int size, std::span<const Place> corners) {
  std::set<Place> places;
  for (const auto [top, left] : corners) {
    for (int cell = 0; cell < size * size; ++cell) places.insert({top + (cell / size), left + (cell % size)});
  }
  return {places.begin(), places.end()};
}

}  // namespace

Shape::Shape(int size, std::vector<Place> places)
    : size_(size), cell_count_(static_cast<int>(places.size())) {
  Units units;
  units.extent = {places.back().row + 1, std::ranges::max(places, {}, &Place::column).column + 1};
  units.places = std::move(places);
  units_ = std::make_shared<const Units>(std::move(units));
}

Shape Shape::latin(int size) {
  std::vector<Place> places(checked_size(size) * size);
  for (int cell = 0; cell < size * size; ++cell) places[cell] = {cell / size, cell % size};
  return Shape(size, std::move(places))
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

Shape Shape::overlapping(const Shape& grid, std::span<const Place> corners) {
  const auto is_far = [](Place corner) {
    return std::min(corner.row, corner.column) < 0 ||
           std::max(corner.row, corner.column) >= kMostRowsOfCorners;
  };
  if (!grid.is_square() || corners.empty() || corners.size() > kMostGrids ||
      std::ranges::any_of(corners, is_far))
    throw std::invalid_argument(
        "1 to 32 square grids may overlap, with their corners in 100 rows and columns");
  Shape shape(grid.size(), places_in(grid.size(), corners));
  std::map<Rule, UnitList> units;
  std::vector<Constraint> constraints;
  for (const Place corner : corners) {
    const auto moved = [&](std::span<const int> cells) {
      std::vector<int> images;
      for (const int cell : cells) {
        const auto [row, column] = grid.place_of(cell);
        images.push_back(shape.cell_at({corner.row + row, corner.column + column}).value_or(0));
      }
      return images;
    };
    for (int unit = 0; unit < grid.unit_count(); ++unit) {
      UnitList& list = units[grid.rule_of(unit)];
      const std::vector<int> cells = moved(grid.cells_of(unit));
      if (std::ranges::count(list, cells) == 0) list.push_back(cells);
    }
    for (const Constraint& own : grid.constraints()) constraints.emplace_back(own).cells = moved(own.cells);
  }
  for (const auto& [rule, list] : units) shape = shape.with_units(rule, list);
  shape.box_rows_ = grid.box_rows_;
  shape.rules_ = grid.rules_ | kOverlaps;
  return shape.with_constraints(constraints);
}

Shape Shape::with_regions(std::span<const int> region_labels) const {
  if (!is_square()) throw std::invalid_argument(kOnlyForEachGrid);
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
  if (!is_square()) throw std::invalid_argument(kOnlyForEachGrid);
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
    case Rule::nonconsecutive: return with_units(rule, {}).with_constraints(nonconsecutive_pairs(size_));
    default: throw std::invalid_argument("boxes come from Shape::sudoku, and regions from with_regions");
  }
}

Shape Shape::with_constraints(std::span<const Constraint> added) const {
  if (added.empty()) return *this;
  if (constraints().size() + added.size() > sudoku::kMostConstraints)
    throw std::invalid_argument("there are more constraints than the limit of 10,000");
  for (const Constraint& constraint : added) sudoku::require_sound(*this, constraint);
  auto all = std::make_shared<std::vector<Constraint>>(constraints().begin(), constraints().end());
  all->insert(all->end(), added.begin(), added.end());
  auto units = std::make_shared<Units>(*units_);
  units->constraints = std::move(all);
  Shape shape = *this;
  shape.rules_ |= kHasConstraints;
  shape.units_ = std::move(units);
  return shape;
}

std::span<const Constraint> Shape::constraints() const {
  return units_->constraints ? std::span(*units_->constraints) : std::span<const Constraint>();
}

std::optional<int> Shape::cell_at(Place place) const {
  const auto found = std::ranges::lower_bound(units_->places, place);
  if (found == units_->places.end() || *found != place) return std::nullopt;
  return static_cast<int>(found - units_->places.begin());
}

bool Shape::is_like(const Shape& other) const {
  return units_->cells == other.units_->cells && units_->places == other.units_->places &&
         std::ranges::equal(constraints(), other.constraints());
}

Shape Shape::with_units(Rule rule, const UnitList& added) const {
  Units units{units_->cells,  units_->rules,  UnitList(cell_count()), 0,
              units_->places, units_->extent, units_->constraints};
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
