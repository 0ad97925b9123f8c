// Puzzles as people save them give the puzzle, or a message that names the cause.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fixtures.hpp"
#include "io/cover_format.hpp"
#include "program/reading.hpp"

namespace quadrille::tests {
namespace {

/// The puzzle's rows, each cell followed by `between`, and each third row by `after_band`.
std::string rows(const std::string& between = "", const std::string& blank = ".",
                 const std::string& after_band = "") {
  std::string text;
  for (int cell = 0; cell < 81; ++cell) {
    text += (kSparse[cell] == '.' ? blank : std::string(1, kSparse[cell])) + (cell % 9 == 8 ? "\n" : between);
    if (cell == 26 || cell == 53) text += after_band;
  }
  return text;
}

std::string labelled(const std::string& lines, const std::string& before, char label,
                     const std::string& after) {
  std::string text;
  for (const char c : lines) {
    if (text.empty() || text.back() == '\n') text.append(before).append(1, label++).append(after);
    text += c;
  }
  return text;
}

std::string json_rows(const std::string& blank) {
  return "[[" + replaced(rows(",", blank), "\n", "],\n[").substr(0, rows(",", blank).size() + 23) + "]]";
}

/// Each cell as a number in this format, with 0 for a blank.
std::string numbers(const std::string& format, const std::string& between, const std::string& between_rows) {
  std::string text;
  for (int cell = 0; cell < 81; ++cell) {
    if (cell != 0) text += cell % 9 == 0 ? between_rows : between;
    text += fmt::format(fmt::runtime(format), kSparse[cell] == '.' ? 0.0 : kSparse[cell] - '0');
  }
  return text;
}

/// OpenSudoku's, in which the player has put a wrong 1 in every blank.
std::string saved_game(int version, const std::string& notes) {
  std::string data;
  for (const char c : std::string(kSparse)) data += c == '.' ? "1|" + notes + "1|" : c + ('|' + notes) + "0|";
  return fmt::format("<opensudoku><game data='version: {}&#10;{}'/></opensudoku>", version, data);
}

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST_CASE("every form gives the same puzzle, however the lines end") {
  const std::vector<std::string> forms = {
      form("{0}"),
      form("# from example.org, 1.2.2020\n\n{2}\n"),
      form("MyBigCollection2020v2\n1465\n{0}  ED=7.2/1.2\n"),
      form("00a274921f39 {2} 7.1\n"),
      form("{0}:1:{1}\n"),
      form("#,puzzle\n#1,{0}\n"),
      form(R"({{"puzzle": "{0}", "full": "{1}"}})"),
      form("{1}\t{0}\n"),
      replaced(kSparse, ".", "-"),
      replaced(kSparse, ".", "x"),
      replaced(kSparse, "...", "…"),
      form("Saved today;;\n;;\nID;Solution;PUZZLE\n1;{1};{0}\n;;\n"),
      form("source,question,answer\n\"a, \"\"b\"\"\nc\",\"{2}\",{1}\n"),
      form("sep=,\nquizzes,solutions\n=\"{2}\",{1}\n"),
      "Grid 01\n" + rows("", "0"),
      "[Puzzle]\n" + rows(),
      rows(" ", ".", "------+-----\n"),
      rows("", ".", "\n"),
      rows("", "-"),
      rows("", "*", "=========\n"),
      replaced(rows(" "), "\n", "\n\n"),
      "2026-01-02\n" + rows(),
      "2026-01-02\n" + rows(" ", ".", "\n"),
      "31.12.2025\n" + rows("", "0", "---------\n"),
      "12/31/2025\n[\n" + json_rows("0") + "]",
      rows(" ", "·"),
      rows(",", ""),
      rows("\t", ""),
      "Puzzle of the day;;;;;;;;\n;;;;;;;;\n" + rows(";", "") + ";;;;;;;;\n",
      "0,1,2,3,4,5,6,7,8\n" + rows(",", "0"),
      ",,,,,,,,,\n," + replaced(rows(",", ""), "\n", "\n,") + ",,,,,,,,\n",
      replaced(rows(",", "0"), "\n", ",").substr(0, 161),
      json_rows("0"),
      "board = " + json_rows("\".\"") + ";",
      json_rows("null"),
      form(R"({{"id": 7, "solution": "{1}", "puzzle": "{0}"}})"),
      form("[\n \"{0}\"\n]"),
      form(R"(<a><grid type="solution">{1}</grid><grid state="solved">{0}</grid></a>)"),
      form(R"(<a><grid kind="start" data="{2}"/><grid kind="Answer" data="{1}"/></a>)"),
      "3\n1\n" + replaced(rows("\t", "-1"), "\n", "\t\n"),
      "9 9\n" + rows(" ", "-1"),
      replaced(rows(";", ""), "\n", ";\n"),
      rows("", ".", "---!---!---\n"),
      numbers("{:.18e}", " ", "\n") + "\n",
      numbers("{:.18e}", ",", "\n") + "\n",
      numbers("{:.1f}", " ", " "),
      numbers("{:.0E}", ";", "\n"),
      replaced(numbers("{:.1f}", ",", "\n"), "0.0", "nan"),
      "[[" + numbers("{}", " ", "]\n [") + "]]",
      "[" + numbers("{:.0f}.", " ", "\n ") + "]",
      "Out[3]:\narray([[" + numbers("{}", ", ", "],\n       [") + "]], dtype=uint8)",
      "tensor([[[" + numbers("{:.0f}.", ", ", "],\n  [") + "]]], device='cuda:0')",
      "[[" + numbers("np.int64({})", ", ", "], [") + "]]",
      "board = [\n  [" + replaced(numbers("'{}'", ", ", "],  # a row\n  ["), "'0'", "None") + "],\n]",
      R"({"problem": "9 9\n)" + replaced(rows(" ", "-"), "\n", "\\n") + "\"}",
      R"({"question": "Solve this:\n)" + replaced(rows(" ", "0", "---+---\n"), "\n", "\\n") + "\"}",
      "id,puzzle\n1,\"9\n" + rows(" ") + "\"\n",
      "<a grid='9 9\n" + rows(" ", "0") + "'/>",
      form(R"([["{0}", "{1}"]])"),
      form(R"([[7, "{1}", "{2}", "hard"]])"),
      form(R"(["{0}", "{1}"])"),
      "[[" + json_rows("0") + form(", \"{1}\"]]"),
      form(R"({{"x": "{2}", "y": "{1}"}})"),
      form(R"({{"board": "534)") + (kSparse + 3) + form(R"(", "givens": "{0}"}})"),
      form("id,puzzle\n#k2,{0}\n"),
      form("id,tags,puzzle\n1,a;b;c;d,{0}\n"),
      form("<s:set\n xmlns:s='u'><s:answer>{1}</s:answer><s:puzzle>{0}</s:puzzle></s:set>"),
      form(":0100:3:+5{0}::315 317:").erase(10, 1),
      saved_game(3, "0|"),
      saved_game(1, "1,2,|"),
      saved_game(5, "12|0|3|"),
      "[Puzzle]\n" + rows() + "[State]\n" + replaced(rows(), "53.", "534"),
      form("2\n1.\n{0}\n"),
      "% from example.org/2/7.html?1100000000\n% 3\n" + rows(" "),
      numbers("{}", ", ", ",\n"),
      "start = array2d(1..9, 1..9, [ % givens\n" + replaced(numbers("{}", ", ", ",\n"), "0", "_") + "]);\n",
      "start = [|\n" + numbers("{}", ", ", " |\n") + "\n|];\n",
      "   C1 C2 C3 C4 C5 C6 C7 C8 C9\n" + labelled(rows(" "), "R", '1', " "),
      "  1 2 3 4 5 6 7 8 9\n" + labelled(rows(" "), "", 'A', " | "),
      "   0 1 2 3 4 5 6 7 8\n" + labelled(rows(" ", "0"), "", '0', "  "),
      "row,a,b,c,d,e,f,g,h,i\n" + labelled(rows(",", ""), "r", '1', ","),
      form("/* made\n by hand */ {{\n\"id\": 1, // \"puzzle\": 2\n\"p\\u0075zzle\": \"{0}\"}}"),
      form("<?xml version=\"1.0\"?>\n<opensudoku><created>2026-01-02</created>\n<game "
           "data=\"{2}\"/></opensudoku>")};
  for (const std::string& text : forms) {
    CAPTURE(text);
    CHECK(read(text) == Records{kSparse});
    CHECK(read("\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")) == Records{kSparse});
    CHECK(read(replaced(text, "\n", "\r")) == Records{kSparse});
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 128; }))
      CHECK(read(utf16(text)) == Records{kSparse});
  }
  for (const std::string& between : Records{"", "\n", "========\n", "Next\n"})
    CHECK(read(rows() + between + rows()) == Records(2, kSparse));
  CHECK(read(rows(",", "") + "Next\n" + rows(",", "")) == Records(2, kSparse));
  const Records stacked = read(rows(",", "") + ",,,,,,,,\n" + rows(",", ""));
  REQUIRE(stacked.size() == 1);
  CHECK(stacked[0].starts_with("1: cannot tell which empty rows"));
  const std::string from_pandas = "0,1,2,3,4,5,6,7,8\n" + rows(",", "0") + "\n";
  CHECK(read(from_pandas + from_pandas) == Records(2, kSparse));
}

