// Cells as they are written, before anyone knows the grid's size or alphabet.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::io {

/// An ASCII character, kEmptyField, or kNumber plus a number that was written with separators around it.
using Symbol = char16_t;
using Cells = std::u16string;

inline constexpr Symbol kEmptyField = 128;
inline constexpr Symbol kNumber = 256;

/// The longest row. More cells than this on a line can only be a whole puzzle.
inline constexpr std::size_t kLongestRow = 36;

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(int c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(int c) { return is_upper(c) || is_lower(c); }
constexpr char to_upper(int c) { return static_cast<char>(is_lower(c) ? c - 'a' + 'A' : c); }
constexpr char to_lower(int c) { return static_cast<char>(is_upper(c) ? c - 'A' + 'a' : c); }

/// Whether people write this for an empty cell. In a large alphabet, 0 and x may be values instead.
bool is_blank_mark(Symbol symbol);

/// The side of a square of so many cells, if there is one.
std::optional<int> side_of(std::size_t cell_count);

std::string_view trim(std::string_view text);

/// Splits at spaces, frames, quotes, brackets and punctuation.
std::vector<std::string_view> split_words(std::string_view text);

/// The cell that a field of a spreadsheet or an element of an array stands for, if it is just one.
std::optional<Symbol> single_cell(std::string_view field);

/// Ten or more words that are each one cell are read as such, which allows numbers of two digits.
/// Otherwise each character of a word is a cell.
Cells cells_of(std::string_view text);

/// Tells rows and puzzles, even slightly damaged ones, from titles and hashes.
/// `alphabet` is the user's, in upper case, or empty.
bool looks_like_cells(const Cells& cells, std::string_view alphabet);

/// The least size of grid whose usual alphabets hold all of these cells.
int size_needed(const Cells& cells);

}  // namespace quadrille::io
