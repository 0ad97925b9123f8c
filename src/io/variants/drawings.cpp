#include "io/variants/drawings.hpp"

#include <fmt/format.h>

#include "io/puzzles/columns.hpp"

namespace quadrille::io {
namespace {

constexpr std::array<Place, 5> kSamurai = {{{0, 0}, {0, 12}, {6, 6}, {12, 0}, {12, 12}}};

/// A mark for each field of a spreadsheet's row, or for each word if all are cells, or else for each
/// character.
Cells marks_in(std::string_view line) {
  const std::string text = to_ascii(line.substr(0, kMaxRecordBytes));
  const std::string separator(1, likeliest_separator(text));
  for (const Fields& words : {split_at(separator, text), split_words(text)}) {
    Cells marks;
    for (const std::string_view word : words) marks += single_cell(word).value_or(kForeign);
    if (marks.size() > 3 && marks.find(kForeign) == kNowhere) return marks;
  }
  Cells marks;
  std::ranges::remove_copy_if(text, std::back_inserter(marks), parts_words);
  return marks;
}

/// The first field that has the cells of a whole puzzle, or else the line if that has.
std::optional<Cells> whole_puzzle_in(std::string_view line, const Shape& shape) {
  if (std::ssize(line) < shape.cell_count()) return std::nullopt;
  for (const std::string_view word : split_words(line)) {
    if (std::ssize(word) < shape.cell_count()) continue;
    if (std::optional<Cells> cells = without_gaps(marks_in(word), shape, 0, shape.rows())) return cells;
  }
  return without_gaps(marks_in(line), shape, 0, shape.rows());
}

/// A title, a comment, a frame, a line of sizes such as "21 21", or an empty line.
bool stands_between_rows(std::string_view line, const Shape& shape) {
  const Cells marks = marks_in(line);
  const auto letters =
      std::ranges::count_if(marks, [](Symbol mark) { return is_letter(mark) && !is_blank_mark(mark); });
  const bool is_frame = line.find_first_of("+=") != kNowhere && is_rule(line);
  const bool has_sizes = trim(line) == fmt::format("{} {}", shape.rows(), shape.columns());
  return marks.size() < Shape::kMinSize || has_sizes || 2 * letters > std::ssize(marks) || is_frame ||
         is_comment(line, std::nullopt);
}

Shape overlapping_grids(const Shape& grid, std::string_view layout) {
  if (folded(layout) == "samurai") {
    if (grid.size() != 9) throw std::invalid_argument("a samurai has grids of 9x9");
    return Shape::overlapping(grid, kSamurai);
  }
  std::vector<Place> corners;
  for (const std::string_view name : split_at(",", layout)) {
    const std::optional<Place> corner = parse_place(name);
    if (!corner)
      throw std::invalid_argument(quote(name) +
                                  " is neither samurai nor a grid's top left corner, such as r1c1");
    corners.push_back(*corner);
  }
  if (std::ranges::min(corners, {}, &Place::row).row != 0 ||
      std::ranges::min(corners, {}, &Place::column).column != 0)
    throw std::invalid_argument("the topmost grid must begin in row 1, and the leftmost in column 1");
  return Shape::overlapping(grid, corners);
}

}  // namespace

ReadOptions with_grids(const ReadOptions& options, std::string_view layout) {
  return {.column = options.column,
          .symbols = options.symbols,
          .shape = overlapping_grids(options.shape_of(options.size().value_or(9)), layout)};
}

std::optional<Cells> without_gaps(const Cells& marks, const Shape& shape, int first, int end) {
  std::vector<std::size_t> offsets;  // Of the cells, were the gaps marked.
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const auto [row, column] = shape.place_of(cell);
    if (row >= first && row < end) offsets.push_back(((row - first) * shape.columns()) + column);
  }
  if (marks.size() == offsets.size()) return marks;
  const bool is_full_width = std::ssize(marks) == (end - first) * shape.columns();
  if (offsets.empty() || (!is_full_width && marks.size() != offsets.back() + 1)) return std::nullopt;
  Cells cells;
  for (const std::size_t offset : offsets) cells += marks[offset];
  const bool gaps_are_blank = count_blanks(marks) - count_blanks(cells) == marks.size() - cells.size();
  return gaps_are_blank ? std::optional(cells) : std::nullopt;
}