TEST_CASE("a damaged record costs that record alone, and the message names the cause") {
  const std::string good = form("{0}\n");
  const std::string framed = rows(" ", ".", "---\n");
  struct Case {
    std::string damaged;
    std::string then;
    std::string cause;
  };
  const std::vector<Case> cases = {
      {good.substr(1), good, "1: 80 cells"},
      {replaced(good, "195", "1q5"), good, "1: r2c5 holds 'q'"},
      {replaced(good, "195", "1-5"), good, "1: r2c5 is marked as blank in another way"},
      {rows().substr(10) + "\n", rows(), "1: 8 rows of 9 cells"},
      {framed.substr(18) + "\n", framed, "1: 8 rows of 9 cells"},
      {replaced(rows(), "195", "15") + "\n", rows(), "2: a row of 8 cells"},
      {form("puzzle,solution\n,{1}\n"), form("{0},{1}\n"), "2: this row has no puzzle"},
      {form("puzzle,solution\n5.3007E+80,5.34679E+80\n"), form("{0},{1}\n"), "2: a spreadsheet has rounded"},
      {good.substr(2, 79) + form(",{1}\n"), form("{0},{1}\n"), "1: 79 cells"},
      {form("a,\"{0}\n"), form("b,\"{0}\"\n"), "1: a quote is opened"},
      {form("a,\"{0}\n"), good, "1: a quote is opened"},
      {form("{0},") + kPuzzle + "\n", good, "1: columns 1 and 2 could both"},
      {good.substr(0, 30) + form(" {1}\n"), good, "1: a solved grid stands beside"},
      {form("name,solution,puzzle\nSmith, J,{1},{0}\n"), form("Jones,{1},{0}\n"), "2: this row has 4 fields"},
      {replaced(good, ".", "O"), good, "1: r1c3 holds 'O'"},
      {"|1| |3| |\n| |4| | |\n| | |4| |\n| | | |2|\n", good, "1: these lines look like a grid"},
      {"000000010400\n", form("{2}\n"), "1: this line has the look"},
      {"0000000104000000\n", good, "1: 16 cells would make a grid of 4x4, but it seems to be a damaged 9x9"},
      {"3x3:a4_7c2b9d1_5e8a3b6c4\n", good, "1: game IDs are not read"},
      {"3x3::k:3072:3072:2306:2306\n", good, "1: this killer has 4 cells"},
      {form("{0}") + std::string(63, '.') + "\n", good,
       "1: 144 cells would make a grid of 12x12, but its values"},
      {form("id,puzzle,cages\n1,{0},r1c1+r1c2=8\n"), form("2,{0},\n"), "2: 'cages' holds a rule"},
      {form(R"({{"grid": "{0}", "cages": [{{"sum": 8}}]}})") + "\n", form(R"({{"grid": "{0}"}})"),
       "1: 'cages' holds a rule"},
      {rows() + "Cages:\n8 r1c1 r1c2\n\n", rows(), "1: 'Cages' holds a rule"},
      {form(R"({{"id": 1, "solution": "{1}"}})") + "\n", form(R"({{"puzzle": "{0}"}})"),
       "1: this record has a solution but"},
      {form(R"({{"grid": "{0}", "more": {{"id": x)") + "\n", form(R"({{"grid": "{0}"}})"),
       "1: the JSON is broken"},
      {"{\"grid\": [[5, 3, 0],\n", form(R"({{"grid": "{0}"}})"), "1: the JSON is broken"},
      {"[null,\n", form("\"{0}\"]"), "1: this entry is no puzzle"},
      {"<a><game data=\"\"/>\n", form("<game data=\"{0}\"/></a>"), "1: the puzzle is empty"},
      {std::string(100'000, '1') + "\n", good, "1: the line is longer"},
      {"{\"puzzle\": \"53..7\n", form("{{\"puzzle\": \"{0}\"}}\n"), "1: the JSON is broken"},
      {form("tion\": \"{1}\"}}\n"), form("{{\"puzzle\": \"{0}\"}}\n"), "1: this line is not JSON"},
      {"5,3,0,0,7,0,0,0,0\nNext\n", rows(",", "0"), "1: 1 row of 9 cells"},
      {"{\"id\": 1,\n", form("{{\"puzzle\": \"{0}\"}}\n"), "1: the JSON is broken"},
      {rows(",", "").substr(rows(",", "").find('\n') + 1) + "Next\n", rows(",", ""),
       "1: cannot tell which empty rows"}};
  for (const Case& c : cases) {
    const Records records = read(c.damaged + c.then);
    CAPTURE(c.damaged);
    REQUIRE(records.size() == 2);
    CHECK(records[0].substr(0, c.cause.size()) == c.cause);
    CHECK(records[1] == kSparse);
  }
  CHECK(read(rows() + rows().substr(10))[0].starts_with("1: 17 rows"));
}

TEST_CASE("what the file leaves open is said, with the option that settles it") {
  const std::string no_zero_or_g = "123456789ABCDEF" + std::string(241, '.');
  CHECK(read(no_zero_or_g)[0].find("--symbols") != std::string::npos);
  ReadOptions options;
  options.symbols = "0123456789ABCDEF";
  CHECK(read(no_zero_or_g, options) == Records{no_zero_or_g});

  const std::string sixteen_lines = replaced(std::string(16, '#'), "#", "1...............\n");
  CHECK(read(sixteen_lines)[0].find("--input-format") != std::string::npos);
  options = {};
  options.format = InputFormat::line;
  CHECK(read(sixteen_lines, options).size() == 16);

  const std::string word = replaced(replaced(replaced(kSparse, "1", "W"), "2", "O"), "3", "R");
  CHECK(read(word)[0].ends_with("--symbols 456789ORW"));
  CHECK(read("1....."
             "..1..." +
             std::string(24, '.'))[0]
            .ends_with("--box 3x2"));
  CHECK(read("12345" + std::string(20, '.'))[0].find("--rules latin") != std::string::npos);
  options = {};
  options.column = "Second";
  CHECK(read(std::string("first,second\n") + kPuzzle + form(",{0}\n"), options) == Records{kSparse});
  options.column = "2";
  CHECK(read(kPuzzle + form(",{0}\n"), options) == Records{kSparse});
}

TEST_CASE("a grid that fits two alphabets takes that of the last clear grid") {
  const std::string unclear = "123456789ABCDEF" + std::string(241, '.');
  for (const char* const first : {"0", "G"}) {
    const std::string clear = first + unclear.substr(1);
    CHECK(read(fmt::format("{}\n{}\n", clear, unclear)) == Records{clear, unclear});
  }
}

TEST_CASE("cages bear on their record, however deep they lie and whatever came before it") {
  const std::string start = form(R"({{"puzzle": "{0}", )");
  for (const std::string key : {"cages", "more"}) {
    CHECK(read(fmt::format("{0}\"cages\": 0}}\n{0}\"{1}\": {{\"cages\": \"a\"}}}}\n", start, key)) ==
          Records{kSparse, "2: '" + key + "' holds a rule that is not read, so the grid is not judged"});
  }
}

TEST_CASE("a column or a key may be named in any script") {
  const std::string other = kPuzzle;
  CHECK(read("题_旧,题_新\n" + other + form(",{0}\n"), {.column = "题_新"}) == Records{kSparse});
  CHECK(read("ДО,ПОСЛЕ\n" + other + form(",{0}\n"), {.column = "после"}) == Records{kSparse});
  CHECK(read(R"({"\u65e7": ")" + other + form(R"(", "\u65b0": "{0}"}})"), {.column = "新"}) ==
        Records{kSparse});
}

TEST_CASE("options that name every item are no grid, if the items are few") {
  CHECK_THROWS_WITH(read("x y z\nx y z\nz y x\n"), doctest::Contains("an exact-cover problem"));
}

TEST_CASE("pencilmarks become the starting candidates") {
  const std::string marks = "12.......2........" + replaced(std::string(79, '#'), "#", "123456789");
  CHECK(read(marks)[0].starts_with("1: in the pencilmarks of r1c2, place 1"));
  const std::string right = replaced(marks, "2........1", ".2.......1");
  CHECK(read(right) == Records{right});
}

TEST_CASE("an array for each cell is one record, and nine grids are nine") {
  // `entry(given, digit)` is what a cell's array has for a digit, with its comma.
  const auto cube = [](const auto& entry) {
    std::string text = "[[";
    for (int cell = 0; cell < 81; ++cell) {
      text += '[';
      for (char digit = '1'; digit <= '9'; ++digit) text += entry(kSparse[cell], digit);
      text += cell % 9 == 8 && cell != 80 ? "]],[" : "],";
    }
    return replaced(text + "]]", ",]", "]");
  };
  const auto marks = [](const std::string& absent) {
    return [=](char given, char digit) {
      return given == '.' || given == digit ? std::string{digit, ','} : absent;
    };
  };
  const std::string places = replaced(replaced(replaced(cube(marks(".")), ",", ""), "[", ""), "]", "");
  for (const std::string& text : {cube(marks("")), cube(marks("0,"))}) {
    CHECK(read(text) == Records{places});
    CHECK(read("{\"grid\": " + text + "}") == Records{places});
  }
  const Records one_hot = read(cube([](char given, char digit) { return given == digit ? "1," : "0,"; }));
  REQUIRE(one_hot.size() == 1);
  CHECK(one_hot[0].starts_with("1: a one-hot array"));
  CHECK(read(replaced("[#,#,#,#,#,#,#,#,#]", "#", json_rows("0"))) == Records(9, kSparse));
}

TEST_CASE("candidates give the same marks as lists, in places, and struck from a line of HoDoKu") {
  std::string places;
  std::string nine_lines;
  std::string lists;
  std::string framed = ".------.------.\n| ";
  for (int cell = 0; cell < 81; ++cell) {
    std::string marks = cell == 2 ? "1.3.56789" : "123456789";
    if (kSparse[cell] != '.') std::ranges::replace_if(marks, [&](char c) { return c != kSparse[cell]; }, '.');
    places += marks;
    nine_lines += marks + (cell % 9 == 8 ? "\n" : "");
    lists += replaced(marks, ".", "") + " ";
    framed += fmt::format("{:10}", replaced(marks, ".", "")) + (cell % 3 == 2 ? "| " : "");
    if (cell % 9 == 8) framed += cell % 27 == 26 ? "\n:---+---:\n| " : "\n| ";
  }
  for (const std::string& text :
       {nine_lines, lists, framed, replaced(framed, "|", ""), R"({"grid": ")" + lists + "\"}",
        replaced(lists, " ", ","), form(":0000:x:{0}:213 413:713:")}) {
    CAPTURE(text);
    CHECK(read(text + "\n" + text) == Records(2, places));
  }
  CHECK(read(form("{0}\n") + nine_lines) == Records{kSparse, places});
  const std::string diagonal =
      "1.........2.........3.........4.........5.........6.........7.........8.........9";
  CHECK(read(diagonal) == Records{diagonal});
}

