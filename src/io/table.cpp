#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace quadrille::io {
namespace {

constexpr std::size_t kShortestCandidate = 15;  // A 4x4 puzzle that has lost a cell.

std::string folded(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (is_letter(c) || is_digit(c)) letters += to_lower(c);
  }
  return letters;
}

std::optional<std::size_t> column_number(const ReadOptions& options) {
  std::size_t number = 0;
  const char* const end = options.column.data() + options.column.size();
  const bool whole = std::from_chars(options.column.data(), end, number).ptr == end;
  return whole && number != 0 ? std::optional(number - 1) : std::nullopt;
}

/// As in 6.5E+79: what is left of a puzzle of digits that a spreadsheet took for a number.
bool is_rounded_number(std::string_view field) {
  const std::size_t mark = std::min(field.rfind("E+"), field.rfind("e+"));
  return mark != std::string_view::npos && mark + 4 == field.size() && is_digit(field[0]) &&
         field.find_first_not_of("0123456789.,") == mark && field[mark + 2] >= '1';
}

std::size_t blanks_in(const Cells& cells) { return std::ranges::count_if(cells, is_blank_mark); }

/// Whether there are enough other digits and dots for a puzzle, so that a full grid may be only its solution.
bool holds_more_than_full_grids(const Fields& fields, const std::vector<Table::Candidate>& candidates) {
  constexpr std::ptrdiff_t kFewestClues = 17;
  std::ptrdiff_t others = 0;
  for (const std::string& field : fields)
    others += std::ranges::count_if(field, [](char c) { return is_digit(c) || c == '.'; });
  for (const Table::Candidate& candidate : candidates) {
    if (blanks_in(candidate.cells) != 0) continue;
    for (const Symbol symbol : candidate.cells) others -= symbol >= kNumber + 10 ? 2 : 1;
  }
  return others >= kFewestClues;
}

}  // namespace

Role role_of(std::string_view name, const ReadOptions& options) {
  constexpr std::array kPuzzleNames = {"puzzle",    "puzzles", "quiz",    "quizzes", "question",
                                       "questions", "givens",  "problem", "mission", "sudoku",
                                       "grid",      "board",   "data",    "input"};
  const std::string word = folded(name);
  if (!options.column.empty())
    return !word.empty() && word == folded(options.column) ? Role::puzzle : Role::other;
  if (word.find("solution") != std::string::npos || word.starts_with("answer") ||
      word.starts_with("solved") || word == "result") {
    return Role::solution;
  }
  return std::ranges::find(kPuzzleNames, word) != kPuzzleNames.end() ? Role::puzzle : Role::other;
}

std::vector<Table::Candidate> Table::candidates_in(const Fields& fields) const {
  std::vector<Candidate> candidates;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const std::vector<std::string_view> words = split_words(fields[field]);
    const std::size_t before = candidates.size();
    for (std::size_t word = 0; word < words.size(); ++word) {
      if (words[word].size() < kShortestCandidate || is_rounded_number(fields[field])) continue;
      Cells cells = cells_of(words[word]);
      if (decoder_.looks_like_cells(cells))
        candidates.push_back({fields.size() > 1 ? field : word, std::move(cells)});
    }
    // A grid may also be spread over words: its cells apart, or its rows.
    if (words.size() < 3 || (candidates.size() != before && candidates.size() - before != words.size()))
      continue;
    Cells cells = cells_of(fields[field]);
    const bool rows_of_one_grid = candidates.size() == before || cells.size() == words.size() * words.size();
    if (cells.size() > kLongestRow && rows_of_one_grid && decoder_.looks_like_cells(cells)) {
      candidates.resize(before);
      candidates.push_back({field, std::move(cells)});
    }
  }
  return candidates;
}

bool Table::expects_puzzle_in(const Fields& fields) const {
  if (std::ranges::any_of(fields, is_rounded_number)) return true;
  const auto filled = std::ranges::count_if(fields, [](const std::string& field) { return !field.empty(); });
  const auto names_puzzle = [&](const std::string& field) {
    return role_of(field, decoder_.options()) == Role::puzzle;
  };
  if (filled < 2 || std::ranges::any_of(fields, names_puzzle)) return false;
  return fields.size() == last_field_count_ || (fields.size() == header_fields_ && named_column());
}

