// Grids from a spreadsheet, a field to each cell. An empty row may be a row of the grid, or the space around
// it.
#pragma once

#include <vector>

#include "io/row_blocks.hpp"

namespace quadrille::io {

class Sheet {
 public:
  Sheet(const ReadOptions& options, Emit emit) : options_(options), emit_(std::move(emit)) {}

  void add_row(Row row);
  /// A blank line ends the sheet only between whole grids.
  void add_blank_line();
  void finish();
  void discard();

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  /// It lacks rows, and no blank line has followed its last.
  [[nodiscard]] bool is_unfinished() const;

 private:
  void read_rows();
  void drop_final_separators();
  void drop_labels();
  bool crop_margins();
  void cut_into_grids(std::span<const Row> rows);
  void decode_between_empty_rows(std::span<const Row> rows, bool ambiguous);

  const ReadOptions& options_;
  Emit emit_;
  std::vector<Row> rows_;
  std::size_t above_blank_line_ = 0;  // Rows above the latest one.
};

}  // namespace quadrille::io