std::optional<Reading> next_drawing(Input& input, const Shape& shape) {
  std::optional<Reading> drawing;
  for (int row = 0; row < shape.rows(); ++row) {
    if (without_gaps({}, shape, row, row + 1)) continue;  // No grid reaches this row.
    std::optional<std::string_view> line;
    std::optional<Cells> cells;
    while (!cells && (line = input.next_line())) {
      if (const std::optional<Cells> whole = row == 0 ? whole_puzzle_in(*line, shape) : std::nullopt)
        return Reading{.line = input.line_number(), .cells = *whole, .row = std::string(*line)};
      if (!stands_between_rows(*line, shape)) cells = marks_in(*line);
    }
    if (!cells)
      return drawing ? faulty(drawing->line,
                              fmt::format("the puzzle ends after {} of its {} rows", row, shape.rows()))
                     : drawing;
    if (!drawing) drawing = Reading{input.line_number()};
    if (const std::optional<Cells> own = without_gaps(*cells, shape, row, row + 1)) {
      drawing->cells += *own;
    } else if (row == 0 && std::ssize(*cells) > 2 * shape.columns()) {
      return faulty(drawing->line,
                    fmt::format("{} cells, where these grids have {}", cells->size(), shape.cell_count()));
    } else if (drawing->fault.empty()) {
      drawing->fault = fmt::format("row {}, on line {}, has {} marks, which do not fit these grids", row + 1,
                                   input.line_number(), cells->size());
    }
  }
  return drawing;
}

void read_drawings(Input& input, const ReadOptions& options, RecordSink& sink) {
  if (!options.column.empty() || !options.regions_column.empty())
    input.refuse("overlapping grids are read from rows or lines, and not from a column");
  const Shape shape = options.shape_of(options.size().value_or(9));
  std::string alphabet;
  std::vector<Value> values;
  Fields fields;
  while (std::optional<Reading> drawing = next_drawing(input, shape)) {
    split_words(drawing->row, fields);
    const RawRow row{drawing->row, fields};
    Notation notation;
    try {
      if (drawing->fault.empty())
        notation = read_values(drawing->cells, shape, options.symbols, alphabet, values);
    } catch (const std::invalid_argument& fault) {
      drawing->fault = fault.what();
    }
    drawing->fault.empty() ? sink.puzzle(drawing->line, {shape, values}, notation, row)
                           : sink.invalid(drawing->line, drawing->fault, row);
  }
}

bool begins_drawing(std::string_view line, const Shape& shape) {
  return !stands_between_rows(line, shape) && without_gaps(marks_in(line), shape, 0, 1);
}

bool begins_samurai(Input& input) {
  // The shape is built only for a line of the right length: a row or all of it, with or without its gaps.
  const std::string_view line = input.peek_line().value_or("");
  const std::size_t marks = line.size() < 2000 ? marks_in(line).size() : 0;
  if (marks != 18 && marks != 21 && marks != 369 && marks != 441) return false;
  // A 4x4 puzzle with a short note must get its answer before any more is read.
  if (std::ranges::count(split_words(line), 16U, &std::string_view::size) != 0) return false;
  const Shape samurai = Shape::overlapping(Shape::sudoku(), kSamurai);
  if (stands_between_rows(line, samurai)) return false;
  const Input::Lookahead lookahead(input);
  const Reading drawing = next_drawing(input, samurai).value_or(Reading{0});
  return drawing.fault.empty() && size_needed(drawing.cells) == 9;
}

}  // namespace quadrille::io
