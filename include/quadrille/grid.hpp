// Puzzles: the shape of a grid, and the values in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quadrille {

/// What a cell holds: 1 to the grid's size, or kBlank.
using Value = std::uint8_t;
inline constexpr Value kBlank = 0;

/// Bit v-1 stands for value v.
using ValueSet = std::uint64_t;

/// A rule of the whole grid. All but the last are kinds of *unit*: a group of cells that must all hold
/// different values.
enum class Rule : std::uint8_t {
  rows,
  columns,
  boxes,
  regions,         ///< The pieces of a jigsaw.
  diagonal,        ///< Both long diagonals.
  windoku,         ///< Windows as large as a box, one cell from the edge and from each other.
  disjoint,        ///< The same place in every box.
  antiknight,      ///< Two cells a knight's move apart.
  antiking,        ///< Each 2x2 block, and so any two cells that touch.
  nonconsecutive,  ///< Cells that share a side differ by more than 1.
};

/// Rows and columns count from 0.
struct Place {
  int row;
  int column;
  auto operator<=>(const Place&) const = default;
};

struct Constraint;  // See quadrille/constraint.hpp.

/// A square of cells or several that overlap, numbered row by row from 0, with their units and constraints.
/// Immutable and cheap to copy, so threads may share one. The factories throw std::invalid_argument.
class Shape {
 public:
  static constexpr int kMinSize = 4;
  static constexpr int kMaxSize = 36;

  /// Rows, columns and boxes.
  static Shape sudoku(int box_rows = 3, int box_columns = 3);
  /// Rows and columns alone.
  static Shape latin(int size);
  /// Rows, columns and regions. Cells with equal labels form a region.
  static Shape jigsaw(std::span<const int> region_labels);
  /// Copies of `grid` with these top left corners, as in a samurai. Each has the rules of `grid`, and no
  /// rule can be added to the whole but a constraint.
  static Shape overlapping(const Shape& grid, std::span<const Place> corners);
  /// This shape with one more rule, from `diagonal` on. `windoku` and `disjoint` need boxes, and `windoku`
  /// square ones.
  [[nodiscard]] Shape with(Rule rule) const;
  /// This shape with these regions, in place of any that it has.
  [[nodiscard]] Shape with_regions(std::span<const int> region_labels) const;
  /// This shape with these constraints too.
  [[nodiscard]] Shape with_constraints(std::span<const Constraint> added) const;

  [[nodiscard]] bool has(Rule rule) const { return (rules_ & flag(rule)) != 0; }
  /// Whether it has rows, columns, perhaps `rule`, and nothing else.
  [[nodiscard]] bool has_at_most(Rule rule) const {
    return (rules_ & ~(flag(Rule::rows) | flag(Rule::columns) | flag(rule))) == 0;
  }

  [[nodiscard]] bool has_constraints() const { return (rules_ & kHasConstraints) != 0; }
  [[nodiscard]] std::span<const Constraint> constraints() const;

  /// The number of values.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int cell_count() const { return cell_count_; }
  /// False for overlapping grids.
  [[nodiscard]] bool is_square() const { return (rules_ & kOverlaps) == 0; }
  /// Of the rectangle round all the cells.
  [[nodiscard]] int rows() const { return units_->extent.row; }
  [[nodiscard]] int columns() const { return units_->extent.column; }
  [[nodiscard]] Place place_of(int cell) const { return units_->places[cell]; }
  [[nodiscard]] std::optional<int> cell_at(Place place) const;
  /// Zero if the shape has no boxes.
  [[nodiscard]] int box_rows() const { return box_rows_; }
  [[nodiscard]] int box_columns() const { return box_rows_ == 0 ? 0 : size_ / box_rows_; }

  /// Units are in the order of their rules.
  [[nodiscard]] int unit_count() const { return static_cast<int>(units_->cells.size()); }
  /// The first so many hold every value. The rest, of `antiknight` and `antiking`, need not.
  [[nodiscard]] int full_unit_count() const { return units_->full_count; }
  [[nodiscard]] Rule rule_of(int unit) const { return units_->rules[unit]; }
  [[nodiscard]] std::span<const int> cells_of(int unit) const { return units_->cells[unit]; }
  [[nodiscard]] std::span<const int> units_of(int cell) const { return units_->of_cell[cell]; }

  bool operator==(const Shape& other) const { return units_ == other.units_ || is_like(other); }

 private:
  struct Units {
    std::vector<std::vector<int>> cells;
    std::vector<Rule> rules;
    std::vector<std::vector<int>> of_cell;
    int full_count = 0;
    std::vector<Place> places;
    Place extent = {0, 0};
    std::shared_ptr<const std::vector<Constraint>> constraints;
  };

  // Beside the flags of the rules.
  static constexpr unsigned kHasConstraints = 1U << 30U;
  static constexpr unsigned kOverlaps = 1U << 31U;

  Shape(int size, std::vector<Place> places);
  [[nodiscard]] bool is_like(const Shape& other) const;
  [[nodiscard]] Shape with_units(Rule rule, const std::vector<std::vector<int>>& added) const;
  static constexpr unsigned flag(Rule rule) { return 1U << static_cast<unsigned>(rule); }

  int size_;
  int cell_count_;
  int box_rows_ = 0;
  unsigned rules_ = 0;
  std::shared_ptr<const Units> units_;
};

/// A puzzle or a solution. A plain value.
class Grid {
 public:
  /// An empty grid.
  explicit Grid(Shape shape = Shape::sudoku());
  /// Throws std::invalid_argument unless there is one value, within the shape's size, for each cell.
  Grid(Shape shape, std::span<const Value> values) : Grid(std::move(shape), values, {}) {}
  /// With *pencilmarks*: for each cell the values that it may hold, among them its own if it is filled.
  Grid(Shape shape, std::span<const Value> values, std::span<const ValueSet> pencilmarks);

  /// Reads one character a cell: 1-9 then A-Z in either case, with `.` or `0` for a blank. White space is
  /// skipped. Throws std::invalid_argument on anything else. Size 36 has too many values to be written so.
  static Grid parse(std::string_view text, Shape shape = Shape::sudoku());
  /// The text that parse() reads, on one line.
  [[nodiscard]] std::string to_string() const;

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  /// Empty if the grid has none.
  [[nodiscard]] std::span<const ValueSet> pencilmarks() const { return pencilmarks_; }

  /// Rows and columns count from 0. Both throw std::out_of_range where there is no cell. set() replaces the
  /// cell's pencilmarks.
  [[nodiscard]] Value at(int row, int column) const;
  void set(int row, int column, Value value);

  bool operator==(const Grid&) const = default;

 private:
  friend class Solver;

  [[nodiscard]] std::size_t cell_at(int row, int column) const;

  Shape shape_;
  std::vector<Value> values_;
  std::vector<ValueSet> pencilmarks_;
};

}  // namespace quadrille
