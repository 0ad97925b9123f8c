#include <fmt/format.h>

#include "io/puzzles/row_blocks.hpp"

namespace quadrille::io {
namespace {

bool is_filled(const Row& row) { return row.cells.find_first_not_of(kEmptyField) != kNowhere; }

/// Where `size` rows or columns begin that include those from `first` to `end`, if that can be in one place
/// only.
std::optional<std::size_t> only_window(std::size_t first, std::size_t end, std::size_t total,
                                       std::size_t size) {
  if (total < size) return std::nullopt;
  const std::size_t latest = std::min(first, total - size);
  return latest == std::max(end, size) - size ? std::optional(latest) : std::nullopt;
}

/// A sheet that is wider than its values suggest holds a 9x9 grid with margins, or ends each row with a
/// separator.
std::size_t grid_size_in(std::span<const Row> rows, std::size_t width) {
  if (width > 9 && std::ranges::all_of(rows, [](const Row& row) { return size_needed(row.cells) <= 9; }))
    return 9;
  const bool ends_empty = std::ranges::all_of(
      rows, [&](const Row& row) { return row.cells.size() < width || row.cells.back() == kEmptyField; });
  return ends_empty && !is_usual_size(width) && rows.size() % width != 0 ? width - 1 : width;
}

/// Returns whether it is clear which columns are the grid's.
bool crop_columns(std::span<Row> rows, std::size_t width, std::size_t size) {
  std::size_t left = width;
  std::size_t right = 0;
  for (const Row& row : rows) {
    left = std::min(left, row.cells.find_first_not_of(kEmptyField));
    right = std::max(right, row.cells.find_last_not_of(kEmptyField) + 1);
  }
  const std::optional<std::size_t> start = only_window(left, right, width, size);
  if (!start || (right - left != size && width != size + 1)) return false;
  for (Row& row : rows) row.cells = row.cells.substr(std::min(*start, row.cells.size()), size);
  return true;
}

/// An empty row may be a row of the grid, or the space around it.
Readings crop_rows(std::span<const Row> rows, std::size_t size) {
  std::vector<Row> filled;
  bool are_runs_whole = true;  // Each run of filled rows is some whole grids.
  for (const Row& row : rows) {
    if (is_filled(row)) filled.push_back(row);
    are_runs_whole = are_runs_whole && (is_filled(row) || filled.size() % size == 0);
  }
  const std::size_t top = std::ranges::find_if(rows, is_filled) - rows.begin();
  const std::size_t bottom = rows.rend() - std::find_if(rows.rbegin(), rows.rend(), is_filled);
  if (const std::optional<std::size_t> start = only_window(top, bottom, rows.size(), size))
    return {join_rows(rows.subspan(*start, size))};
  if (filled.empty()) return {};
  if ((are_runs_whole && filled.size() % size == 0) || (filled.size() == size && bottom - top < 2 * size))
    return cut_into_grids(filled, size);
  if (filled.size() == rows.size()) return {join_rows(rows)};
  return {faulty(filled[0],
                 "cannot tell which empty rows belong to the grid; give a sheet one grid, and put a 0 in "
                 "each empty row of it")};
}

}  // namespace

std::optional<Cells> cells_of_fields(std::span<const std::string_view> fields, bool is_expected) {
  if (fields.size() < Shape::kMinSize) return std::nullopt;
  const auto filled = fields.first(fields.size() - (fields.back().empty() ? 1 : 0));
  if (std::ranges::count(filled, "") == 0) {
    if (std::optional<Cells> lists = candidates_in_lists(filled)) return lists;
  }
  Cells cells;
  std::size_t damaged = 0;
  std::size_t numbers = 0;
  bool may_be_title = false;
  for (const std::string_view field : fields) {
    const std::string ascii = to_ascii(field);
    const Fields words = split_words(ascii);
    const auto cell = words.size() > 1 ? std::nullopt : single_cell(words.empty() ? "" : words[0]);
    if (!cell && field.size() >= kLongestRow) return std::nullopt;
    may_be_title = may_be_title || (!cell && field.size() > 12);
    damaged += cell ? 0 : 1;
    numbers += cell >= kNumber ? 1 : 0;
    cells += cell.value_or(kForeign);
  }
  const bool has_label = is_expected && cells[0] == kForeign && fields[0].size() <= 3;
  const std::size_t fewest_numbers = may_be_title && !is_expected ? 6 : 1;
  return damaged == 0 || (damaged == 1 && (has_label || numbers >= fewest_numbers)) ? std::optional(cells)
                                                                                    : std::nullopt;
}

Readings grids_in_sheet(std::vector<Row> rows, const ReadOptions& options) {
  if (std::ranges::none_of(rows, is_filled)) return {};
  rows = without_labels(rows).value_or(rows);
  const std::size_t width = usual_width(rows);
  const std::size_t size =
      options.size() ? std::min<std::size_t>(*options.size(), width) : grid_size_in(rows, width);
  if (size < width && !crop_columns(rows, width, size)) {
    return {faulty(rows[0], fmt::format("cannot tell which of these {} columns hold the grid; remove the "
                                        "others, or give its size with --box",
                                        width))};
  }
  return crop_rows(without_heading(rows), std::max<std::size_t>(size, 1));
}

}  // namespace quadrille::io
