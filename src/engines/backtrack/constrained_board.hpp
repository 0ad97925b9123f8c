// The backtrackers' board for a puzzle with constraints. Placing a value narrows the cells that share a
// constraint with it, as it does those that share a unit. Nothing follows from that until they are filled.
#pragma once

#include "engines/backtrack/board.hpp"
#include "sudoku/rules/propagator.hpp"

namespace quadrille::engines {

class ConstrainedBoard {
 public:
  bool load(const sudoku::Puzzle& puzzle) {
    if (!units_.load(puzzle)) return false;
    propagator_ = std::make_unique<sudoku::Propagator>(puzzle.shape, sudoku::forms_of(puzzle));
    levels_.assign(empty_cells().size() + 1, {});
    Level& root = levels_[0];
    for (int cell = 0; cell < shape().cell_count(); ++cell) root.sets.push_back(puzzle.allowed(cell));
    for (int cell = 0; cell < shape().cell_count(); ++cell)
      root.is_broken = root.is_broken || !propagator_->look_around(root.sets, cell);
    return true;
  }

  [[nodiscard]] bool breaks_a_constraint() const { return levels_[filled_count()].is_broken; }

  [[nodiscard]] ValueSet candidates(int cell) const {
    return units_.candidates(cell) & levels_[filled_count()].sets[cell];
  }

  void place(int cell, unsigned value) {
    units_.place(cell, value);
    Level& level = levels_[filled_count()] = levels_[filled_count() - 1];
    level.sets[cell] = bit(value);
    level.is_broken = level.is_broken || !propagator_->look_around(level.sets, cell);
  }

  void erase(int cell, unsigned value) { units_.erase(cell, value); }
  void bring_forward(int cell) { units_.bring_forward(cell); }
  [[nodiscard]] const Shape& shape() const { return units_.shape(); }
  [[nodiscard]] std::span<const Value> values() const { return units_.values(); }
  [[nodiscard]] ValueSet used_in(int unit) const { return units_.used_in(unit); }
  [[nodiscard]] std::span<const int> empty_cells() const { return units_.empty_cells(); }
  [[nodiscard]] std::size_t filled_count() const { return units_.filled_count(); }
  [[nodiscard]] int last_filled() const { return units_.last_filled(); }

 private:
  /// What the constraints allow, with so many cells filled.
  struct Level {
    std::vector<ValueSet> sets;
    bool is_broken = false;
  };

  Board<kAnyUnits> units_;
  std::unique_ptr<sudoku::Propagator> propagator_;
  std::vector<Level> levels_;
};

}  // namespace quadrille::engines
