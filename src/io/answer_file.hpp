// A file that holds only answers.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

/// Answers in the order of their puzzles: a line for each, the rows of a grid, or a JSON array. Unlike in a
/// file of puzzles, an empty or garbled line takes a place, since a program that failed on one puzzle leaves
/// just that.
class AnswerFile {
 public:
  explicit AnswerFile(const std::string& path) : input_(Input::open(path)) {}

  /// The row of the next answer, for a grid of this size, until the next call. Nothing at the end.
  std::optional<std::string_view> next(int size);

  [[nodiscard]] const std::shared_ptr<const Heading>& heading() const { return heading_; }
  [[nodiscard]] const std::string& name() const { return input_.name(); }

 private:
  /// Returns whether the first line is a JSON array of all the answers.
  bool take_list(std::string_view line, int size);
  /// Returns whether the first line is a header, rather than an answer.
  bool settle_heading(std::string_view line);

  Input input_;
  std::shared_ptr<const Heading> heading_;
  std::vector<Field>
      entries_;  // Of that array. They lie in the input, which is not read on until they are used.
  std::size_t next_entry_ = 0;
  std::string grid_;
  bool has_grids_ = false;  // The first answer settles which of the two the file has.
  bool has_lines_ = false;
};

}  // namespace quadrille::io
