// Cells as they are written, before anyone knows the grid's size or alphabet.
#pragma once

#include "io/text.hpp"

namespace quadrille::io {

/// An ASCII character, kEmptyField, kNumber plus a number that was written with separators around it, or
/// kCandidates plus a set of the digits 1 to 9, one bit for each.
using Symbol = char16_t;
using Cells = std::u16string;

inline constexpr Symbol kEmptyField = 128;
inline constexpr Symbol kNumber = 256;
inline constexpr Symbol kCandidates = 512;

/// The longest row. More cells than this on a line can only be a whole puzzle.
inline constexpr std::size_t kLongestRow = 36;
/// A 4x4 puzzle that has lost a cell. A shorter word is never taken for a whole puzzle.
inline constexpr std::size_t kShortestPuzzle = 15;

/// Of a proper 9x9 puzzle.
inline constexpr int kFewestClues = 17;

/// Whether people write this for an empty cell. In a large alphabet, 0 and x may be values instead.
constexpr bool is_blank_mark(Symbol s) {
  return s == '.' || s == '0' || s == '-' || s == '*' || s == '_' || s == '?' || s == 'x' || s == 'X' ||
         s == kEmptyField || s == kNumber;
}

inline std::size_t count_blanks(const Cells& cells) { return std::ranges::count_if(cells, is_blank_mark); }

/// The same for 5 in a string and 5 in an array.
constexpr Symbol as_character(Symbol s) { return s >= kNumber && s <= kNumber + 9 ? '0' + (s - kNumber) : s; }

/// Whether `later` is as large as `puzzle` and keeps its givens, but for `slips` of them.
bool keeps_givens(const Cells& later, const Cells& puzzle, std::size_t slips = 0);

/// The sizes in which puzzles are commonly set.
constexpr bool is_usual_size(std::size_t n) {
  return n == 4 || n == 6 || n == 8 || n == 9 || n == 12 || n == 16 || n == 25 || n == 36;
}

/// The side of a square of so many cells, if there is one.
std::optional<int> side_of(std::size_t cell_count);

/// A line of dashes or the like, between or around the rows of a grid.
bool is_rule(std::string_view text);

/// The cell that a field of a spreadsheet or an element of an array stands for, if it is just one.
/// Numbers may be written as programs write them: 5.0, 5.000e+00, and -1, nan or None for a blank.
std::optional<Symbol> single_cell(std::string_view field);

/// Each word is a cell if the words are lists of candidates or numbers. Otherwise each character is.
Cells cells_of(std::string_view text);

/// The least size of grid whose usual alphabets hold all of these cells.
int size_needed(const Cells& cells);

}  // namespace quadrille::io
