// The formats that are made of words: Knuth's, OR-Library's, and Junttila and Kaski's.

#include <fmt/format.h>

#include <set>

#include "io/problems/builder.hpp"
#include "io/problems/head.hpp"

namespace quadrille::io {
namespace {

/// NAME, COUNT|NAME or LOWER:UPPER|NAME.
ItemRule item_from(std::string_view word, bool is_primary, const ProblemBuilder& problem) {
  const std::size_t bar = word.find('|');
  ItemRule rule{std::string(word.substr(bar + 1)), is_primary};
  if (bar != kNowhere) {
    if (!is_primary) problem.fail("secondary item " + quote(word) + " cannot have bounds");
    const std::string_view bounds = word.substr(0, bar);
    const std::optional<std::uint32_t> lower = whole_number(bounds.substr(0, bounds.find(':')));
    const std::optional<std::uint32_t> upper = whole_number(bounds.substr(bounds.find(':') + 1));
    if (!lower || !upper) problem.fail("the bounds of " + quote(word) + " are not whole numbers below 2^32");
    if (*upper == 0) problem.fail("the upper bound of " + quote(word) + " is zero");
    if (*lower > *upper) problem.fail("the lower bound of " + quote(word) + " exceeds the upper");
    rule.lower = *lower;
    rule.upper = *upper;
  }
  if (rule.name.empty() || rule.name.find_first_of(":|") != kNowhere)
    problem.fail(quote(word) + " is no item: write NAME, COUNT|NAME or LOWER:UPPER|NAME");
  return rule;
}

void read_items(std::string_view line, ProblemBuilder& problem) {
  bool is_primary = true;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    if (word.starts_with('|')) {
      if (!is_primary) problem.fail("the line of item names has '|' twice");
      is_primary = false;
      word.remove_prefix(1);
    }
    if (!word.empty()) problem.add_item(item_from(word, is_primary, problem));
  }
}

void read_option(std::string_view line, ProblemBuilder& problem) {
  std::string_view rest = line;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (word.starts_with('|')) {
      problem.add_cost(word.substr(1));
      continue;
    }
    const std::size_t colon = word.find(':');
    const std::optional<Item> item = problem.find_item(word.substr(0, colon));
    if (!item) problem.fail("unknown item " + quote(word.substr(0, colon)));
    if (colon + 1 == word.size()) problem.fail(quote(word) + " has no colour after its colon");
    problem.use(*item, colon == kNowhere ? "" : word.substr(colon + 1));
  }
  problem.end_option(line);
}

/// As in "|5 a b", which is a comment.
bool is_option_with_cost_first(std::string_view line, const ProblemBuilder& problem) {
  if (!line.starts_with('|')) return false;
  const std::string_view cost = take_word(line).substr(1);
  if (!parse_decimal(cost.substr(cost.find_first_of("+-") == 0 ? 1 : 0))) return false;
  bool has_items = false;
  for (std::string_view word = take_word(line); !word.empty() && !word.starts_with("//");
       word = take_word(line)) {
    if (word.starts_with('|')) continue;
    if (!problem.find_item(word.substr(0, word.find(':')))) return false;
    has_items = true;
  }
  return has_items;
}

/// To Knuth's programs // is a name like any other. Returns a word that begins so, if the whole file is sound
/// when it is read as an item, and it is not plainly the start of a remark.
std::optional<std::string> find_slashed_item(Input& input) {
  const Input::Lookahead lookahead(input);
  std::set<std::string, std::less<>> items;
  std::optional<std::string> slashed;
  bool is_plain_remark = true;
  while (std::optional<std::string_view> line = input.next_line()) {
    if (trim(*line).empty() || trim(*line).starts_with('|')) continue;
    const bool is_item_line = items.empty();
    for (std::string_view word = take_word(*line); !word.empty(); word = take_word(*line)) {
      const std::string_view name =
          is_item_line ? word.substr(word.find('|') + 1) : word.substr(0, word.find_first_of(":|"));
      if (is_item_line) items.emplace(name);
      if (!name.empty() && !items.contains(name)) return std::nullopt;
      if (!name.starts_with("//")) continue;
      slashed = name;
      if (!is_item_line || (trim(*line).empty() && items.size() > 1)) is_plain_remark = false;
    }
    if (!slashed) break;
  }
  return is_plain_remark ? std::nullopt : slashed;
}

