// The answers that come with puzzles: in a field of the puzzle's own row, or in a file of their own.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "io/alphabet.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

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

/// Answers in the order of their puzzles: a line for each, or the rows of a grid. Unlike in a file of
/// puzzles, an empty or garbled line takes a place, since a program that failed on one puzzle leaves just
/// that.
class AnswerFile {
 public:
  explicit AnswerFile(const std::string& path) : input_(Input::open(path)) {}

  /// The row of the next answer, for a grid of this size, until the next call. Nothing at the end.
  std::optional<std::string_view> next(int size);

  [[nodiscard]] const std::shared_ptr<const Heading>& heading() const { return heading_; }
  [[nodiscard]] const std::string& name() const { return input_.name(); }

 private:
  /// Returns whether the first line is a header, rather than an answer.
  bool settle_heading(std::string_view line);

  Input input_;
  std::shared_ptr<const Heading> heading_;
  std::string grid_;
  bool has_grids_ = false;  // The first answer settles which of the two the file has.
  bool has_lines_ = false;
};

}  // namespace quadrille::io
