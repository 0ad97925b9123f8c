#include "io/puzzles/head.hpp"

#include <ranges>

#include "io/puzzles/columns.hpp"
#include "io/puzzles/row_blocks.hpp"
#include "io/table.hpp"
#include "io/variants/drawings.hpp"
#include "io/variants/variants.hpp"

namespace quadrille::io {
namespace {

/// A line, or several that a quoted field joins.
struct HeadLine {
  std::size_t number;
  std::string text;
  std::size_t last_number = number;
};

HeadLine take_head_line(Input& input) {
  const std::size_t number = input.line_number() + 1;
  const std::string line(input.peek_line().value_or("").substr(0, kMaxRecordBytes));
  const char separator = likeliest_separator(line);
  if (line.find('"') == kNowhere || !Heading(separator, line).names.empty()) {
    input.next_line();
    return {number, line};
  }
  const std::string joined(
      Table(input, Heading(separator)).next().value_or(RawRow()).text.substr(0, kMaxRecordBytes));
  return {number, joined, input.line_number()};
}

std::ptrdiff_t count_named(const Heading& heading) {
  return std::ssize(heading.names) - std::ranges::count(heading.names, "");
}

std::optional<Cells> cells_in(const Heading& row) {
  return cells_of_fields(Fields(row.names.begin(), row.names.end()), false);
}

class HeadReader {
 public:
  HeadReader(Input& input, const ReadOptions& options) : input_(input), options_(options) {}

  Head read() {
    for (std::size_t lines = 0, bytes = 0; lines < kHeadLines && bytes < kHeadBytes && input_.peek_line();) {
      if (!options_.size() && begins_samurai(input_))
        input_.refuse("this looks like a samurai, of five grids that overlap; give --grids samurai");
      if (std::optional<Head> head = tree_begun_here()) return *head;
      HeadLine line = take_head_line(input_);
      bytes += line.text.size() + 1;
      if (split_words(line.text).empty()) continue;
      if (!is_comment(to_ascii(line.text), std::nullopt)) {
        ++lines;
        if (std::optional<Head> head = decide_at(line)) return *head;
      }
      above_.push_back(std::move(line));
    }
    // No puzzle has shown itself, so the rows of a table may all be small or damaged.
    if (std::optional<Head> head = find_plain_header()) {
      const Heading last(head->heading.separator, above_.back().text);
      if (!has_rows_ || (last.names.size() > 1 && !cells_in(last))) return *head;
    }
    const auto is_text = [](const HeadLine& line) { return is_utf8(line.text); };
    if (!has_rows_ && !std::ranges::all_of(above_, is_text)) input_.refuse(kNotUtf8);
    if (above_.size() == 1 && is_link_to_a_puzzle(above_[0].text)) input_.refuse(kNoPuzzleInLink);
    return {Head::text};
  }

 private:
  std::optional<Head> tree_begun_here() {
    if (options_.format == InputFormat::xml) return Head{Head::xml};
    if (options_.format == InputFormat::json) return Head{Head::json};
    if (options_.format != InputFormat::automatic || has_rows_) return std::nullopt;
    const InputFormat format = format_begun_by(input_.peek_line().value_or(""));
    if (format == InputFormat::automatic || find_plain_header()) return std::nullopt;
    return format == InputFormat::json ? Head{Head::json}
                                       : Head{Head::xml, Heading(), input_.line_number() + 1};
  }

  /// Nothing, unless the line holds a whole grid.
  std::optional<Head> decide_at(const HeadLine& line) {
    const std::string ascii = to_ascii(line.text);
    if (read_marked_record(line.number, trim(ascii))) return Head{Head::text};
    if (is_rule(ascii)) return std::nullopt;
    const Heading row(likeliest_separator(line.text), line.text);
    if (row.names.empty())  // A quote is left open.
      return grids_in(0, ascii, options_).empty() ? std::nullopt
                                                  : std::optional(table_at(line, row, kNowhere));
    // A field for each cell, unless this is the header that pandas writes above such rows.
    const Cells cells = cells_in(row).value_or(Cells());
    if (cells.size() > kLongestRow && (cells[0] != kNumber || !counts_up(cells)))
      return table_at(line, row, kNowhere);
    has_rows_ = has_rows_ || !cells.empty();
    if (!cells.empty()) return std::nullopt;
    const auto is_grid = [&](const std::string& field) { return is_grid_alone(field); };
    const auto grids = std::ranges::count_if(row.names, is_grid);
    // Many grids and nothing else are the rows of one large grid.
    if (row.names.size() > 1 && grids != 0 && (grids < 13 || grids != std::ssize(row.names)))
      return table_at(line, row, std::ranges::find_if(row.names, is_grid) - row.names.begin());
    if (!grids_in(line.number, ascii, options_).empty()) return head_above_words(line);
    has_rows_ = has_rows_ || is_row_of_grid(ascii, options_.symbols);
    return std::nullopt;
  }

