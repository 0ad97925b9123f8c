// One grid in one piece of text: a line, a table's field, a JSON string or an XML attribute.

#include "io/puzzles/row_blocks.hpp"
#include "io/variants/variants.hpp"

namespace quadrille::io {
namespace {

/// :TECHNIQUE:DIGITS:GRID:STRUCK:... A + in the grid marks a digit that the player placed. A struck
/// candidate is its digit, row and column. The fields after those describe a step that is yet to be taken.
std::optional<Reading> read_hodoku(std::size_t line, std::string_view text) {
  if (text.size() < 3 || text[0] != ':' || !is_digit(text[1])) return std::nullopt;
  const Fields fields = split_at(":", text);
  if (fields[1].size() > 8 || (fields.size() == 3 && fields[1].size() < 4)) return std::nullopt;
  if (fields.size() < 5) return faulty(line, "this line of a HoDoKu library is cut short");
  Reading grid{line};
  for (const unsigned char c : fields[3]) {
    if (c != '+') grid.cells += c;
  }
  const Fields struck = split_words(fields[4]);
  if (struck.empty() || grid.cells.size() != 81) return grid;
  std::ranges::replace_if(grid.cells, is_blank_mark, kCandidates + 0x1FF);
  for (const std::string_view word : struck) {
    if (word.size() != 3 || word.find_first_not_of("123456789") != kNowhere)
      return faulty(line, quote(word) + " is no struck candidate: a digit, its row and its column");
    Symbol& cell = grid.cells[((word[1] - '1') * 9) + (word[2] - '1')];
    if (is_candidate_set(cell)) cell &= ~bit(word[0] - '1');
  }
  return grid;
}

/// "version: N", then for each cell its value, one or more notes and whether the player may change it, each
/// followed by a bar. The puzzle is the cells that the player may not change.
std::optional<Reading> read_saved_game(std::size_t line, std::string_view text) {
  constexpr std::string_view kStart = "version: ";
  if (!text.starts_with(kStart) || text.find('|') == kNowhere) return std::nullopt;
  Fields fields = split_at("|", trim(text.substr(kStart.size() + 1)));
  std::erase(fields, "");
  const std::size_t step = fields.size() / 81;
  if (step < 3 || fields.size() % 81 != 0)
    return faulty(line, "this saved game does not have 81 whole cells");
  Reading grid{line};
  for (std::size_t first = 0; first < fields.size(); first += step) {
    const std::string_view editable = fields[first + step - 1];
    if (editable != "0" && editable != "1") return faulty(line, "this saved game is damaged");
    grid.cells += editable == "1" ? kNumber : single_cell(fields[first]).value_or('#');
  }
  return grid;
}

/// As in 3x3:a4_7c2 or 3x3#1234, from Simon Tatham's Solo.
bool is_game_id(std::string_view text) {
  const std::size_t mark = text.substr(0, 10).find_first_of(":#");
  if (mark == kNowhere || mark < 2 || !is_digit(text[0]) || text.size() < mark + 8) return false;
  const std::string_view body = text.substr(mark + 1, text.find_first_of(" \t") - mark - 1);
  const bool is_run_lengths = std::ranges::any_of(body, is_lower) && std::ranges::any_of(body, is_digit);
  return text.substr(0, mark).find_first_of("xj") != kNowhere && text.find(' ') > mark &&
         (text[mark] == '#' || (is_run_lengths && body.find('.') == kNowhere));
}

/// The grid that the lines make as rows, unless they are one run of cells that has merely been wrapped.
std::optional<Reading> read_rows(std::size_t line, std::string_view text, const ReadOptions& options) {
  Readings grids;
  RowBlocks blocks(options);
  const auto keep = [&](const Readings& more) { grids.insert(grids.end(), more.begin(), more.end()); };
  for (const std::string_view row : split_at("\n", text)) {
    Cells cells = cells_of(row);
    cells = candidates_in_places(cells).value_or(cells);
    if (is_rule(row)) {
      blocks.add_rule({line, std::move(cells)});
    } else if (looks_like_cells(cells, options.symbols)) {
      keep(cells.size() > kLongestRow ? Readings{{line, cells}} : blocks.add_row({line, cells}));
    }
  }
  keep(blocks.finish());
  if (grids.size() == 2 && is_region_map(grids[1].cells)) {
    grids[0].map = grids[1].cells;
  } else if (grids.size() == 2 && grids[0].has_rows && grids[0].fault.empty()) {
    if (!keeps_givens(grids[1].cells, grids[0].cells)) {
      grids[0].fault = "more rows follow this grid; if they are a map of regions, give it with --regions";
    }
  } else if (grids.size() != 1 || (!grids[0].fault.empty() && cells_of(text).size() == 81)) {
    return std::nullopt;
  }
  return std::move(grids[0]);
}

}  // namespace

std::optional<Place> parse_place(std::string_view name) {
  const std::size_t middle = name.find_first_of("Cc");
  if (middle == kNowhere || name.size() > 10 || to_lower(name[0]) != 'r') return std::nullopt;
  const std::optional<std::uint32_t> row = whole_number(name.substr(1, middle - 1));
  const std::optional<std::uint32_t> column = whole_number(name.substr(middle + 1));
  if (!row || !column) return std::nullopt;
  return Place{static_cast<int>(*row) - 1, static_cast<int>(*column) - 1};
}

std::optional<Reading> read_marked_record(std::size_t line, std::string_view text) {
  if (std::optional<Reading> variant = read_variant_line(line, text)) return variant;
  if (is_game_id(text))
    return faulty(line, "game IDs are not read; write the grid with a mark for each blank");
  return text.starts_with(':') ? read_hodoku(line, text) : read_saved_game(line, text);
}

std::optional<Reading> read_grid(std::size_t line, std::string_view text, const ReadOptions& options) {
  text = trim(text);
  if (text.size() < kShortestPuzzle) return std::nullopt;
  // Two counts vectorise, where one test for either would branch at each cell.
  if (text.size() == 81 &&
      std::ranges::count_if(text, [](char c) { return is_digit(c); }) + std::ranges::count(text, '.') == 81)
    return Reading{line, Cells(text.begin(), text.end())};
  if (std::optional<Reading> record = read_marked_record(line, text)) return record;
  if (text.find('\n') != kNowhere) {
    if (std::optional<Reading> grid = read_rows(line, text, options)) return grid;
  }
  Cells cells = cells_of(text);
  // XML turns the line ends in an attribute into spaces, so "9 9" may run into the first row.
  const std::optional<int> side = cells.size() > 2 ? side_of(cells.size() - 2) : std::nullopt;
  if (side && cells[0] == kNumber + *side && cells[1] == cells[0]) cells.erase(0, 2);
  if (cells.size() < kShortestPuzzle || !looks_like_cells(cells, options.symbols)) return std::nullopt;
  return Reading{line, std::move(cells)};
}

}  // namespace quadrille::io
