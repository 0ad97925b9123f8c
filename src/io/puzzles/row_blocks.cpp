#include "io/puzzles/row_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace quadrille::io {
namespace {

/// A row of 16, 25 or 36 cells could also be a whole 4x4, 5x5 or 6x6 puzzle; so could one nearly that long.
constexpr std::size_t kShortestPuzzleLine = 13;

/// A date, the number of puzzles in the file, or the numbers of the columns, for example.
bool is_numeric_title(std::span<const Row> rows) {
  if (rows.size() != 1) return false;
  const Cells& cells = rows[0].cells;
  const bool is_short = cells.size() < kShortestPuzzleLine && rows[0].text.find_first_of(",;\t") == kNowhere;
  return (is_short || counts_up(cells)) && std::ranges::count(cells, '.') < 3;
}

bool has_empty_field(const Row& row) { return row.cells.find(kEmptyField) != kNowhere; }

Reading record_of(const Row& row, const Cells& cells) {
  return {.line = row.line, .cells = cells, .row = row.text};
}

}  // namespace

bool counts_up(const Cells& cells) {
  return std::ranges::adjacent_find(cells, [](Symbol a, Symbol b) { return b != a + 1; }) == cells.end();
}

std::size_t usual_width(std::span<const Row> rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const Row& row : rows.first(std::min(rows.size(), kLongestRow))) ++counts[row.cells.size()];
  const auto commonest =
      std::ranges::max_element(counts, {}, [](auto entry) { return std::pair(entry.second, entry.first); });
  return std::max<std::size_t>(commonest->first, 1);
}

std::span<const Row> without_heading(std::span<const Row> rows) {
  const std::size_t width = usual_width(rows);
  const bool has_extra = rows.size() > 1 && rows.size() % width == 1;
  return has_extra && (rows[0].cells.size() != width || counts_up(rows[0].cells)) ? rows.subspan(1) : rows;
}

std::optional<std::vector<Row>> without_labels(std::span<const Row> rows) {
  const std::size_t width = rows.back().cells.size();
  const Cells& top = rows[0].cells;
  const bool has_corner =
      top.size() == rows.size() && Cells{kEmptyField, kForeign, '#', '\\'}.find(top[0]) != kNowhere;
  const bool has_heading = has_corner ? counts_up(top.substr(1)) : top.size() != width;
  std::vector<Row> grid(rows.begin() + (has_heading ? 1 : 0), rows.end());
  if (grid.size() < 4 || width <= grid.size() || width > grid.size() + 2 ||
      (!has_corner && !is_usual_size(grid.size())))
    return std::nullopt;
  for (std::size_t label = 0; label < width - grid.size(); ++label) {
    Cells column;
    for (Row& row : grid) {
      if (row.cells.size() + label != width) return std::nullopt;
      column += row.cells[0];
      row.cells.erase(0, 1);
    }
    // The R of R1, or a whole word. Labels that count up could be the values of a grid that has lost a row.
    const bool is_word = column.find_first_not_of(column[0]) == kNowhere &&
                         (column[0] == kForeign || to_upper(column[0]) == 'R');
    const bool may_be_values = !has_heading && label == 0 && is_usual_size(width);
    if (!is_word && (!counts_up(column) || may_be_values)) return std::nullopt;
  }
  return grid;
}

Reading join_rows(std::span<const Row> rows) {
  if (const std::optional<std::vector<Row>> bare = without_labels(rows)) return join_rows(*bare);
  const std::size_t width = usual_width(rows);
  Reading grid{.line = rows[0].line, .has_rows = true};
  for (const Row& row : rows) grid.cells += row.cells;
  const auto odd = std::ranges::find_if(rows, [&](const Row& row) { return row.cells.size() != width; });
  if (rows.size() != width) {
    grid.fault = fmt::format("{0} {1} of {2} cells, where a grid would have {2} rows", rows.size(),
                             rows.size() == 1 ? "row" : "rows", width);
  } else if (odd != rows.end()) {
    grid.line = odd->line;
    grid.fault = fmt::format("a row of {} cells among rows of {}", odd->cells.size(), width);
  }
  return grid;
}

Readings cut_into_grids(std::span<const Row> rows, std::size_t size) {
  Readings grids;
  for (; !rows.empty(); rows = rows.subspan(size)) grids.push_back(join_rows(rows.first(size)));
  return grids;
}

const Row* RowBlocks::unfinished() const {
  if (block_.empty() || gap_ >= kBlankLine) return nullptr;
  const bool is_whole = without_heading(block_).size() % usual_width(block_) == 0;
  return is_whole || (is_numeric_title(block_) && !is_usual_size(block_[0].cells.size())) ? nullptr
                                                                                          : &block_.back();
}

Readings RowBlocks::add_row(Row row) {
  resolve_rules(&row);
  if (is_small_puzzle(row)) {
    grids_ = finish();
    grids_.push_back(record_of(row, row.cells));
  } else {
    append(std::move(row));
  }
  return std::exchange(grids_, {});
}

void RowBlocks::add_rule(Row rule) {
  const bool could_be_row = !rule.cells.empty() && rule.cells.find_first_not_of(rule.cells[0]) == Cells::npos;
  if (could_be_row && rules_.size() < kLongestRow) {
    rules_.push_back(std::move(rule));
  } else {
    gap_ += kRule;
  }
}

Readings RowBlocks::finish() {
  resolve_rules(nullptr);
  close_block();
  report_short_rows();
  return std::exchange(grids_, {});
}

