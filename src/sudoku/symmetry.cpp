#include "sudoku/symmetry.hpp"

#include <numeric>

namespace quadrille::sudoku {
namespace {

std::vector<int> identity(int size) {
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<int> permutation(int size, Random& random) {
  std::vector<int> order = identity(size);
  random.shuffle(order);
  return order;
}

/// A random order of lines that keeps each run of `group` lines together.
std::vector<int> line_order(int size, int group, Random& random) {
  std::vector<int> order;
  for (const int band : permutation(size / group, random)) {
    for (const int line : permutation(group, random)) order.push_back((band * group) + line);
  }
  return order;
}

std::vector<int> cell_order(const Shape& shape, Random& random) {
  const int size = shape.size();
  const std::vector<int> rows = line_order(size, std::max(shape.box_rows(), 1), random);
  const std::vector<int> columns = line_order(size, std::max(shape.box_columns(), 1), random);
  const bool transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
  std::vector<int> cells;
  for (const int row : rows) {
    for (const int column : columns)
      cells.push_back(transposed ? (column * size) + row : (row * size) + column);
  }
  return cells;
}

}  // namespace

void add_shuffled(const Puzzle& puzzle, Random& random, Batch& batch) {
  const Shape& shape = puzzle.shape;
  const int size = shape.size();
  if (shape.has_constraints()) {
    batch.add(puzzle);
    return;
  }
  const std::vector<int> cells =
      shape.has_at_most(Rule::boxes) ? cell_order(shape, random) : identity(shape.cell_count());
  const std::vector<int> labels = permutation(size, random);

  std::vector<Value> givens;
  std::vector<ValueSet> pencilmarks;
  for (const int cell : cells) {
    givens.push_back(puzzle.givens[cell] == kBlank ? kBlank : labels[puzzle.givens[cell] - 1] + 1);
    if (puzzle.pencilmarks.empty()) continue;
    ValueSet& marks = pencilmarks.emplace_back(0);
    for (const unsigned value : Bits(puzzle.pencilmarks[cell])) marks |= bit(labels[value]);
  }
  batch.add({shape, givens, pencilmarks});
}

}  // namespace quadrille::sudoku