TEST_CASE("a grid of a kind that is not read gets one message") {
  const auto square = [](int size, const auto& cell_at) {
    std::string text;
    for (int cell = 0; cell < size * size; ++cell)
      text += std::to_string(cell_at(cell / size, cell % size)) + (cell % size == size - 1 ? "\n" : " ");
    return text;
  };
  const std::string map =
      square(9, [](int row, int column) { return 1 + ((row + (column == 0 ? 1 : 0)) % 9); });
  const std::string flat_map = replaced(replaced(map, " ", ""), "\n", "");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {square(49, [](int row, int column) { return 1 + ((row + column) % 49); }), "36x36"},
      {square(21, [](int row, int column) { return row == 0 ? 1 + (column % 9) : 0; }), "samurai"},
      {rows(" ") + "\nRegions\n" + map, "--regions"},
      {form("{0},") + flat_map, "--regions"},
      {form(R"({{"puzzle": "{0}", "areas": ")") + flat_map + "\"}", "--regions"},
      {R"({"problem": "9 9\n)" + replaced(rows(" ") + map, "\n", "\\n") + "\"}", "--regions"}};
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    const Records records = read(text);
    REQUIRE(records.size() == 1);
    CHECK(records[0].find(cause) != std::string::npos);
  }
  ReadOptions options;
  options.shape = Shape::jigsaw(std::vector<int>(flat_map.begin(), flat_map.end()));
  CHECK(read(rows(" ") + map, options) == Records{kSparse});
  const std::string jigsaw = form(R"({{"puzzle": "{0}", "map": ")") + flat_map + "\"}";
  CHECK(read(fmt::format(R"({{"map": "{}", "puzzles": [{}, )", flat_map, jigsaw),
             {.regions_column = "map"})[0] == kSparse);
}

