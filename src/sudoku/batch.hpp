// Puzzles of one shape, stored end to end so that a million of them need no allocation each.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "quadrille/grid.hpp"
#include "support/bits.hpp"

namespace quadrille::sudoku {

using quadrille::ValueSet;

/// A view of one puzzle.
struct Puzzle {
  const Shape& shape;
  std::span<const Value> givens;
  std::span<const ValueSet> pencilmarks = {};  ///< What each cell may hold. Empty if anything.

  /// The values that a cell may hold before any rule is applied.
  [[nodiscard]] ValueSet allowed(int cell) const {
    if (givens[cell] != kBlank) return bit(givens[cell] - 1);
    return pencilmarks.empty() ? low_bits(shape.size()) : pencilmarks[cell];
  }
};

inline Puzzle view(const Grid& grid) { return {grid.shape(), grid.values(), grid.pencilmarks()}; }
inline Grid to_grid(const Puzzle& puzzle) { return {puzzle.shape, puzzle.givens, puzzle.pencilmarks}; }

class Batch {
 public:
  Batch() : Batch(Shape::sudoku()) {}
  explicit Batch(Shape shape) : shape_(std::move(shape)) {}
  explicit Batch(const Puzzle& puzzle) : shape_(puzzle.shape) { add(puzzle); }

  /// Makes this a view of the caller's puzzles, until the next reset().
  void borrow(const Shape& shape, std::span<const Value> givens, std::span<const ValueSet> pencilmarks) {
    reset(shape);
    size_ = givens.size() / shape.cell_count();
    borrowed_givens_ = givens;
    borrowed_pencilmarks_ = pencilmarks;
  }

  /// Empties the batch and keeps its memory.
  void reset(const Shape& shape, std::size_t expected = 0) {
    shape_ = shape;
    size_ = 0;
    givens_.clear();
    givens_.reserve(expected * shape.cell_count());
    pencilmarks_.clear();
    borrowed_givens_ = {};
    borrowed_pencilmarks_ = {};
  }

  /// The puzzles of a batch are of one shape, and either all have pencilmarks or none has.
  [[nodiscard]] bool can_take(const Puzzle& puzzle) const {
    return shape_ == puzzle.shape && (size_ == 0 || has_pencilmarks() != puzzle.pencilmarks.empty());
  }

  void add(const Puzzle& puzzle) {
    givens_.insert(givens_.end(), puzzle.givens.begin(), puzzle.givens.end());
    pencilmarks_.insert(pencilmarks_.end(), puzzle.pencilmarks.begin(), puzzle.pencilmarks.end());
    ++size_;
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_pencilmarks() const { return !pencilmarks().empty(); }
  [[nodiscard]] std::span<const Value> givens() const { return givens_.empty() ? borrowed_givens_ : givens_; }
  [[nodiscard]] std::span<const ValueSet> pencilmarks() const {
    return pencilmarks_.empty() ? borrowed_pencilmarks_ : pencilmarks_;
  }

  Puzzle operator[](std::size_t index) const {
    const std::size_t cells = shape_.cell_count();
    Puzzle puzzle{shape_, givens().subspan(index * cells, cells)};
    if (has_pencilmarks()) puzzle.pencilmarks = pencilmarks().subspan(index * cells, cells);
    return puzzle;
  }

 private:
  Shape shape_;
  std::size_t size_ = 0;
  std::vector<Value> givens_;
  std::vector<ValueSet> pencilmarks_;
  std::span<const Value> borrowed_givens_;
  std::span<const ValueSet> borrowed_pencilmarks_;
};

/// Rows, columns and boxes, and no other unit.
inline bool is_plain_sudoku(const Shape& shape) {
  return shape.has(Rule::boxes) && shape.has_at_most(Rule::boxes);
}

inline bool is_classic(const Shape& shape) { return shape.size() == 9 && is_plain_sudoku(shape); }

/// As in r1c2.
inline std::string cell_name(const Shape& shape, int cell) {
  const auto [row, column] = shape.place_of(cell);
  return 'r' + std::to_string(row + 1) + 'c' + std::to_string(column + 1);
}

}  // namespace quadrille::sudoku
