#include "io/row_keeper.hpp"

#include <algorithm>
#include <utility>

#include "io/cells.hpp"
#include "io/fields.hpp"
#include "io/names.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kLongestKeptLine = std::size_t{1} << 20U;
constexpr std::size_t kMostKeptBytes = 4 * kLongestKeptLine;

std::size_t count_fields(std::string_view text, char separator) {
  const Heading heading(separator, "");
  std::vector<Field> fields;
  split_row({text, &heading}, fields);
  return fields.size();
}

/// Whether a title is the header of this row: it has as many fields, or else it names the puzzle's column.
bool heads(const Heading& title, std::string_view row, bool must_name_puzzle, const ReadOptions& options) {
  const bool names_puzzle = std::ranges::any_of(
      title.names, [&](const std::string& name) { return role_of(name, options) == Role::puzzle; });
  const auto filled = std::ssize(title.names) - std::ranges::count(title.names, "");
  const bool is_as_wide = title.names.size() == count_fields(row, title.separator);
  if (title.separator == 0) return names_puzzle && is_as_wide;
  // These also frame grids and end labels, so they must pass a stricter test.
  if (title.separator == '|' || title.separator == ':')
    return names_puzzle && is_as_wide && filled > 1 && filled == std::ssize(title.names);
  return filled > 1 && (names_puzzle || (is_as_wide && !must_name_puzzle));
}

}  // namespace

RowKeeper::RowKeeper(std::string source, const ReadOptions& options, RecordSink& sink)
    : source_(std::move(source)), options_(options), sink_(sink), regions_({options.regions_column}) {}

void RowKeeper::add_line(std::size_t number, std::string_view text) {
  if (next_line_ >= number) forget_lines_before(number);
  if (text_.size() > kMostKeptBytes) forget_lines_before(end_line() - (starts_.size() / 2));
  starts_.push_back(text_.size());
  text_.append(text.size() <= kLongestKeptLine ? text : "") += '\n';
}

std::string_view RowKeeper::lines(std::size_t first, std::size_t last) const {
  if (first < first_line_ || last >= end_line()) return "";
  const std::size_t start = starts_[first - first_line_];
  const std::size_t end = last + 1 == end_line() ? text_.size() : starts_[last + 1 - first_line_];
  return std::string_view(text_).substr(start, end - 1 - start);
}

void RowKeeper::forget_lines_before(std::size_t line) {
  const std::size_t bytes = line == end_line() ? text_.size() : starts_[line - first_line_];
  text_.erase(0, bytes);
  starts_.erase(starts_.begin(), starts_.begin() + (line - first_line_));
  for (std::size_t& start : starts_) start -= bytes;
  first_line_ = line;
}

void RowKeeper::set_row(std::size_t line, std::string_view text) {
  set_line_ = line;
  set_text_ = text;
}

void RowKeeper::puzzle(std::size_t line, const sudoku::Puzzle& puzzle, const Notation& notation) {
  const RawRow row = pass_on_row(line, true);
  if (options_.regions_column.empty()) {
    sink_.puzzle(line, puzzle, notation);
    return;
  }
  Shape shape = puzzle.shape;
  try {
    shape = with_own_regions(shape, row);
  } catch (const std::invalid_argument& fault) {
    sink_.invalid(line, "the map in " + quote(options_.regions_column) + ": " + fault.what());
    return;
  }
  sink_.puzzle(line, {shape, puzzle.givens, puzzle.pencilmarks}, notation);
}

void RowKeeper::invalid(std::size_t line, std::string cause) {
  pass_on_row(line, false);
  sink_.invalid(line, std::move(cause));
}

RawRow RowKeeper::pass_on_row(std::size_t line, bool is_valid) {
  std::string_view text = set_text_;
  std::size_t last = line;
  if (line != std::exchange(set_line_, set_line_ > line ? set_line_ : 0)) {
    // A row goes on while a quote is open. The reader gives the record as soon as that is closed.
    const auto is_open = [](std::string_view part) { return std::ranges::count(part, '"') % 2 != 0; };
    text = lines(line, line);
    if (line + 1 < end_line() && is_open(text)) {
      for (last = line + 1; last + 1 < end_line() && !is_open(lines(last, last));) ++last;
      if (!is_valid && count_fields(lines(line, last), heading_->separator) != heading_->names.size())
        last = line;
      text = lines(line, last);
    }
    if ((!is_settled_ || next_line_ < line) && !text.starts_with('{')) look_for_header(line, text, is_valid);
  }
  next_line_ = last + 1;
  sink_.row(text, heading_);
  return {text, heading_.get()};
}

void RowKeeper::look_for_header(std::size_t line, std::string_view row, bool is_valid) {
  for (std::size_t above = line; above-- > std::max(next_line_, first_line_);) {
    const std::string_view text = lines(above, above);
    if (trim(text).empty() || text == heading_->header) continue;
    for (const char separator : {likeliest_separator(row), likeliest_separator(text), '|', ':', '\0'}) {
      Heading title(separator, text);
      if (!heads(title, row, is_settled_, options_)) continue;
      if (title.names.size() == 1) title.separator = ',';
      heading_ = std::make_shared<Heading>(std::move(title));
      is_settled_ = true;
      return;
    }
  }
  if (is_settled_) return;
  const char separator = likeliest_separator(row);
  if (count_fields(row, separator) > 1 && separator != heading_->separator)
    heading_ = std::make_shared<Heading>(separator, "");
  is_settled_ = is_valid;
}

Shape RowKeeper::with_own_regions(const Shape& shape, const RawRow& row) {
  split_row(row, fields_);
  const std::optional<std::size_t> place = regions_.place_in(row, fields_);
  if (!place && !row.is_object())
    throw InputError(source_ + ": there is no column " + quote(options_.regions_column));
  if (!place || *place >= fields_.size()) throw std::invalid_argument("this record has none");
  const Cells labels = cells_in_field(fields_[*place].text);
  if (std::ssize(labels) != shape.cell_count()) {
    throw std::invalid_argument(std::to_string(labels.size()) + " labels, where the grid has " +
                                std::to_string(shape.cell_count()) + " cells");
  }
  return shape.with_regions(std::vector<int>(labels.begin(), labels.end()));
}

}  // namespace quadrille::io