  /// And not a puzzle with a note that happens to hold a comma.
  [[nodiscard]] bool is_grid_alone(std::string_view field) const {
    const std::string ascii = to_ascii(field);
    const Candidates found = grids_in(0, ascii, options_);
    if (found.empty()) return is_rounded_number(ascii);
    return ascii.find(' ') == kNowhere || found[0].grid.has_rows || found[0].grid.cells == cells_of(ascii);
  }

  /// The last line that names the puzzle's column, among others. If `width` is given, it must have so many.
  [[nodiscard]] std::optional<Head> find_named_header(char separator,
                                                      std::optional<std::size_t> width) const {
    for (const HeadLine& line : above_ | std::views::reverse) {
      const Heading heading(separator, line.text);
      // Bars also frame a grid, and then leave an empty field at either end.
      const bool has_columns = separator == '|' ? count_named(heading) == std::ssize(heading.names) : true;
      if (has_columns && count_named(heading) > 1 &&
          heading.names.size() == width.value_or(heading.names.size()) && names_puzzle(heading))
        return Head{Head::table, heading, line.last_number + 1};
    }
    return std::nullopt;
  }

  /// One that needs no row to bear it out. A title such as "Sudoku, easy" has a space.
  [[nodiscard]] std::optional<Head> find_plain_header() const {
    for (const char separator : {'\t', ';', ','}) {
      std::optional<Head> head = find_named_header(separator, std::nullopt);
      if (head && head->heading.header.find(' ') == kNowhere) return head;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool names_puzzle(const Heading& heading) const {
    return std::ranges::any_of(
        heading.names, [&](const std::string& name) { return role_of(name, options_) == Role::puzzle; });
  }

  /// Where no header names the puzzle, the rows begin with any damaged ones just above the first sound one.
  /// The line above those is the header if it has as many fields.
  [[nodiscard]] Head table_at(const HeadLine& line, const Heading& row, std::size_t column) const {
    if (std::optional<Head> head = find_header_that_fits(line)) return *head;
    std::size_t first = line.number;
    for (const HeadLine& above : above_ | std::views::reverse) {
      const Heading heading(row.separator, above.text);
      if (is_damaged_row(heading, column)) {
        first = above.number;
        continue;
      }
      const bool fits = heading.names.size() == row.names.size();
      if (fits && count_named(heading) > 1 && (column == kNowhere || !heading.names[column].empty()))
        return {Head::table, heading, above.last_number + 1};
      if (!fits && !is_comment(above.text, std::nullopt)) break;
    }
    return find_named_header(row.separator, std::nullopt)
        .value_or(Head{Head::table, Heading(row.separator), first});
  }

  [[nodiscard]] std::optional<Head> find_header_that_fits(const HeadLine& line) const {
    for (const char separator : {likeliest_separator(line.text), '\t', ';', ',', '|', ':'}) {
      if (std::optional<Head> head = find_named_header(separator, Heading(separator, line.text).names.size()))
        return head;
    }
    return std::nullopt;
  }

  /// The puzzle has no one column where each of its cells has a field.
  static bool is_damaged_row(const Heading& row, std::size_t column) {
    if (is_garbled_record(row.header) || row.names.empty()) return true;
    if (column == kNowhere)
      return begins_like_record(row.header, {.columns = 81}) && row.names.size() > 1 &&
             !counts_up(cells_of(row.header));
    if (column >= row.names.size()) return false;
    const std::string& field = row.names[column];
    if (field.empty()) return column != 0 && count_named(row) > 0 && whole_number(row.names[0]);
    return field.size() > 2 && !is_date(field) && begins_like_record(field, {});
  }

  /// The line is text, unless a header shows it to be a row: one with bars or colons, or one that is cut
  /// short.
  [[nodiscard]] Head head_above_words(const HeadLine& line) const {
    if (std::optional<Head> head = find_header_that_fits(line)) return *head;
    const std::size_t words = split_words(line.text).size();
    if (std::optional<Head> head = find_plain_header(); head && words <= head->heading.names.size())
      return *head;
    const Heading title('\0', above_.empty() ? "" : above_.back().text);
    if (!names_puzzle(title) || (title.names.size() != words && options_.column.empty())) return {Head::text};
    return {Head::text, Heading(title.names.size() == 1 ? ',' : '\0', title.header)};
  }

  Input& input_;
  const ReadOptions& options_;
  std::vector<HeadLine> above_;  // The lines so far, but for blank ones.
  bool has_rows_ = false;        // Some of them are rows of a grid.
};

}  // namespace

Head head_of(Input& input, const ReadOptions& options) {
  const Input::Lookahead lookahead(input);
  return HeadReader(input, options).read();
}

}  // namespace quadrille::io
