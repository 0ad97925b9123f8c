// Reads text as a file of puzzles, for the tests of the readers.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "fixtures.hpp"
#include "io/grid_writer.hpp"

namespace quadrille::tests {

using Records = std::vector<std::string>;

/// Each puzzle on one line in its own notation, or "LINE: cause".
inline Records read(const std::string& text, const ReadOptions& options = {}) {
  struct Sink final : io::RecordSink {
    void puzzle(std::size_t /*line*/, const sudoku::Puzzle& puzzle, const io::Notation& notation,
                const io::RawRow& /*row*/) override {
      io::write_line(records.emplace_back(), puzzle, notation);
    }
    void invalid(std::size_t line, std::string cause, const io::RawRow& /*row*/) override {
      records.push_back(fmt::format("{}: {}", line, cause));
    }
    Records records;
  } sink;
  io::Input input = io::Input::from_text("test", text);
  io::read_puzzles(input, options, sink);
  return sink.records;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// It has an empty row, which is what makes sheets and dashes hard.
inline constexpr auto kSparse =
    "53..7....6..195....98....6.8...6...3.........7...2...6.6....28....419..5....8..79";

/// In `pattern`, {0} is the puzzle, {1} its solution and {2} the puzzle with zeros.
inline std::string form(const std::string& pattern) {
  return fmt::format(fmt::runtime(pattern), kSparse, kSolution, replaced(kSparse, ".", "0"));
}

}  // namespace quadrille::tests

template <>
struct doctest::StringMaker<quadrille::tests::Records> {
  static String convert(const quadrille::tests::Records& records) {
    return fmt::format("{:.2000}", fmt::to_string(fmt::join(records, "\n"))).c_str();
  }
};