void RowBlocks::discard() {
  block_.clear();
  short_.clear();
  rules_.clear();
  large_rows_ = 0;
}

void RowBlocks::resolve_rules(const Row* next) {
  for (Row& rule : std::exchange(rules_, {})) {
    const auto marks_blanks_alike = [&](const Row& row) {
      return row.cells.size() == rule.cells.size() && row.cells.find(rule.cells[0]) != Cells::npos;
    };
    if ((next != nullptr && marks_blanks_alike(*next)) ||
        (!block_.empty() && marks_blanks_alike(block_.back()))) {
      append(std::move(rule));
    } else {
      gap_ += kRule;
    }
  }
}

void RowBlocks::append(Row row) {
  if (!block_.empty() && ends_before(row)) close_block();
  if (block_.empty()) {
    strongest_inner_gap_ = 0;
    above_strongest_gap_ = 0;
  } else if (gap_ != 0) {
    if (gap_ >= strongest_inner_gap_) above_strongest_gap_ = gap_ > strongest_inner_gap_ ? block_.size() : 0;
    if (strongest_inner_gap_ == 0) first_band_height_ = block_.size();
    strongest_inner_gap_ = std::max(strongest_inner_gap_, gap_);
  }
  gap_ = 0;
  large_rows_ += needs_large_grid(row) ? 1 : 0;
  block_.push_back(std::move(row));
  if (block_.size() > kMaxUnbrokenRows) {
    grids_.push_back(faulty(block_[0], kTooManyRows));
    discard();
  }
}

bool RowBlocks::ends_before(const Row& row) const {
  if (gap_ == 0 && row.cells.size() == block_.back().cells.size()) return false;
  const std::size_t width = usual_width(block_);
  const std::size_t height = block_.size();
  if (gap_ == 0) return row.cells.size() != width && width > 1 && without_heading(block_).size() % width == 0;
  if (height == 1 && row.cells.size() != width) return true;
  if (gap_ > strongest_inner_gap_) return height >= width || width % height != 0;
  // Among equal gaps, the block ends at the one that leaves it nearest to a whole grid.
  return height + (gap_ == strongest_inner_gap_ ? first_band_height_ / 2 : 0) >= width;
}

void RowBlocks::close_block() {
  if (block_.empty()) return;
  if (!decode_as_small_puzzles()) {
    std::span<const Row> rows = without_heading(block_);
    const std::size_t width = usual_width(rows);
    if (rows.size() == block_.size() && above_strongest_gap_ != 0 &&
        rows.size() == above_strongest_gap_ + width) {
      // What seemed to be a first band was all that is left of another grid.
      short_.insert(short_.end(), rows.begin(), rows.end() - width);
      rows = rows.last(width);
    }
    if (!short_.empty() && (usual_width(short_) != width || short_.size() + rows.size() > width))
      report_short_rows();
    if (rows.size() < width) {
      short_.insert(short_.end(), rows.begin(), rows.end());
      if (short_.size() == width) report_short_rows();
    } else {
      report(rows);
    }
  }
  block_.clear();
  large_rows_ = 0;
}

void RowBlocks::report(std::span<const Row> rows) {
  const std::size_t width = usual_width(rows);
  const Readings grids = std::ranges::any_of(rows, has_empty_field)
                             ? grids_in_sheet({rows.begin(), rows.end()}, options_)
                             : cut_into_grids(rows, rows.size() % width == 0 ? width : rows.size());
  grids_.insert(grids_.end(), grids.begin(), grids.end());
}

/// They may add up to a grid that a stray blank line cut in two.
void RowBlocks::report_short_rows() {
  if (short_.size() == 1 && !short_[0].if_alone.empty()) {
    grids_.push_back(record_of(short_[0], short_[0].if_alone));
  } else if (!short_.empty() && !is_numeric_title(short_)) {
    report(short_);
  }
  short_.clear();
}

bool RowBlocks::needs_large_grid(const Row& row) const {
  if (options_.format == InputFormat::rows || row.cells.size() < kShortestPuzzleLine || has_empty_field(row))
    return true;
  if (options_.size()) return *options_.size() > 6;
  return size_needed(row.cells) > std::lround(std::sqrt(row.cells.size()));
}

/// A whole puzzle keeps to a few values and repeats them, which a row does not.
bool RowBlocks::is_small_puzzle(const Row& row) const {
  if (options_.format == InputFormat::line) return true;
  if (needs_large_grid(row) || large_rows_ > 1) return false;
  if (options_.size() || (!row.if_alone.empty() && block_.empty())) return true;
  if (!side_of(row.cells.size())) return false;
  return std::ranges::any_of(
      row.cells, [&](Symbol s) { return !is_blank_mark(s) && std::ranges::count(row.cells, s) > 1; });
}

/// One row that needs a large grid, among others that do not, is more likely a puzzle with a stray symbol.
bool RowBlocks::decode_as_small_puzzles() {
  const std::size_t width = usual_width(block_);
  const bool completes_grid = short_.size() + block_.size() == width && !short_.empty();
  if (width < kShortestPuzzleLine || large_rows_ > 1 || completes_grid) return false;
  if (options_.format == InputFormat::rows || (!side_of(width) && block_.size() > 1)) return false;
  report_short_rows();
  if (block_.size() == width) {
    grids_.push_back(faulty(
        block_[0], fmt::format("these {0} lines could be one {0}x{0} grid or {0} small ones; say which "
                               "with --input-format rows or line",
                               width)));
  } else {
    for (const Row& row : block_) grids_.push_back(record_of(row, row.cells));
  }
  return true;
}

}  // namespace quadrille::io
