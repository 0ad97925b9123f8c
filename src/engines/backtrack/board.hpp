// The state that the three backtrackers share: the grid, and the values used in each unit.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "sudoku/mapping.hpp"

namespace quadrille::engines {

using sudoku::ValueSet;

/// For a Board that looks up each cell's units in the shape.
inline constexpr std::size_t kAnyUnits = 0;

/// `kUnits` is the most units that a cell is in. Cells in fewer repeat one, so that every loop is unrolled.
/// Values count from 0 here.
template <std::size_t kUnits>
class Board {
 public:
  /// Returns false if two givens clash.
  bool load(const sudoku::Puzzle& puzzle) {
    shape_ = &puzzle.shape;
    values_.assign(puzzle.givens.begin(), puzzle.givens.end());
    cells_.resize(values_.size());
    blanks_.clear();
    filled_ = 0;
    for (int cell = 0; cell < shape_->cell_count(); ++cell) {
      const std::span<const int> units = shape_->units_of(cell);
      for (std::size_t i = 0; i != kUnits; ++i) cells_[cell].units[i] = units[i < units.size() ? i : 0];
      cells_[cell].allowed = puzzle.allowed(cell);
      cells_[cell].position = blanks_.size();
      if (values_[cell] == kBlank) blanks_.push_back(cell);
    }
    used_.assign(shape_->unit_count(), 0);
    return sudoku::collect_used_values(puzzle, used_);
  }

  [[nodiscard]] const Shape& shape() const { return *shape_; }
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] ValueSet used_in(int unit) const { return used_[unit]; }

  [[nodiscard]] static bool breaks_a_constraint() { return false; }

  /// The cells still to fill. They stay in row-major order for as long as the first is always taken.
  [[nodiscard]] std::span<const int> empty_cells() const { return std::span(blanks_).subspan(filled_); }
  [[nodiscard]] std::size_t filled_count() const { return filled_; }

  [[nodiscard]] ValueSet candidates(int cell) const {
    ValueSet used = 0;
    for (const int unit : units_of(cell)) used |= used_[unit];
    return cells_[cell].allowed & ~used;
  }

  /// Makes this the first of the empty cells.
  void bring_forward(int cell) {
    const int displaced = blanks_[filled_];
    std::swap(blanks_[filled_], blanks_[cells_[cell].position]);
    std::swap(cells_[displaced].position, cells_[cell].position);
  }

  /// The cell must be the first of the empty cells.
  void place(int cell, unsigned value) {
    for (const int unit : units_of(cell)) used_[unit] |= bit(value);
    ++filled_;
    values_[cell] = static_cast<Value>(value + 1);
  }

  /// The cell must be the one filled last.
  void erase(int cell, unsigned value) {
    for (const int unit : units_of(cell)) used_[unit] &= ~bit(value);
    --filled_;
    values_[cell] = kBlank;
  }

  [[nodiscard]] int last_filled() const { return blanks_[filled_ - 1]; }

 private:
  struct Cell {
    ValueSet allowed;
    std::array<int, kUnits> units;
    std::uint32_t position;  // In blanks_.
  };

  [[nodiscard]] std::span<const int, kUnits == kAnyUnits ? std::dynamic_extent : kUnits> units_of(
      int cell) const {
    if constexpr (kUnits == kAnyUnits) {
      return shape_->units_of(cell);
    } else {
      return cells_[cell].units;
    }
  }

  const Shape* shape_ = nullptr;
  std::vector<Value> values_;
  std::vector<Cell> cells_;
  std::vector<ValueSet> used_;
  std::vector<int> blanks_;  // Those filled by the search, in order, and then the empty ones.
  std::size_t filled_ = 0;
};

}  // namespace quadrille::engines
