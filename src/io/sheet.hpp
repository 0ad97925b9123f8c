// Grids from a spreadsheet, a field to each cell. An empty row may be a row of the grid, or the space around
// it.
#pragma once

#include <vector>

#include "io/row_blocks.hpp"

namespace quadrille::io {

class Sheet {
 public:
  explicit Sheet(Decoder& decoder) : decoder_(decoder) {}

  void add_row(Row row);
  /// A blank line ends the sheet only between whole grids.
  void add_blank_line();
  void finish();

  [[nodiscard]] bool empty() const { return rows_.empty(); }

 private:
  void drop_labels();
  bool crop_margins();
  void cut_into_grids(std::span<const Row> rows);
  void decode_between_empty_rows(std::span<const Row> rows, bool ambiguous);

  Decoder& decoder_;
  std::vector<Row> rows_;
};

}  // namespace quadrille::io
