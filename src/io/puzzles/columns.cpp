#include "io/puzzles/columns.hpp"

#include <fmt/format.h>

#include <utility>

namespace quadrille::io {
namespace {

bool has_blanks(const Candidate& c) { return count_blanks(c.grid.cells) != 0 || !c.grid.fault.empty(); }

/// Whether there are enough other digits and dots for a puzzle, so that a full grid may be only its solution.
bool holds_more_than_full_grids(std::span<const std::string_view> columns, const Candidates& candidates) {
  std::ptrdiff_t others = 0;
  for (const std::string_view column : columns)
    others += std::ranges::count_if(column, [](char c) { return is_digit(c) || c == '.'; });
  for (const Candidate& candidate : candidates) {
    if (has_blanks(candidate)) continue;
    for (const Symbol symbol : candidate.grid.cells) others -= symbol >= kNumber + 10 ? 2 : 1;
  }
  return others >= kFewestClues;
}

}  // namespace

Candidates grids_in(std::size_t line, std::string_view text, const ReadOptions& options, bool is_expected) {
  if (text.size() < kShortestPuzzle || is_rounded_number(text)) return {};
  if (std::optional<Reading> record = read_marked_record(line, text)) return {{0, std::move(*record)}};
  const Fields words = split_words(text);
  Candidates found;
  for (std::size_t word = 0; word < words.size(); ++word) {
    if (single_cell(words[word])) continue;
    if (std::optional<Reading> grid = read_grid(line, words[word], options))
      found.push_back({word, std::move(*grid)});
  }
  if (words.size() < 3 || (!found.empty() && found.size() != words.size())) return found;
  std::optional<Reading> grid = read_grid(line, text, options);
  if (!grid || (grid->cells.size() <= kLongestRow && !grid->has_rows && !is_expected)) return found;
  if (found.empty() || grid->cells.size() == words.size() * words.size()) return {{0, std::move(*grid)}};
  return found;
}

bool is_rounded_number(std::string_view field) {
  const std::size_t mark = std::min(field.rfind("E+"), field.rfind("e+"));
  return mark != kNowhere && mark + 4 == field.size() && is_digit(field[0]) &&
         field.find_first_not_of("0123456789.,") == mark && field[mark + 2] >= '1';
}

Columns::Columns(Decoder& decoder, const Heading& heading)
    : decoder_(decoder), options_(decoder.options()), heading_(heading) {
  for (const std::string& name : heading.names) roles_.push_back(role_of(name, options_));
}

Role Columns::role_at(std::size_t column) const {
  if (!options_.column.empty()) return column == heading_.find(options_.column) ? Role::puzzle : Role::other;
  return column < roles_.size() ? roles_[column] : Role::other;
}

void Columns::settle(Layout layout, const Cells& cells) {
  const auto mark = std::ranges::find_if(cells, is_blank_mark);
  if (mark != cells.end()) layout.blank = *mark < kEmptyField ? static_cast<char>(*mark) : '0';
  layout_ = std::move(layout);
}

void Columns::keep_likeliest(Candidates& candidates, std::size_t column_count) const {
  const auto insist = [&](const auto& wanted) {
    std::erase_if(candidates, [&](const Candidate& candidate) { return !wanted(candidate); });
  };
  const auto prefer = [&](const auto& wanted) {
    if (std::ranges::any_of(candidates, wanted)) insist(wanted);
  };
  const auto is_named = [&](const Candidate& c) { return role_at(c.column) == Role::puzzle; };
  const auto is_settled = [&](const Candidate& c) { return c.column == layout_->column; };
  // A record that has lost its puzzle must not be answered with the solution, or a guess at it, that stands
  // beside.
  if (!options_.column.empty() || (is_named_ && roles_.size() > 1)) insist(is_named);
  prefer(is_named);
  prefer([&](const Candidate& c) { return role_at(c.column) != Role::solution; });
  if (roles_.size() > 1 && std::ranges::count(roles_, Role::puzzle) != 0)
    insist([&](const Candidate& c) {
      return is_named(c) || (has_blanks(c) && role_at(c.column) != Role::solution);
    });
  if (layout_ && column_count == layout_->columns) {
    insist([&](const Candidate& c) { return is_settled(c) || has_blanks(c); });
    prefer([&](const Candidate& c) { return is_settled(c) && has_blanks(c); });
  }
  std::size_t longest = 0;
  for (const Candidate& candidate : candidates) longest = std::max(longest, candidate.grid.cells.size());
  prefer([&](const Candidate& c) {
    return count_blanks(c.grid.cells) * 4 >= c.grid.cells.size() && c.grid.cells.size() * 2 > longest;
  });
  prefer([&](const Candidate& c) { return c.grid.cells.size() * 5 >= longest * 4; });
  prefer(has_blanks);
}

Reading Columns::choose(std::size_t line, std::span<const std::string_view> columns, Candidates candidates) {
  if (std::ranges::any_of(columns, is_rounded_number) && std::ranges::none_of(candidates, has_blanks))
    return faulty(line, "a spreadsheet has rounded the puzzle to a number; save its column as text");
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (role_at(column) == Role::more_rules && states_rule(columns[column]))
      return faulty(line, refusal_of_rule(heading_.names[column]));
  }
  Cells map;
  const auto labels = std::ranges::find_if(candidates, [&](const Candidate& c) {
    return role_at(c.column) != Role::solution && is_region_map(c.grid.cells);
  });
  if (labels != candidates.end() && candidates.size() > 1) {
    map = std::move(labels->grid.cells);
    candidates.erase(labels);
  }
  const bool has_stray_cells =
      columns.size() > 1 && map.empty() && holds_more_than_full_grids(columns, candidates);
  if (std::ranges::any_of(candidates, [](const Candidate& c) { return c.grid.cells.size() == 81; }))
    decoder_.expect_9x9();

  keep_likeliest(candidates, columns.size());
  if (candidates.empty() && options_.column.empty()) return faulty(line, "this row has no puzzle");
  if (candidates.empty())
    return faulty(line,
                  is_utf8(heading_.header) ? "no puzzle in a column " + quote(options_.column) : kNotUtf8);
  auto& [column, grid] = candidates.front();
  if (candidates.back().grid.cells != grid.cells) {
    return faulty(line, fmt::format("columns {} and {} could both be the puzzle; choose with --column",
                                    column + 1, candidates.back().column + 1));
  }
  const bool is_named =
      role_at(column) == Role::puzzle && (!options_.column.empty() || columns.size() == roles_.size());
  if (!is_named && has_stray_cells && !has_blanks(candidates.front()) &&
      std::ranges::none_of(grid.cells, is_candidate_set))
    return faulty(
        line, "a solved grid stands beside what may be a damaged or misplaced puzzle; choose with --column");
  if (options_.column.empty() && !map.empty()) grid.map = map;

  // A damaged record settles the layout only for want of a better one.
  const std::size_t cells = grid.cells.size();
  if (!layout_ || cells == 81 || (side_of(cells) && cells >= layout_->cells)) {
    settle({.columns = columns.size(),
            .column = column,
            .cells = cells,
            .first_word = std::string(RawRow{"", columns}[0])},
           grid.cells);
    is_plain_ = grid.map.empty() && std::ranges::count(roles_, Role::more_rules) == 0;
    is_named_ = is_named;
  }
  return std::move(grid);
}

}  // namespace quadrille::io