/// In ASCII, as most lines are, this copies nothing.
std::string_view names_in(std::string_view line, std::string& copy, const ProblemBuilder& problem) {
  if (!is_ascii(line)) line = copy = problem.as_names(line);
  return trim(line);
}

}  // namespace

void read_knuth(Input& input, bool is_named, ProblemBuilder& problem) {
  if (const std::optional<std::string> word = is_named ? std::nullopt : find_slashed_item(input))
    input.refuse(quote(*word) +
                 " could be an item or begin a comment; give --input-format knuth, or remove the comment");
  std::string copy;
  while (const std::optional<std::string_view> whole = input.next_line()) {
    if (!is_named && is_option_with_cost_first(trim(*whole), problem))
      problem.fail(
          "this line could be a comment or an option; put its cost last, or give --input-format knuth to "
          "pass it over");
    if (trim(*whole).starts_with('|')) continue;
    const std::string_view line = names_in(is_named ? *whole : uncommented(*whole), copy, problem);
    if (!line.empty()) problem.item_count() == 0 ? read_items(line, problem) : read_option(line, problem);
  }
  if (problem.item_count() == 0) input.refuse("there is no line of item names");
}

void read_ec(Input& input, ProblemBuilder& problem) {
  std::string copy;
  while (const std::optional<std::string_view> line = input.next_line()) {
    if (trim(*line).starts_with('c')) continue;
    std::string_view rest = names_in(*line, copy, problem);
    const std::string_view kind = take_word(rest);
    if (kind.empty()) continue;
    if (problem.item_count() == 0) {
      const bool is_size_line = kind == "p" && take_word(rest) == "ec";
      const std::uint32_t items = is_size_line ? whole_number(trim(rest)).value_or(0) : 0;
      if (items == 0) problem.fail("the first line, after comments, must be `p ec` and the number of items");
      problem.add_numbered_items(items);
      continue;
    }
    if (kind != "s")
      problem.fail("a line must begin with `s` for an option or `c` for a comment, not " + quote(kind));
    const std::string_view text = trim(rest);
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const std::uint32_t item = whole_number(word).value_or(0);
      if (item == 0 || item > problem.item_count())
        problem.fail(fmt::format("an item must be from 1 to {}, not {}", problem.item_count(), quote(word)));
      problem.use(item - 1);
    }
    problem.end_option(text);
  }
  if (problem.item_count() == 0) input.refuse("there is no line `p ec` with the number of items");
}

void read_orlib(Input& input, ProblemBuilder& problem) {
  std::string_view rest;
  const auto next_word = [&] {
    std::string_view word = take_word(rest);
    for (std::optional<std::string_view> line; word.empty() && (line = input.next_line());) {
      rest = uncommented(*line);
      word = take_word(rest);
    }
    return word;
  };
  std::string_view word;
  const auto next_number = [&](const char* what, std::uint32_t least, std::uint32_t most) {
    word = next_word();
    if (word.empty()) problem.fail(fmt::format("the file ends where {} should be", what));
    const std::optional<std::uint32_t> number = whole_number(word);
    if (!number || *number < least || *number > most)
      problem.fail(fmt::format("{} must be from {} to {}, not {}", what, least, most, quote(word)));
    return *number;
  };
  const std::uint32_t rows = next_number("the number of rows", 1, UINT32_MAX);
  const std::uint32_t columns = next_number("the number of columns", 0, UINT32_MAX);
  problem.add_numbered_items(rows);
  std::string text;  // As in Knuth's format.
  for (std::uint32_t column = 0; column < columns; ++column) {
    const std::string cost(next_word());
    if (cost.empty()) problem.fail(fmt::format("{} columns were promised, and {} found", columns, column));
    problem.add_cost(cost);
    text.clear();
    for (std::uint32_t left = next_number("a column's length", 0, rows); left != 0; --left) {
      problem.use(next_number("a row", 1, rows) - 1);
      text.append(word) += ' ';
    }
    problem.end_option(text.append("|").append(cost));
  }
  if (!next_word().empty()) problem.fail(fmt::format("the file goes on after its {} columns", columns));
}

}  // namespace quadrille::io
