// Stands between the readers and a sink that wants rows. The readers know on which line a record begins, and
// this remembers the lines since the last record, so it can give each record its row and find the header.
#pragma once

#include <string>
#include <vector>

#include "io/puzzle_reader.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

class RowKeeper final : public RecordSink {
 public:
  RowKeeper(std::string source, const ReadOptions& options, RecordSink& sink);

  void add_line(std::size_t number, std::string_view text);

  [[nodiscard]] bool wants_rows() const override { return true; }
  void set_row(std::size_t line, std::string_view text) override;
  void puzzle(std::size_t line, const sudoku::Puzzle& puzzle, const Notation& notation) override;
  void invalid(std::size_t line, std::string cause) override;

 private:
  /// From `first` to `last`, of those that are remembered.
  [[nodiscard]] std::string_view lines(std::size_t first, std::size_t last) const;
  [[nodiscard]] std::size_t end_line() const { return first_line_ + starts_.size(); }
  void forget_lines_before(std::size_t line);

  RawRow pass_on_row(std::size_t line, bool is_valid);
  void look_for_header(std::size_t line, std::string_view row, bool is_valid);
  /// Throws std::invalid_argument.
  Shape with_own_regions(const Shape& shape, const RawRow& row);

  std::string source_;
  const ReadOptions& options_;
  RecordSink& sink_;
  std::string text_;  // The lines from first_line_ on, each with its line end.
  std::vector<std::size_t> starts_;
  std::size_t first_line_ = 1;
  std::size_t next_line_ = 1;  // The first below the latest record's row.
  std::size_t set_line_ = 0;   // The record whose row the reader has set.
  std::string set_text_;
  std::shared_ptr<const Heading> heading_ = std::make_shared<Heading>();
  bool is_settled_ = false;
  FieldFinder regions_;
  std::vector<Field> fields_;
};

}  // namespace quadrille::io
