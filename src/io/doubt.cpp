#include "io/doubt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "sudoku/verify.hpp"

namespace quadrille::io {
namespace {

struct Givens {
  int count = 0;
  int distinct = 0;
  int largest = 0;
  int repeats = 0;  // In rows and columns, which do not depend on the boxes.
};

Givens survey(const sudoku::Puzzle& puzzle) {
  const int size = puzzle.shape.size();
  std::vector<sudoku::ValueSet> in_rows(size);
  std::vector<sudoku::ValueSet> in_columns(size);
  sudoku::ValueSet all = 0;
  Givens givens;
  for (int cell = 0; cell < size * size; ++cell) {
    if (puzzle.givens[cell] == kBlank) continue;
    const sudoku::ValueSet value = bit(puzzle.givens[cell] - 1);
    ++givens.count;
    givens.repeats += ((in_rows[cell / size] | in_columns[cell % size]) & value) != 0 ? 1 : 0;
    in_rows[cell / size] |= value;
    in_columns[cell % size] |= value;
    all |= value;
  }
  givens.distinct = std::popcount(all);
  givens.largest = std::bit_width(all);
  return givens;
}

/// What speaks against a size that was only counted, or nothing.
std::string absurdity(const sudoku::Puzzle& puzzle, const Givens& givens, int settled_size) {
  const int size = puzzle.shape.size();
  if (size == settled_size || givens.count == 0 || (size == 4 && settled_size == 0)) return "";
  // Every value in use, and hardly a repeat, bear the size out. A clash is then the puzzle's own.
  const bool is_borne_out = givens.distinct == size && givens.repeats <= 2 && size > settled_size;
  if (!is_borne_out && sudoku::find_clash(puzzle.shape, puzzle.givens)) return "its givens clash";
  if (settled_size == 0) return "";
  // A cut or lengthened record can have a square number of cells, but is seldom fit to be a proper puzzle.
  const int fewest = std::min(std::max(size, size * size * 2 / 9), kFewestClues);
  const bool is_fit = size > settled_size ? givens.largest > settled_size
                                          : givens.distinct >= size - 1 && givens.count >= fewest;
  return is_fit ? "" : fmt::format("it seems to be a damaged {0}x{0} one", settled_size);
}

}  // namespace

std::string doubt_about(const Reading& reading, const sudoku::Puzzle& puzzle, int settled_size) {
  const Shape& shape = puzzle.shape;
  const Givens givens = survey(puzzle);
  std::string ground;
  if (shape.size() > 9 && givens.largest <= 9 && givens.count >= kFewestClues) {
    ground = fmt::format("its values stop at {}", givens.largest);
  } else if (reading.has_rows) {
    if (givens.largest == 1 && givens.repeats > 2) ground = "all its values are 1";
  } else if (shape.size() != 9) {
    ground = absurdity(puzzle, givens, settled_size);
  }
  if (ground.empty()) return "";
  std::string cure = sudoku::find_clash(shape, puzzle.givens) ? suggest_tall_boxes(puzzle) : "";
  if (cure.empty()) {
    cure = shape.box_rows() == 0
               ? "if it is one, give its alphabet with --symbols"
               : fmt::format("if it is one, give --box {}x{}", shape.box_rows(), shape.box_columns());
  }
  return fmt::format("{0} cells would make a grid of {1}x{1}, but {2}; {3}", shape.cell_count(), shape.size(),
                     ground, cure);
}

std::string resemblance(const Cells& cells) {
  const auto count = [&](int digit) {
    return std::ranges::count_if(cells, [&](Symbol s) { return s == '0' + digit || s == kNumber + digit; });
  };
  if (count(0) != 0 && count(1) > 2 && count(0) + count(1) == std::ssize(cells))
    return "; for a 0/1 matrix, use `quadrille cover`";
  // Five 9x9 grids: without the shared boxes twice, with them, or with the gaps of the whole 21x21 square.
  const bool is_samurai = cells.size() == 369 || cells.size() == 405 || cells.size() == 441;
  return is_samurai && size_needed(cells) <= 9 ? "; samurai puzzles are not read" : "";
}

bool is_overlong_row(const Cells& cells) {
  if (cells.size() <= kLongestRow) return false;
  Cells numbers = cells;
  std::erase_if(numbers, [](Symbol s) { return s <= kNumber || s >= kCandidates; });
  std::ranges::sort(numbers);
  const auto is_large = [&](Symbol s) { return s - kNumber > std::sqrt(cells.size()) + 1; };
  return std::ranges::count_if(numbers, is_large) >= 2 &&
         std::ranges::adjacent_find(numbers) == numbers.end();
}

std::string suggest_tall_boxes(const sudoku::Puzzle& puzzle) {
  const int rows = puzzle.shape.box_columns();
  const int columns = puzzle.shape.box_rows();
  if (rows <= columns || sudoku::find_clash(Shape::sudoku(rows, columns), puzzle.givens)) return "";
  return fmt::format("if its boxes are taller than wide, give --box {}x{}", rows, columns);
}

}  // namespace quadrille::io
