// JSON that is too long to be held whole, and so is answered as it is read.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "program/reading.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("JSON that is too long to be held whole is read as a short text is") {
  for (const std::size_t count : {20, 20'000}) {
    CAPTURE(count);
    const std::string puzzles = fmt::to_string(fmt::join(Records(count, form("\"{0}\"")), ","));
    const std::string notes =
        fmt::to_string(fmt::join(Records(count, '"' + std::string(80, 'z') + '"'), ","));
    Records expected(count, kSparse);
    CHECK(read(fmt::format(R"({{"a": [{}], "b": [{}]}})", puzzles, notes)) == expected);
    CHECK(read(fmt::format(R"({{"puzzles": [{0}], "spare": [{0}]}})", puzzles)) == expected);
    CHECK(read(fmt::format(R"({{"spare": "{}", "puzzles": [{}]}})", kPuzzle, puzzles)) == expected);
    CHECK(read(fmt::format(R"({{"spare": "{}", "data": [{}]}})", kSparse, notes)) == Records{kSparse});
    CHECK(read(fmt::format(R"({{"puzzles": [{0}]}} {{"spare": [{0}]}})", puzzles)).size() == 2 * count);
    CHECK(read(fmt::format(R"({{"puzzles": [{}], "cages": [[1]]}})", puzzles))
              .back()
              .starts_with("1: 'cages'"));
    expected.emplace_back("1: this entry is no puzzle");
    CHECK(read(fmt::format(R"([{}, "lost"])", puzzles)) == expected);
  }
}

TEST_CASE("a rule that comes before a list bears on all of it, however long") {
  const std::string refusal = "1: 'antiking' holds a rule that is not read, so the grid is not judged";
  for (const std::size_t count : {20, 20'000}) {
    for (const std::string& record : {form("\"{0}\""), form(R"({{"id": 7, "puzzle": "{0}"}})")}) {
      CAPTURE(count);
      CAPTURE(record);
      const std::string list = fmt::to_string(fmt::join(Records(count, record), ","));
      Records expected(count, refusal);
      CHECK(read(fmt::format(R"({{"antiking": true, "puzzles": [{}]}})", list)) == expected);
      CHECK(read(fmt::format(R"({{"antiking": true, "set": {{"puzzles": [{}]}}}})", list)) == expected);
      expected.resize(2 * count, kSparse);
      CHECK(read(fmt::format(R"({{"antiking": true, "puzzles": [{0}]}} {{"puzzles": [{0}]}})", list)) ==
            expected);
    }
  }
}

TEST_CASE("a long list of cages is never passed over") {
  const std::string cages =
      fmt::to_string(fmt::join(Records(60'000, R"({"cells": ["R1C1", "R1C2"], "value": 3})"), ","));
  const std::string alone = fmt::format(R"({{"cages": [{}]}})", cages);
  for (const std::string& text : {alone, fmt::format(R"({{"more": {}, "puzzle": "{}"}})", alone, kSparse)}) {
    const Records records = read(text);
    REQUIRE(records.size() == 1);
    CHECK(records[0].ends_with("holds a rule that is not read, so the grid is not judged"));
  }
}

TEST_CASE("a rule that comes after a long list says that it came too late") {
  const std::string list = fmt::to_string(fmt::join(Records(20'000, form("\"{0}\"")), ","));
  CHECK(read(fmt::format(R"({{"puzzles": [{}], "antiking": true}})", list)).back() ==
        "1: 'antiking' holds a rule, but the puzzles above it were judged without it");
}

}  // namespace
}  // namespace quadrille::tests