void Table::note_title(const Fields& fields) {
  std::vector<std::string_view> names(fields.begin(), fields.end());
  if (fields.size() == 1) names = split_words(fields[0]);
  std::vector<Role> roles;
  for (const std::string_view name : names) roles.push_back(role_of(name, decoder_.options()));
  if (std::ranges::count(roles, Role::other) == std::ssize(roles)) return;
  header_ = roles;
  const auto filled = std::ranges::count_if(fields, [](const std::string& field) { return !field.empty(); });
  header_fields_ = filled > 1 ? fields.size() : 0;
  last_column_.reset();
  last_field_count_ = 0;
}

Role Table::role_at(std::size_t column) const {
  if (const auto number = column_number(decoder_.options()))
    return column == *number ? Role::puzzle : Role::other;
  return column < header_.size() ? header_[column] : Role::other;
}

std::optional<std::size_t> Table::named_column() const {
  if (const auto number = column_number(decoder_.options())) return number;
  const auto named = std::ranges::find(header_, Role::puzzle);
  return named == header_.end() ? std::nullopt : std::optional<std::size_t>(named - header_.begin());
}

void Table::keep_likeliest(std::vector<Candidate>& candidates, std::size_t field_count) const {
  const auto prefer = [&](const auto& wanted, bool insist) {
    if (insist || std::ranges::any_of(candidates, wanted)) {
      std::erase_if(candidates, [&](const Candidate& candidate) { return !wanted(candidate); });
    }
  };
  // The words of a title such as "Puzzles and solutions" name no columns, unless --column says so.
  const bool is_given = !decoder_.options().column.empty();
  if (is_given || (field_count > 1 && header_fields_ > 1)) {
    prefer([&](const Candidate& c) { return role_at(c.column) == Role::puzzle; }, is_given);
    prefer([&](const Candidate& c) { return role_at(c.column) != Role::solution; },
           named_column().has_value());
  }
  // A record that has lost its puzzle must not be answered with the solution beside it.
  if (field_count > 1 && field_count == last_field_count_) {
    prefer([&](const Candidate& c) { return c.column == last_column_ || blanks_in(c.cells) != 0; }, true);
    prefer([&](const Candidate& c) { return c.column == last_column_; }, false);
  }
  std::size_t longest = 0;
  for (const Candidate& candidate : candidates) longest = std::max(longest, candidate.cells.size());
  prefer(
      [&](const Candidate& c) {
        return blanks_in(c.cells) * 4 >= c.cells.size() && c.cells.size() * 2 > longest;
      },
      false);
  prefer([&](const Candidate& c) { return c.cells.size() * 5 >= longest * 4; }, false);
  prefer([&](const Candidate& c) { return blanks_in(c.cells) != 0; }, false);
}

void Table::decode(std::size_t line, const Fields& fields, std::vector<Candidate> candidates) {
  if (std::ranges::any_of(fields, is_rounded_number) &&
      std::ranges::none_of(candidates, [](const Candidate& c) { return blanks_in(c.cells) != 0; })) {
    decoder_.reject(line, "a spreadsheet has rounded the puzzle to a number; save its column as text");
    return;
  }
  const bool has_stray_cells = holds_more_than_full_grids(fields, candidates);
  keep_likeliest(candidates, fields.size());
  const std::string& wanted = decoder_.options().column;
  if (candidates.empty()) {
    decoder_.reject(line,
                    wanted.empty() ? "this row has no puzzle" : "no puzzle in a column " + quote(wanted));
  } else if (candidates.back().cells != candidates.front().cells) {
    decoder_.reject(line, fmt::format("columns {} and {} could both be the puzzle; choose with --column",
                                      candidates.front().column + 1, candidates.back().column + 1));
  } else if (wanted.empty() && has_stray_cells && blanks_in(candidates.front().cells) == 0) {
    decoder_.reject(
        line, "a solved grid stands beside what may be a damaged or misplaced puzzle; choose with --column");
  } else {
    last_column_ = candidates.front().column;
    last_field_count_ = fields.size() > 1 ? fields.size() : 0;
    decoder_.accept(line, candidates.front().cells);
  }
}

}  // namespace quadrille::io
