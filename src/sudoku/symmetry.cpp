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

}  // namespace

void add_shuffled(const Puzzle& puzzle, Random& random, Batch& batch) {
  const Shape& shape = puzzle.shape;
  const int size = shape.size();
  const bool lines_move = shape.has_at_most(Rule::boxes);
  const std::vector<int> rows =
      lines_move ? line_order(size, std::max(shape.box_rows(), 1), random) : identity(size);
  const std::vector<int> columns =
      lines_move ? line_order(size, std::max(shape.box_columns(), 1), random) : identity(size);
  const bool transposed = lines_move && shape.box_rows() == shape.box_columns() && random.below(2) == 1;
  const std::vector<int> labels = permutation(size, random);

  std::vector<Value> givens;
  std::vector<ValueSet> pencilmarks;
  for (const int row : rows) {
    for (const int column : columns) {
      const int cell = transposed ? (column * size) + row : (row * size) + column;
      givens.push_back(puzzle.givens[cell] == kBlank ? kBlank : labels[puzzle.givens[cell] - 1] + 1);
      if (puzzle.pencilmarks.empty()) continue;
      ValueSet& marks = pencilmarks.emplace_back(0);
      for (const unsigned value : Bits(puzzle.pencilmarks[cell])) marks |= bit(labels[value]);
    }
  }
  batch.add({shape, givens, pencilmarks});
}

}  // namespace quadrille::sudoku
