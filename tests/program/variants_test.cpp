// The formats that state their own rules, and overlapping grids.

#include "io/variants/lz_string.hpp"
#include "program/reading.hpp"
#include "shell.hpp"
#include "sudoku/constraints.hpp"

namespace quadrille::tests {
namespace {

/// An empty 4x4 puzzle of f-puzzles with these further members, and this first cell.
std::string f_puzzle(const std::string& members, const std::string& first_cell = "{}") {
  return fmt::format(R"({{"size":4,"grid":[[{0},{{}},{{}},{{}}],{1},{1},{1}],{2}}})", first_cell,
                     "[{},{},{},{}]", members);
}

std::string ipuz(const std::string& members, const std::string& first_cell = "0") {
  return fmt::format(R"({{"version":"http://ipuz.org/v2","puzzle":[[{0},0,0,0],{1},{1},{1}],{2}}})",
                     first_cell, "[0,0,0,0]", members);
}

/// A line for each constraint, as in "cage 3: 0 1"; or else the fault.
Records constraints_in(const std::string& text) {
  const Record record = parse_puzzles(text).at(0);
  if (!record.puzzle) return {record.fault};
  Records lines;
  for (const Constraint& own : record.puzzle->shape().constraints())
    lines.push_back(
        fmt::format("{} {}: {}", sudoku::name_of(own.kind), own.value, fmt::join(own.cells, " ")));
  return lines;
}

Grid variant_in(const std::string& text) {
  const Record record = parse_puzzles(text).at(0);
  if (!record.puzzle) throw std::invalid_argument(record.fault);
  return *record.puzzle;
}

Count count_of_variant(const std::string& text) { return Solver().count(variant_in(text)).solutions; }

TEST_CASE("each key of f-puzzles has its meaning") {
  const std::string line = R"([{"lines":[["R1C1","R1C2","R2C3"]]}])";
  const std::vector<std::pair<std::string, Records>> cases = {
      {R"("killercage":[{"cells":["R1C1","R2C1"],"value":"3"},{"cells":["R4C4"]},{"cells":["R4C3"],"value":""}])",
       {"cage 3: 0 4", "cage 0: 15", "cage 0: 14"}},
      {R"("extraregion":[{"cells":["R1C1","R3C3"]}])", {"extra region 0: 0 10"}},
      {R"("diagonal+":true)", {"diagonal 0: 12 9 6 3"}},
      {R"("diagonal-":true)", {"diagonal 0: 0 5 10 15"}},
      {R"("thermometer":)" + line, {"thermometer 0: 0 1 6"}},
      {R"("slowthermometer":)" + line, {"slow thermometer 0: 0 1 6"}},
      {R"("whispers":)" + line, {"whisper 2: 0 1 6"}},
      {R"("renban":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]]}])", {"renban 0: 0 1 5"}},
      {R"("palindrome":)" + line, {"palindrome 0: 0 1 6"}},
      {R"("betweenline":)" + line, {"between line 0: 0 1 6"}},
      {R"("regionsumline":)" + line, {"region sum line 0: 0 1 6"}},
      {R"("entropicline":)" + line, {"entropic line 0: 0 1 6"}},
      {R"("zipperline":)" + line, {"zipper line 0: 0 1 6"}},
      {R"("arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C2","R2C2"],["R1C1","R2C1"]]}])",
       {"arrow 2: 0 1 5", "arrow 2: 0 1 4"}},
      {R"("difference":[{"cells":["R1C1","R1C2"]}],"ratio":[{"cells":["R2C1","R1C1"],"value":3}],
          "xv":[{"cells":["R3C1","R3C2"],"value":"v"},{"cells":["R4C1","R4C2"]}])",
       {"difference dot 1: 0 1", "ratio dot 3: 0 4", "XV sum 5: 8 9"}},
      {R"("odd":[{"cell":"R1C1"}],"even":[{"cell":"r1c2"}])", {"odd cell 0: 0", "even cell 0: 1"}},
      {R"("maximum":[{"cell":"R1C1"},{"cell":"R1C2"}],"minimum":[{"cell":"R4C4"}])",
       {"maximum 0: 0 4", "maximum 0: 1 2 5", "minimum 0: 15 11 14"}},
      {R"("clone":[{"cells":["R1C1","R1C2"],"cloneCells":["R3C3","R3C4"]}])", {"clone 0: 0 1 10 11"}},
      {R"("sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R0C3"}])", {"sandwich 0: 1 5 9 13"}},
      {R"("xsum":[{"cell":"R1C5","value":"6"}],"skyscraper":[{"cell":"R5C1","value":"2"}])",
       {"X-sum 6: 3 2 1 0", "skyscraper clue 2: 12 8 4 0"}},
      {R"("littlekillersum":[{"cell":"R4C0","direction":"UR","value":"7"}])", {"little killer 7: 8 5 2"}},
      {R"("rowindexer":[{"cells":["R2C3"]}],"columnindexer":[{"cells":["R2C3"]}],"boxindexer":[{"cells":["R2C4"]}])",
       {"indexer 2: 2 6 10 14", "indexer 3: 4 5 6 7", "indexer 4: 2 3 6 7"}},
      {R"("title":"x","cage":[{"cells":["R1C1"],"value":"9"}],"line":[1],"text":[1],"nabner":[],"fog":false)",
       {}}};
  for (const auto& [members, constraints] : cases) CHECK(constraints_in(f_puzzle(members)) == constraints);
}

TEST_CASE("a negative rule spares the pairs that have a dot of either colour") {
  const std::string dots =
      R"("difference":[{"cells":["R1C2","R1C1"]}],"ratio":[{"cells":["R4C3","R4C4"],"value":"3"}],)";
  const auto count = [&](const std::string& rule, const std::string& start) {
    return std::ranges::count_if(constraints_in(f_puzzle(dots + rule)),
                                 [&](const std::string& line) { return line.starts_with(start); });
  };
  CHECK(count(R"("nonconsecutive":true)", "nonconsecutive rule 1") == 22);
  CHECK(count(R"("negative":["ratio"])", "negative ratio rule 3") == 22);
  CHECK(count(R"("negative":["ratio"])", "negative ratio rule 2") == 0);
  CHECK(count(R"("negative":["xv"])", "negative XV rule") == 48);
}

TEST_CASE("of a cell of f-puzzles, only what the setter gave counts") {
  const auto count = [](const std::string& cell) {
    return count_of_variant(f_puzzle(R"("title":"")", cell));
  };
  CHECK(count(R"({"value":2,"given":true})") == 72);
  CHECK(count(R"({"value":2,"centerPencilMarks":[1],"c":"#FFA0A0"})") == 288);
  CHECK(count(R"({"givenPencilMarks":[1,4]})") == 144);
  CHECK(count(R"({"parity":"Odd"})") == 144);
  CHECK(count_of_variant(replaced(f_puzzle(R"("title":"")"), "{}", R"({"region":null})")) == 576);
}

TEST_CASE("an unknown or malformed rule is a fault that says where") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {f_puzzle(R"("lockout":[{"lines":[]}])"), "'lockout' holds a rule that is not read"},
      {f_puzzle(R"("negative":["fog"])"), "'fog' holds a rule"},
      {f_puzzle(R"("cage":[{"cells":["R1C1"],"value":"DR5"}])"), "'DR5' holds a rule"},
      {f_puzzle(R"("odd":[{"cell":"R1C1"},{"cell":"R5C1"}])"), "'odd', entry 2: 'R5C1' is off the grid"},
      {f_puzzle(R"("killercage":[{"cells":["R1C1"],"value":"<5"}])"),
       "'killercage', entry 1: '<5' is no whole number"},
      {f_puzzle(R"("killercage":[{"cells":["R1C1","R1C1"]}])"), "the cage at r1c1 has a cell twice"},
      {f_puzzle(R"("thermometer":[{"cells":["R1C1"]}])"), "it has no 'lines'"},
      {f_puzzle(R"("thermometer":"yes")"), "'thermometer': 'yes' is no list"},
      {f_puzzle(R"("antiking":"no")"), "'antiking': 'no' is neither true nor false"},
      {f_puzzle(R"("xsum":[{"cell":"R0C0","value":3}])"), "not just outside"},
      {f_puzzle(R"("title":"")", R"({"region":3})"), "has 3 cells, not 4"},
      {f_puzzle(R"("title":"")", R"({"value":5,"given":true})"), "r1c1: '5' is no whole number from 0 to 4"},
      {ipuz(R"("kind":["http://ipuz.org/sudoku/calcudoku#1"])"), "'calcudoku' holds a rule"},
      {ipuz(R"("cages":[{"cells":[[1,1],[2,1]],"value":6,"operator":"*"}])"), "'*' holds a rule"},
      {ipuz(R"("zones":[{"cells":[[0,1]]}])"), "'zones', entry 1: '[0,1]' is off the grid"},
      {ipuz(R"("com.example:arrows":[[1,2]])"), "'com.example:arrows' holds a rule"},
      {ipuz(R"("boxes":true)", R"({"style":{"lessthan":"R"}})"), "r1c1: 'lessthan' holds a rule"},
      {"3x3::k:2561:2817:\n", "this killer has 2 cells, not 81"},
      {"https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCALhNAbO8Q\n", "this link is damaged or cut short"},
      {"https://sudokupad.app/scl" + std::string(300, 'N'), "holds no puzzle in f-puzzles' format"}};
  for (const auto& [text, fault] : cases) check_shows(constraints_in(text).at(0), {fault});
}

TEST_CASE("ipuz has zones, cages and boxes") {
  CHECK(constraints_in(ipuz(R"("zones":[{"rect":[2,2,3,3]}],"cages":[{"cells":[[2,1],[3,1]],"value":5}])")) ==
        Records{"extra region 0: 5 6 9 10", "cage 5: 1 2"});
  CHECK(count_of_variant(ipuz(R"("boxes":false)")) == 576);
  CHECK(count_of_variant("ipuz(" + ipuz(R"("boxes":true)", R"({"given":"3"})") + ")") == 72);
  CHECK(count_of_variant(ipuz(R"("kind":["http://ipuz.org/sudoku/diagonalsudoku#1"])")) == 48);
  const std::string jigsaw = ipuz(
      R"("boxes":false,"zones":[{"rect":[1,1,2,2]},{"rect":[3,1,4,2]},{"rect":[1,3,2,4]},{"rect":[3,3,4,4]}])");
  CHECK(variant_in(jigsaw).shape().has(Rule::regions));
  CHECK(count_of_variant(jigsaw) == 288);
  CHECK(read(ipuz(R"("charset":"WORD")", R"("O")")) == Records{"O..............."});
}

TEST_CASE("SumoCue's line has a sum and a cage for each cell") {
  const std::string rest = replaced(std::string(77, '#'), "#", "9:");
  CHECK(constraints_in("3x3::k:769:769:4354:4354:" + rest) == Records{"cage 3: 0 1", "cage 17: 2 3"});
  CHECK(variant_in("3x3:d:k:1:2:3:4:" + rest).shape().has(Rule::diagonal));
  check_shows(constraints_in("3x3::k:769:1025:3:4:" + rest).at(0), {"r1c2 gives its cage another sum"});
}

/// What the package lz-string makes of f_puzzle() with a title beyond ASCII, a cage of 3 and a solution.
constexpr std::string_view kPackedCage =
    "N4IgzglgXgpiBcAWANCALhNAbO8QGkATgMwgHMACQe9IRUyAnCAEwQG1XgBfZLn7rgLrIO/"
    "UXyEi+UwcN5zRAoSADWELDnoBjAIZlcHEJpjqwbEACUAjAGFLtCzYBMIJQDdtWAK64QAZhCcSmAA9l4YwQB2bJbIjsi+"
    "yCgJKDFxcTFJifGxyJYCnEA==";

TEST_CASE("a link is read wherever it points, however it is escaped") {
  const std::string packed(kPackedCage);
  for (const std::string& link : {"https://www.f-puzzles.com/?load=" + packed,
                                  "f-puzzles.com/?load=" + replaced(replaced(packed, "+", "%2B"), "/", "%2f"),
                                  "https://sudokupad.app/fpuzzles" + packed + "?setting-nogrid=1",
                                  "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" + packed}) {
    for (const std::string& text : {link, "id,puzzle\n7," + link, R"({"puzzle":")" + link + "\"}"})
      CHECK(constraints_in(text) == Records{"cage 3: 0 1"});
  }
  CHECK(sh("quadrille check 'https://www.f-puzzles.com/?load=" + packed + "'") == Outcome{"right\t-\n"});
}

TEST_CASE("a short link is explained, unless it is the title of a grid") {
  check_refused(sh("quadrille solve https://sudokupad.app/abc123"), "give the long link");
  CHECK(read(std::string("https://sudokupad.app/abc123\n") + kPuzzle) == Records{kPuzzle});
}

TEST_CASE("a link that unpacks past the limit is refused") {
  // One letter, and then always the newest phrase, which is a letter longer than the last.
  std::string bits = "0010000110";
  for (unsigned code = 4; code < 3000; ++code) {
    for (unsigned rest = code; rest != 0; rest /= 2) bits += rest % 2 == 0 ? '0' : '1';
  }
  std::string packed;
  for (std::size_t at = 0; at + 6 <= bits.size(); at += 6)
    packed += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[std::stoi(bits.substr(at, 6),
                                                                                           nullptr, 2)];
  CHECK_THROWS_WITH(io::unpack_lz_string(packed), "this link unpacks to more than the limit of 1 MB");
}

TEST_CASE("a list may mix the formats, and a faulty puzzle keeps its place") {
  const std::string good = f_puzzle(R"("odd":[{"cell":"R1C1"}])");
  const std::string all = good + "#" + f_puzzle(R"("fog":1)") + "#" + ipuz(R"("boxes":false)");
  for (const std::string& text : {replaced(all, "#", "\n"), "[" + replaced(all, "#", ",\n") + "]"})
    CHECK(sh("quadrille count", text).out == "144\texact\n-\tinvalid\n576\texact\n");
}

TEST_CASE("every command keeps a puzzle's rules, or refuses it") {
  const std::string puzzle = f_puzzle(R"("thermometer":[{"lines":[["R1C1","R1C2","R1C3"]]}],"antiking":false,
      "skyscraper":[{"cell":"R4C0","value":"2"}],"killercage":[{"cells":["R3C3","R4C4"],"value":"5"}])");
  const std::string count = sh("quadrille count --engine naive", puzzle).out;
  REQUIRE(std::stoi(count) > 1);
  CHECK(sh("quadrille convert --to dlx | quadrille cover --count", puzzle).out == count);
  CHECK(
      sh("cat > p; for k in 1 2 3; do quadrille count --shard $k/3 p; done | quadrille merge", puzzle).out ==
      count);
  check_shows(sh("quadrille compare --engines naive,mrv,propagate,dlx,narrow --shuffle -", puzzle),
              {.out = {"narrow"}});
  check_shows(sh("quadrille trace --engines naive,dlx", puzzle), {.out = {R"("event":"solution")"}});
  check_refused(sh("quadrille convert --to line", puzzle), "rules would be lost");
  check_refused(sh("quadrille convert --to matrix", puzzle), "need colours");
  check_refused(sh("quadrille generate --rules nonconsecutive --seed 1"), "no nonconsecutive rule");
  for (const char* command : {"solve --engine slice", "solve --box 2x3", "rate"})
    check_shows(sh(std::string("quadrille ") + command, puzzle), {.out = {"invalid"}, .status = 2});
}

TEST_CASE("givens that break a rule are told which") {
  const std::string puzzle = f_puzzle(R"("even":[{"cell":"R1C1"}])", R"({"value":3,"given":true})");
  check_shows(sh("quadrille solve", puzzle),
              {{"none"}, {"the givens break the even cell at r1c1: it must be even"}, 1});
  check_shows(sh("quadrille solve --rules nonconsecutive 12.............."),
              {{"none"}, {"the givens break the nonconsecutive rule at r1c1 and r1c2"}, 1});
}

TEST_CASE("overlapping grids are drawn with spaces or blanks in their gaps") {
  const auto solve = [](const std::string& text) {
    return sh("quadrille solve --box 2x2 --grids r1c1,r3c3", text);
  };
  const std::string rows = "1.34..\n34.2..\n21.3.1\n4.21.4\n..34.2\n..1.43\n";
  for (const std::string& text :
       {rows, "Twins\n6 6\n" + replaced(rows, ".", "-"), replaced(rows, "\n", ""), replaced(rows, "..", "  "),
        replaced(replaced(replaced(rows, "..", ""), "\n", ""), ".", "0"),
        std::string("1,,3,4,,\n3,4,,2,,\n2,1,,3,,1\n4,,2,1,,4\n,,3,4,,2\n,,1,,4,3\n")})
    CHECK(solve(text) == Outcome{"1234341221432143213434121243\tunique\n"});
  check_shows(solve(replaced(rows, "1.34..", "1.34.2")).err, {"row 1, on line 1, has 6 marks"});
  check_shows(solve(rows.substr(0, 21)).err, {"the puzzle ends after 3 of its 6 rows"});
  check_shows(solve(replaced(rows, "..1.43", "..1.44")).err,
              {"r6c5 and r6c6 are both 4, in the row at r6c3"});
}

TEST_CASE("a samurai is solved and checked, or named") {
  check_refused(sh("quadrille solve $D/samurai.rows"), "give --grids samurai");
  check_refused(sh("quadrille solve --grids r2c2 $D/samurai.rows"), "must begin in row 1");
  CHECK(sh("quadrille solve --grids samurai $D/samurai.rows").out.substr(369) == "\tunique\n");
  for (const std::string format : {"line", "grid"}) {
    CHECK(sh("quadrille solve --grids samurai --format " + format +
             " $D/samurai.rows | quadrille check --grids samurai --answers-file - $D/samurai.rows") ==
          Outcome{"right\t-\n"});
  }
}

}  // namespace
}  // namespace quadrille::tests
