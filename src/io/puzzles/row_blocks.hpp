// Gathers rows into grids, where blank lines and rules may stand both within grids and between them.
//
// A *gap* is what stands between two rows; the more lines, the stronger. A block of rows ends at a gap that
// is stronger than those inside it, unless its rows could be whole bands of a grid. A block that is not a
// whole number of grids is reported, never guessed at, since a lost row would shift all that follow.
#pragma once

#include "io/puzzles/reading.hpp"

namespace quadrille::io {

/// So many rows may follow one another with nothing to show where a grid ends.
inline constexpr std::size_t kMaxUnbrokenRows = 1'000'000;
inline constexpr const char* kTooManyRows = "more than 1000000 rows with no blank line between grids";

using Readings = std::vector<Reading>;

struct Row {
  std::size_t line;
  Cells cells;
  Cells if_alone = {};    ///< The record that its line is, should no other row join it. Empty for a title.
  std::string text = {};  ///< Its line, as it came.
};

inline Reading faulty(const Row& first, std::string cause) {
  return {.line = first.line, .fault = std::move(cause), .row = first.text};
}

/// As labels do: 1, 2, 3 or A, B, C.
bool counts_up(const Cells& cells);

/// The commonest length of the rows.
std::size_t usual_width(std::span<const Row> rows);

/// Drops a first row that only labels the columns, or is a title of another width, if that leaves whole
/// grids.
std::span<const Row> without_heading(std::span<const Row> rows);

/// The rows of one grid without the labels to their left and above them, if they have such.
std::optional<std::vector<Row>> without_labels(std::span<const Row> rows);

/// The rows as one grid, or why they are none.
Reading join_rows(std::span<const Row> rows);

/// The rows must be a multiple of `size`.
Readings cut_into_grids(std::span<const Row> rows, std::size_t size);

/// Each function returns the grids that it completes.
class RowBlocks {
 public:
  explicit RowBlocks(const ReadOptions& options) : options_(options) {}

  [[nodiscard]] Readings add_row(Row row);
  void add_blank_line() { gap_ += kBlankLine; }
  /// A line of dashes or the like. It is a row after all if the rows beside it mark their blanks so.
  void add_rule(Row rule);
  /// At a title, or at the end: no grid continues past this point.
  [[nodiscard]] Readings finish();
  /// Forgets the rows so far, once their record has been reported as damaged.
  void discard();

  [[nodiscard]] bool empty() const { return block_.empty() && short_.empty() && rules_.empty(); }
  /// The latest row, if its grid lacks more and no blank line has followed it.
  [[nodiscard]] const Row* unfinished() const;

 private:
  static constexpr int kRule = 2;  // The strength of a gap.
  static constexpr int kBlankLine = 3;

  void resolve_rules(const Row* next);
  void append(Row row);
  [[nodiscard]] bool ends_before(const Row& row) const;
  void close_block();
  void report(std::span<const Row> rows);
  void report_short_rows();
  [[nodiscard]] bool is_small_puzzle(const Row& row) const;
  [[nodiscard]] bool needs_large_grid(const Row& row) const;
  bool decode_as_small_puzzles();

  const ReadOptions& options_;
  Readings grids_;
  std::vector<Row> block_;
  std::size_t first_band_height_ = 0;  // Rows before the block's first gap.
  int strongest_inner_gap_ = 0;
  std::size_t above_strongest_gap_ = 0;  // Rows, if no other gap is as strong.
  std::size_t large_rows_ = 0;           // Those of the block that cannot be whole puzzles.
  int gap_ = 0;                          // Since the last row.
  std::vector<Row> rules_;               // Since the last row, and not yet known to be rules.
  std::vector<Row>
      short_;  // Earlier blocks that are too short, until it is clear that nothing completes them.
};

// A spreadsheet has a field for each cell.

/// One field that is no cell makes a damaged row, and more make a title. Below other rows, a row
/// `is_expected`.
std::optional<Cells> cells_of_fields(std::span<const std::string_view> fields, bool is_expected);

/// The rows less their labels and their empty margins. Several grids are told apart only if none has an empty
/// row.
Readings grids_in_sheet(std::vector<Row> rows, const ReadOptions& options);

}  // namespace quadrille::io
