#include "io/problems/head.hpp"

#include <set>

#include "io/cover_format.hpp"
#include "io/guesses/guesses.hpp"
#include "io/problems/builder.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

/// The names on a line, without bounds, colours or costs. None, if one is repeated.
std::set<std::string_view> names_on(std::string_view line, bool is_option) {
  std::set<std::string_view> names;
  for (std::string_view name = take_word(line); !name.empty(); name = take_word(line)) {
    name.remove_prefix(is_option && name.starts_with('|') ? name.size() : name.find('|') + 1);
    if (name.starts_with(':') || (!name.empty() && !names.insert(name.substr(0, name.find(':'))).second))
      return {};
  }
  return names;
}

/// The entries on a line that has nothing else.
std::string matrix_row(std::string_view line) {
  Fields fields;
  split_entries(line, 0, fields);
  const std::string row = matrix_entries(fields);
  return row.find(kNoEntry) == kNowhere ? row : "";
}

bool are_matrix_rows(Lines lines) {
  const std::size_t width = matrix_row(lines[0]).size();
  return width != 0 && std::ranges::all_of(
                           lines, [&](const std::string& line) { return matrix_row(line).size() == width; });
}

bool fits_knuth_format(Lines lines) {
  const std::set<std::string_view> items = names_on(lines[0], false);
  return !items.empty() && std::ranges::all_of(lines.subspan(1), [&](const std::string& line) {
    const std::set<std::string_view> names = names_on(line, true);
    return !names.empty() &&
           std::ranges::all_of(names, [&](std::string_view name) { return items.contains(name); });
  });
}

}  // namespace

std::string_view uncommented(std::string_view line) {
  const std::string_view content = trim(line);
  if (content.empty() || content.starts_with('|') || content.starts_with("//")) return "";
  return line.find("//") == kNowhere ? line : line.substr(0, std::min(line.find(" //"), line.find("\t//")));
}

std::vector<std::string> peek_lines(Input& input, std::size_t most) {
  const Input::Lookahead lookahead(input);
  std::vector<std::string> lines;
  for (std::size_t bytes = 0; lines.size() < most && (bytes < kHeadBytes || lines.size() == 1);) {
    const std::optional<std::string_view> line = input.next_line();
    if (!line) break;
    bytes += line->size() + 1;
    const std::string text = with_plain_spaces(std::string(uncommented(*line).substr(0, kHeadBytes)));
    if (!trim(text).empty()) lines.push_back(text);
  }
  return lines;
}

CoverFormat format_of_problem(Input& input, Lines lines) {
  if (lines.empty()) return CoverFormat::knuth;
  if (lines.size() == 1 && lines[0].find_first_of("[{(") < lines[0].find_last_of("]})") &&
      lines[0].find('|') == kNowhere)
    input.refuse(
        "this one line is a printed array; say what its rows are with --input-format matrix or lists");
  const auto first =
      std::ranges::find_if(lines, [](std::string_view line) { return take_word(line) != "c"; });
  if (const Fields words = split_words(first != lines.end() ? *first : std::string_view());
      words.size() >= 3 && words[0] == "p" && words[1] == "ec")
    input.refuse("this has a line `p ec`; say which format it is in, with --input-format ec or knuth");
  if (fits_knuth_format(lines)) {
    if (are_matrix_rows(lines))
      input.refuse(
          "this is both a matrix and in Knuth's format; say which with --input-format matrix or knuth");
    return CoverFormat::knuth;
  }
  const auto is_mostly_entries = [](const std::string& line) {
    const std::string row = matrix_entries(split_words(line));
    return std::ranges::count(row, kNoEntry) * 2 <= std::ssize(row) || !matrix_row(line).empty();
  };
  const bool has_rows = std::ranges::count_if(lines, is_mostly_entries) * 2 >= std::ssize(lines);
  return has_rows || is_mostly_entries(lines.back()) ? CoverFormat::matrix : CoverFormat::knuth;
}

bool has_nested_arrays(Lines lines) {
  const auto first =
      std::ranges::find_if(lines, [](const std::string& line) { return find_json_start(line) != kNowhere; });
  const auto opens_inner_array = [&](const std::string& line) {
    const bool is_row =
        !matrix_row(line).empty() && line.find(']') != kNowhere && line.rfind('[') < line.find(']');
    return !is_row &&
           std::ranges::count(line, '[') > (&line == &*first && line.find('=') == kNowhere ? 1 : 0);
  };
  return std::any_of(first, lines.end(), opens_inner_array);
}

bool holds_cover_problem(Input& input) {
  // A framed row begins with a bar, as a comment does, so a grid's frame must be ruled out first.
  const std::string_view start = trim(input.peek_line().value_or(""));
  if (start.size() > 2 && start.starts_with('|') && start.ends_with('|')) return false;
  std::vector<std::string> lines = peek_lines(input, 1);
  if (lines.empty()) return false;
  if (const std::string first = matrix_row(lines[0]); first.size() > 1) {
    if (side_of(first.size()) && first.size() > 9 && (first.size() == 81 || first == trim(lines[0])))
      return false;
    lines = peek_lines(input, 12);
    // Two ones in a row would clash in a grid.
    return lines.size() > 1 && are_matrix_rows(lines) &&
           std::ranges::any_of(lines, [](const std::string& row) {
             return std::ranges::count(row, '1') > 1 && row.find('0') != kNowhere;
           });
  }
  const std::set<std::string_view> names = names_on(lines[0], false);
  const std::size_t items = names.size();
  const auto is_long = [](std::string_view name) {
    return name.size() >= kShortestPuzzle && std::ranges::count_if(name, is_letter) * 2 < std::ssize(name);
  };
  if (items < (lines[0].find('|') != kNowhere ? 1 : 2) || std::ranges::any_of(names, is_long) ||
      trim(lines[0]).find_first_of("{[") == 0)
    return false;
  // Each line is looked at only if those above it fit, and a full row of a grid would name every item.
  bool leaves_some_out = false;
  for (std::size_t count = 2; count <= 4; ++count) {
    lines = peek_lines(input, count);
    if (lines.size() == 1 || !fits_knuth_format(lines)) return false;
    leaves_some_out = leaves_some_out || names_on(lines.back(), true).size() < items;
  }
  return leaves_some_out || (items == 1 ? lines.back() != lines[0] : items < Shape::kMinSize);
}

}  // namespace quadrille::io
