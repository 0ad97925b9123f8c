// The answers that come with puzzles: which field of a row holds one, and its values.
#pragma once

#include <array>

#include "io/cells.hpp"
#include "io/json.hpp"
#include "io/puzzle_reader.hpp"

namespace quadrille::io {

inline constexpr const char* kNoRow = "the record has no row of its own (a line or a JSON object)";

/// Whether the text is empty, or what programs write for nothing: `-`, `null`, `NaN` and the like.
bool is_no_answer(std::string_view text);

/// The cells of a field that holds a grid, in any notation.
inline Cells cells_in_field(std::string_view text) { return cells_of(to_ascii(unescaped(text))); }

/// For rows whose puzzles share a shape and a notation, and which share a heading.
class AnswerFields {
 public:
  /// `column` is a name or a number from 1. If it is empty, the answer is the field named `solution` or the
  /// like, or else the only grid beside the puzzle.
  AnswerFields(std::string source, std::string column, const Shape& shape, const Notation& notation);

  /// The text of the row's answer, or nothing if it has none. `is_apart` is for a row of an AnswerFile.
  /// Throws InputError if the table has no such column, or several that could be meant.
  std::string_view answer_in(const RawRow& row, const sudoku::Puzzle& puzzle, bool is_apart = false);
  /// The text of the puzzle itself, if it has a field of its own.
  std::string_view puzzle_in(const RawRow& row, const sudoku::Puzzle& puzzle);
  /// The columns that hold grids, even damaged ones, besides the puzzle and the map of its regions.
  [[nodiscard]] std::vector<std::size_t> other_grids(const RawRow& row, std::string_view puzzle_text) const;

  /// The values, until the next call. Throws std::invalid_argument with a cause that names a cell.
  std::span<const Value> read(std::string_view text);

 private:
  [[nodiscard]] std::optional<std::size_t> named_column(const RawRow& row) const;

  std::string source_;
  std::string column_;
  const Shape& shape_;
  std::string symbols_;
  std::string settled_symbols_;
  std::array<Value, 256> value_of_;         // By character.
  const Heading* known_heading_ = nullptr;  // Under which the answer is in
  std::optional<std::size_t> known_column_;
  std::string packed_answer_;  // That of the latest link.
  std::vector<Value> values_;
};

/// The text of a grid with other values in its cells, and its separators and its mark for a blank as they
/// were.
std::string with_values(std::string_view text, const sudoku::Puzzle& puzzle, const Notation& notation);

}  // namespace quadrille::io
