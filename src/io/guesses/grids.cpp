#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>

#include "io/guesses/guesses.hpp"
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
  const int fewest = std::min(std::max(size, size * size * 2 / 9), kFewestClues);
  const bool is_fit = size > settled_size ? givens.largest > settled_size
                                          : givens.distinct >= size - 1 && givens.count >= fewest;
  return is_fit ? "" : fmt::format("it seems to be a damaged {0}x{0} one", settled_size);
}

}  // namespace

bool looks_like_cells(const Cells& cells, std::string_view alphabet) {
  const std::size_t size = cells.size();
  if (size < 4) return false;
  Cells letters = cells;  // And anything else but digits, blanks and the user's symbols.
  std::erase_if(letters, [&](Symbol s) {
    return s >= kEmptyField || is_digit(s) || is_blank_mark(s) || alphabet.find(to_upper(s)) != kNowhere ||
           alphabet.find(to_lower(s)) != kNowhere;
  });
  std::bitset<kEmptyField> distinct;
  for (const Symbol letter : letters) distinct[letter] = true;
  const bool is_digits_with_slips = letters.size() <= 1 || letters.size() * 10 <= size;
  const bool has_unknown_blank = distinct.count() == 1 && letters.size() < size && (size == 9 || size == 81);
  if (is_digits_with_slips || has_unknown_blank) return true;

  // Letters that no usual alphabet explains are prose, unless they stand among many blanks.
  const std::size_t blanks = count_blanks(cells);
  const bool is_sparse = blanks * 3 >= size;
  if (std::ranges::any_of(letters, is_upper) && std::ranges::any_of(letters, is_lower))
    return size >= 16 && is_sparse;
  const double width = size > kLongestRow ? std::ceil(std::sqrt(size)) : static_cast<double>(size);
  const auto is_misfit = [&](Symbol s) { return !is_letter(s) || to_upper(s) - 'A' >= width; };
  if (std::ranges::count_if(letters, is_misfit) > (size >= 12 ? 1 : 0))
    return is_sparse && (size > kLongestRow || std::ranges::count(cells, '.') * 3 >= std::ssize(cells));
  const std::optional<int> side = side_of(size);
  const bool is_full_row = size <= kLongestRow && distinct.count() == letters.size();
  return blanks * 4 >= size || is_full_row || (side && size_needed(cells) <= *side + 1);
}

bool is_region_map(const Cells& cells) {
  const std::optional<int> side = side_of(cells.size());
  if (!side || cells.empty() || cells.find_first_not_of(cells[0]) == Cells::npos) return false;
  // Labels may start at 0, and then one region's worth of cells seems blank.
  const std::size_t blanks = count_blanks(cells);
  const auto zeros = std::ranges::count(cells, '0', as_character);
  if (blanks != 0 && (zeros != *side || std::cmp_not_equal(blanks, zeros))) return false;
  std::size_t equal = 0;
  for (std::size_t cell = 1; cell < cells.size(); ++cell) {
    if (cells[cell] >= kCandidates) return false;
    equal += cells[cell] == cells[cell - 1] && !is_blank_mark(cells[cell]) ? 1 : 0;
  }
  const auto fills_regions = [&](Symbol label) { return std::ranges::count(cells, label) % *side == 0; };
  return equal * 4 >= cells.size() && std::ranges::all_of(cells, fills_regions);
}

std::string doubt_about(const sudoku::Puzzle& puzzle, bool has_rows, int settled_size) {
  const Shape& shape = puzzle.shape;
  const Givens givens = survey(puzzle);
  std::string ground;
  if (shape.size() > 9 && givens.largest <= 9 && givens.count >= kFewestClues) {
    ground = fmt::format("its values stop at {}", givens.largest);
  } else if (has_rows) {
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
  const auto count = [&](int digit) { return std::ranges::count(cells, '0' + digit, as_character); };
  if (count(0) != 0 && count(1) > 2 && count(0) + count(1) == std::ssize(cells))
    return "; for a 0/1 matrix, use `quadrille cover`";
  // Five 9x9 grids: without the shared boxes twice, with them, or with the gaps of the whole 21x21 square.
  const bool is_samurai = cells.size() == 369 || cells.size() == 405 || cells.size() == 441;
  return is_samurai && size_needed(cells) <= 9 ? "; if it is a samurai, give --grids samurai" : "";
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
  if (puzzle.shape.has_constraints() || !puzzle.shape.is_square()) return "";
  const int rows = puzzle.shape.box_columns();
  const int columns = puzzle.shape.box_rows();
  if (rows <= columns || sudoku::find_clash(Shape::sudoku(rows, columns), puzzle.givens)) return "";
  return fmt::format("if its boxes are taller than wide, give --box {}x{}", rows, columns);
}

}  // namespace quadrille::io
