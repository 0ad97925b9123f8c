// Answers in a file of their own, in the order of their puzzles: a table or a line for each, grids in rows,
// or JSON.
#pragma once

#include "io/json.hpp"
#include "io/table.hpp"

namespace quadrille::io {

/// Unlike in a file of puzzles, an empty or garbled line takes a place, since a program that failed on one
/// puzzle leaves just that.
class AnswerFile final : Tree {
 public:
  explicit AnswerFile(Input lines) : Tree(lines_), lines_(std::move(lines)) {}

  /// The row of the next answer, for a grid of this shape, until the next call. Nothing at the end.
  std::optional<RawRow> next(const Shape& shape);
  [[nodiscard]] const std::string& name() const { return lines_.name(); }

 private:
  std::optional<RawRow> next_grid();
  std::optional<RawRow> next_drawn(const Shape& shape);
  std::optional<RawRow> next_in_json(JsonReader& json);
  void read_values(const Node& list) override;
  void read_broken(std::size_t line, std::string_view text, const std::string& cause) override;
  void read_stray_text(std::string_view text) override;

  Input lines_;
  int size_ = 0;
  bool has_begun_ = false;
  std::optional<Table> table_;  // A file of grids has neither reader.
  std::optional<JsonReader> json_;
  std::string grid_;
  Fields fields_;

  RowList entries_;  // The answers in the values that begin on the latest line of JSON.
  std::size_t next_entry_ = 0;
  bool has_value_ = false;  // On that line.
  bool has_listed_ = false;
};

}  // namespace quadrille::io