TEST_CASE("titles, counts and other sizes may stand among one-line records") {
  const std::string small = "1.3..4....4....2";
  CHECK(read(form("2\n{0}\n{0}\n1\n{0}\nHard ones, 2026-01-02\n{0}\n")) == Records(4, kSparse));
  CHECK(read(form("name,puzzle\nx,{0}\ny,\nz,{0}\n")) ==
        Records{kSparse, "3: this row has no puzzle", kSparse});
  CHECK(read(form("1\n{2}\n2\n{2}\n3\n{2}\n")) == Records(3, kSparse));
  CHECK(read(form("{0}\n") + small + form("\n{0}\n") + rows()) == Records{kSparse, small, kSparse, kSparse});
}

TEST_CASE("a row that is cut after its date keeps its place") {
  CHECK(read(form("day,puzzle\n2026-03-01\n2026-03-02,{0}\n2026-03-03\n2026-03-04,{0}\n")).size() == 4);
}

TEST_CASE("below a table's header, a line is a row whatever it begins with") {
  const std::string lost = ": this row has no puzzle";
  CHECK(read(form("id,puzzle\n# 1,{0}\n% 2,{0}\n//3,{0}\n[4,{0}\n{{\"a\":5,{0}\n<b>,{0}\n")) ==
        Records(6, kSparse));
  CHECK(read(form("tags\tpuzzle\n[1, 2]\t{0}\n")) == Records{kSparse});
  CHECK(read(form("Name,Rätsel\nA,\nB,{0}\n")) == Records{"2" + lost, kSparse});
  CHECK(read(form("# 1,{0}\n# 2,{0}\n")) == Records(2, kSparse));
  CHECK(read(form("id,puzzle\n1,{0}\nThe hard ones\nid,puzzle\n\n2,{0}\n# 3\n# the end\n")) ==
        Records{kSparse, "3" + lost, kSparse, "7" + lost});
  CHECK(read(form("\"my\nid\",puzzle,note\n1,{0},\"a\n[\n# b\n{0}\"\n2,{0},\n")) == Records(2, kSparse));
  CHECK(read(form("puzzle,guess\n,{1}\n{0},{1}\n,{0}\n")) == Records{"2" + lost, kSparse, "4" + lost});
  CHECK(read(form("{0}\n{{\"puzzle\": \"{0}\", \"cages\": [1]}}\n"))[1].starts_with("2: this line is JSON"));
}

