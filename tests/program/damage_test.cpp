// In every layout, damage to one record costs that record alone.

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "fixtures.hpp"
#include "program/reading.hpp"

namespace quadrille::tests {
namespace {

struct Layout {
  std::string head;
  /// {0} is the puzzle as `spell` writes it, {1} a full grid and {2} the record's number.
  std::string record;
  std::function<std::string(const std::string&)> spell = [](const std::string& puzzle) { return puzzle; };
  std::string between = "\n";
  std::string tail = "\n";
};

std::string with_zeros(const std::string& puzzle) { return replaced(puzzle, ".", "0"); }

auto in_rows(const std::string& between_cells, const std::string& between_rows,
             const std::string& blank = "0") {
  return [=](const std::string& puzzle) {
    std::string text;
    for (int cell = 0; cell < 81; ++cell) {
      if (cell != 0) text += cell % 9 == 0 ? between_rows : between_cells;
      text += puzzle[cell] == '.' ? blank : puzzle.substr(cell, 1);
    }
    return text;
  };
}

std::vector<Layout> layouts() {
  return {{"", "{0}"},
          {"My puzzles\n", "{0}", with_zeros},
          {"", "{0}", in_rows(" ", " ")},
          {"", "{0}", in_rows(",", ",")},
          {"", "{0} ED=7.2/1.2"},
          {"", "{0}:1:{1}"},
          {"", "00a27f{2} {0}  7.1", with_zeros},
          {"", ":0000:x:{0}:::"},
          {"puzzle,solution\n", "{0},{1}", with_zeros},
          {"source,puzzle,rating\n", "forum,{0},{2}"},
          {"id;solution;quiz\n", "#k{2};{1};{0}"},
          {"id,puzzle\n", R"("a, {2}","{0}")"},
          {"", "{2}\t{0}\t{1}"},
          {"", R"({{"id": {2}, "puzzle": "{0}", "solution": "{1}"}})"},
          {"", R"({{"puzzle": [[{0}]]}})", in_rows(",", "],[")},
          {"", "[[{0}]]", in_rows(", ", "], [")},
          {"[\n", R"(  {{"puzzle": "{0}"}})", with_zeros, ",\n", "\n]\n"},
          {"[\n", R"(  ["{0}", "{1}"])", with_zeros, ",\n", "\n]\n"},
          {"[\n", R"(  "{0}")", with_zeros, ",\n", "\n]\n"},
          {"<opensudoku>\n", R"(<game data="{0}"/>)", with_zeros, "\n", "\n</opensudoku>\n"},
          {"", "Grid {2}\n{0}", in_rows("", "\n")},
          {"", "{0}", in_rows(" ", "\n", "."), "\n\n"},
          {"", "{0}", in_rows(",", "\n"), "\n\n"},
          {"", "{0}", in_rows(" ", "\n", "1234"), "\n\n"},
          {"", "[[{0}]]", in_rows(" ", "]\n [")}};
}

/// Cuts one line short, lengthens it, or changes one of its characters other than a bracket.
void damage(std::string& text, Random& random) {
  constexpr std::string_view kNoise = "0123456789.qO -";
  std::size_t at = 0;
  while (at < 2 || text[at - 1] == '\n' || text[at - 1] == ']' || text[at + 1] == '[' ||
         std::string_view("[]\n").find(text[at]) != std::string_view::npos)
    at = random.below(text.size());
  const auto kind = random.below(3);
  if (kind == 0) text.erase(at, text.find_first_of("]\n", at) - at);
  for (auto count = kind == 1 ? 1 + random.below(20) : 0; count > 0; --count)
    text.insert(at, 1, kNoise[random.below(10)]);
  if (kind == 2) text[at] = kNoise[random.below(kNoise.size())];
}

/// A number alone above the first record is a title, even if it is all that is left of a record.
bool begins_with_count(std::string_view text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  return digits >= 1 && digits <= 8 && text.find('\n') <= digits + 1;
}

bool is_invalid_or_9x9(const std::string& record) {
  return record.find(": ") != std::string::npos || record.size() == 81 || record.size() == 729;
}

/// Nothing above the first record shows its size, so cut to a square it can pass for a smaller grid.
bool begins_with_smaller_grid(const Records& records) {
  return !records.empty() && (records[0].size() == 16 || records[0].size() == 36 || records[0].size() == 64);
}

/// A syntax error ends a value of JSON, and its message says so.
void add_unread(Records& records, const Records& whole, const Layout& layout) {
  if (layout.head != "[\n" || records.empty() ||
      !records.back().ends_with("the rest of the file is not read"))
    return;
  records.insert(records.end(), whole.begin() + std::min(records.size(), whole.size()), whole.end());
}

TEST_CASE("a record that is cut, lengthened or corrupted leaves the others as they were") {
  constexpr std::size_t kRecords = 5;
  Records puzzles(kRecords);
  std::ifstream file(SOURCE_DIR "/data/hard.txt");
  Random random(13);
  for (const Layout& layout : layouts()) {
    for (std::string& puzzle : puzzles) file >> puzzle;
    const auto write = [&](std::size_t victim, bool is_line_damaged) {
      std::string text = layout.head;
      for (std::size_t index = 0; index < kRecords; ++index) {
        std::string puzzle = layout.spell(puzzles[index]);
        if (index == victim && !is_line_damaged) damage(puzzle, random);
        std::string record = fmt::format(fmt::runtime(layout.record), puzzle, kSolution, index + 1);
        if (index == victim && is_line_damaged) damage(record, random);
        text += record + (index + 1 < kRecords ? layout.between : layout.tail);
      }
      return text;
    };
    const Records whole = read(write(kRecords, false));
    REQUIRE(whole.size() == kRecords);
    REQUIRE((whole[0] == puzzles[0] || whole[0].size() == 729));
    // What stands around the puzzle may be damaged too, once there has been a record to show the layout.
    const bool is_one_line = layout.tail == "\n" && layout.spell(puzzles[0]).find('\n') == std::string::npos;
    for (int trial = 0; trial < 200; ++trial) {
      const std::size_t victim = random.below(kRecords);
      const std::string text = write(victim, is_one_line && victim != 0 && trial % 2 == 0);
      if (begins_with_count(text.substr(layout.head.size()))) continue;
      Records records = read(text);
      add_unread(records, whole, layout);
      if (victim == 0 && begins_with_smaller_grid(records)) records[0] = whole[0];
      if (records.size() == kRecords && is_invalid_or_9x9(records[victim])) records[victim] = whole[victim];
      CAPTURE(text);
      REQUIRE(records == whole);
    }
  }
}

}  // namespace
}  // namespace quadrille::tests
