// Finds, reads and rewrites the field of a row that holds an answer.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "io/alphabet.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

inline constexpr const char* kNoRow = "the record has no row of its own (a line or a JSON object)";

/// Whether the text is empty, or what programs write for nothing: `-`, `null`, `NaN` and the like.
bool is_no_answer(std::string_view text);

/// For rows whose puzzles share a shape and a notation.
class AnswerFields {
 public:
  /// `column` is a name or a number from 1. If it is empty, the answer is the field named `solution` or the
  /// like, or else the only grid beside the puzzle.
  AnswerFields(std::string source, const std::string& column, const Shape& shape, const Notation& notation);

  /// The text of the row's answer, or nothing if it has none. `is_apart` is for a row of an AnswerFile.
  /// Throws InputError if the table has no such column, or several that could be meant.
  std::string_view answer_in(const RawRow& row, const sudoku::Puzzle& puzzle, bool is_apart = false);
  /// The text of the puzzle itself, in the row that answer_in() was last given.
  std::string_view puzzle_in(const RawRow& row, const sudoku::Puzzle& puzzle);
  /// The number, from 1, of a field in that row that holds a grid besides these two.
  [[nodiscard]] std::optional<std::size_t> third_grid(std::string_view puzzle_text,
                                                      std::string_view answer_text) const;

  /// The values, until the next call. Throws std::invalid_argument with a cause that names a cell.
  std::span<const Value> read(std::string_view text);

 private:
  bool read_quickly(std::string_view text);
  bool holds(std::string_view text, const sudoku::Puzzle& puzzle);
  std::string_view only_other_grid(std::string_view puzzle_text);

  std::string source_;
  std::string column_;
  const Shape& shape_;
  FieldFinder finder_;
  AlphabetReader alphabet_;
  std::string symbols_;
  std::array<Value, 256> value_of_;  // By character.
  std::vector<Field> fields_;
  std::vector<Value> values_;
};

/// The text of a grid with other values in its cells, and its separators and its mark for a blank as they
/// were.
std::string with_values(std::string_view text, const sudoku::Puzzle& puzzle, const Notation& notation);

}  // namespace quadrille::io