TEST_CASE("a syntax error ends one value of JSON, or one line of JSON Lines") {
  const std::string record = form(R"({{"puzzle": "{0}"}})");
  CHECK(read(fmt::format("{{\"puzzles\":\n[\n{0},\n{0}\n]}}\n", record)) == Records(2, kSparse));
  CHECK(read(fmt::format("[\n{0},\n{{\"puzzle\": ]\n{0}\n]\n", record)) ==
        Records{kSparse, "3: the JSON is broken or cut short here; the rest of the file is not read"});
  const std::string broken = ": the JSON is broken or cut short here";
  CHECK(read(fmt::format("{0}\n{{\"a\": [\n{{\"b\n{0}\n", record)) ==
        Records{kSparse, "2" + broken, "3" + broken, kSparse});
  CHECK(read(fmt::format("{0} // a\n/* not this:\n{0}\n*/\n", record)) == Records{kSparse});
  CHECK(read(record + form("\n{{\"puzzle\": \"{0}\", \"rating\": NaN}}\n")) == Records(2, kSparse));
  CHECK(read(form("[{{'puzzle': '{0}', 'day': date(2026, 1, 2),\n  'id': np.int64(7)}}]")) ==
        Records{kSparse});
  CHECK(read("[[0 0 0 ... 0 0 0]\n ...\n [0 0 0 ... 0 0 0]]\n")[0].starts_with("1" + broken));
}

TEST_CASE("a key that holds a rule is refused by name, and a label is passed over") {
  const auto beside = [](const std::string& member, const ReadOptions& options = {}) {
    return read(form(R"({{"puzzle": "{0}", )") + member + '}', options);
  };
  for (const std::string& value :
       Records{R"([["r1c1", "r1c2"]])", R"("R1C1-R2C2")", R"([{"lines": [["R9C9"]]}])",
               "[[[0, 0], [0, 1]], [[4, 4], [5, 5]]]",
               "[[0, 1, 2, 3], [9, 10, 11, 12], [20, 21, 22, 23], [70, 71, 72, 73]]", "[3, 40]",
               R"(["A1", "B2"])", R"([{"row": 1, "col": 2}])", R"([{"cells": [7], "sum": 3}])",
               R"({"r1c1": "odd"})", replaced("[#,#,#,#,#,#,#,#,#]", "#", "[0,1,0,1,1,0,0,0,1]")}) {
    CAPTURE(value);
    CHECK(beside("\"zigzag\": " + value) ==
          Records{"1: 'zigzag' holds a rule that is not read, so the grid is not judged"});
    CHECK(beside("\"zigzag\": " + value, {.column = "puzzle"}) == Records{kSparse});
  }
  for (const std::string& member :
       Records{R"("antiknight": true)", R"("boxes": false)", R"("variant": "killer")",
               R"("kind": ["http://ipuz.org/sudoku/latinsquare#1"])"})
    CHECK(
        beside(member)[0].starts_with("1: '" + member.substr(1, member.find('"', 1) - 1) + "' holds a rule"));
  CHECK(beside(R"("diagonal": true)", {.rules = {Rule::diagonal}}) == Records{kSparse});
  CHECK(beside(R"("id": "r1c1", "title": "Killer", "ratings": [3, 4, 5], "box_size": [3, 3], "tags": ["A1"],
                  "meta": {"date": [2026, 1, 2], "cells": 81}, "hint": "r1c3 and r2c2", "antiking": false, "arrows": [],
                  "kind": ["http://ipuz.org/sudoku#1"], "boxes": true)") == Records{kSparse});
  CHECK(read(form(R"({{"clues": [25, 26], "puzzle": ["{0}", "{0}"]}})")) == Records(2, kSparse));
  const std::string noted = form(R"({{"puzzle": "{0}", "x": "NOTE"}})") + '\n';
  CHECK(read(noted + noted + replaced(noted, "NOTE", "r1c1 r1c2")).back().starts_with("3: 'x' holds a rule"));
  const Records no_grid = read(R"([{"sum": 3, "at": [[1, 1], [1, 2]]}, {"sum": 4, "at": [[2, 1], [2, 2]]}])");
  CHECK(no_grid == Records{"1: this is no known form of puzzle: it has 'at', but no grid"});
}

TEST_CASE("bytes that are not UTF-8 get a message where they matter") {
  CHECK(read(form("by,puzzle\nZo\xEB,{0}\n")) == Records{kSparse});
  for (const std::string& text :
       {form("{0}\n") + replaced(kSparse, ".", "\xB7"), form("{{\"by\": \"Zo\xEB\", \"puzzle\": \"{0}\"}}")})
    CHECK(read(text).back().find("not UTF-8") != std::string::npos);
  CHECK(read(form("n,R\xE4tsel\n1,{0}\n"), {.column = "Rätsel"})[0].find("not UTF-8") != std::string::npos);
  CHECK_THROWS_WITH(read("\x89PNG\r\n"), doctest::Contains("not UTF-8"));
  CHECK_THROWS_WITH(read(utf16(kSparse).substr(2)), doctest::Contains("not text"));
}

TEST_CASE("titles may be as long as the rows of their grids") {
  std::string text;
  for (int number = 1000; number < 1005; ++number) text += fmt::format("Grid {}\n{}", number, rows("", "0"));
  CHECK(read(text) == Records(5, kSparse));
}

TEST_CASE("writing and then reading gives the same grid, in every format, size and alphabet") {
  const std::string all = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  Random random(1);
  for (int size = Shape::kMinSize; size <= Shape::kMaxSize; ++size) {
    ReadOptions options;
    const bool prime = size % 2 != 0 && size % 3 != 0 && size != 25 && size != 35;
    if (prime) options.latin = true;
    const Shape shape = options.shape_of(size);
    std::vector<io::Notation> notations = {io::usual_notation(size)};
    if (size > 9) notations.push_back({""});
    if (size > 10)
      notations.push_back({all.substr(0, size)});  // Spaced out, 0 to 9 are numbers with 0 for a blank.
    if (size == 16) notations.insert(notations.end(), {{"ABCDEFGHIJKLMNOP"}, {"abcdefghijklmnop"}});
    for (const io::Notation& notation : notations) {
      for (const unsigned percent : {35U, 70U, 100U}) {
        std::vector<Value> values(shape.cell_count());
        for (int cell = 0; cell < shape.cell_count(); ++cell) {
          values[cell] =
              cell < size || random.below(100) < percent ? 1 + (((cell / size) + cell) % size) : kBlank;
        }
        Records texts(3);
        io::write_line(texts[0], values, notation);
        io::write_framed(texts[1], shape, values, notation);
        io::write_board(texts[2], shape, values, notation);
        for (const std::string& text : texts) {
          CAPTURE(text);
          CHECK(read(text + "\n" + text, options) == Records(2, texts[0]));
        }
      }
    }
  }
}

TEST_CASE("faults in Knuth's format are named with their line") {
  const auto fault_of = [](const std::string& text) -> std::string {
    io::Input input = io::Input::from_text("f", text);
    try {
      const CoverFile file = io::read_cover(input);
      return file.warnings.empty() ? "" : file.warnings[0];
    } catch (const InputError& error) {
      return error.what();
    }
  };
  CHECK(fault_of("| note\n\n0:2|a_long_name b | x\r\na_long_name x:deep-red\n b\tx:blue\nb\nb\n").empty());
  CHECK(fault_of("a\nb\n") == "f:2: unknown item 'b'");
  CHECK(fault_of("a a\n") == "f:1: item 'a' is named twice");
  CHECK(fault_of("a\na a\n") == "f:2: item 'a' is repeated in this option");
  CHECK(fault_of("a\na:1\n") == "f:2: primary item 'a' cannot have a colour");
  CHECK(fault_of("3:2|a\n") == "f:1: the lower bound of '3:2|a' exceeds the upper");
  CHECK(fault_of("a | 2|x\n") == "f:1: secondary item '2|x' cannot have bounds");
  CHECK(fault_of("a | x\nx\na\n") == "f:2: this option has no primary item, and is dropped");
  CHECK(fault_of("a b\na\n") == "f:1: primary item 'b' is in no option, so there is no solution");
}

}  // namespace
}  // namespace quadrille::tests
