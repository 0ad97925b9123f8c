// Cover problems as people hold them give the problem, or a message that names the cause.

#include "quadrille/files.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

using Costs = std::vector<std::int64_t>;

std::string refusal_of(const std::string& text, const CoverReadOptions& options = {}) try {
  parse_cover(text, options);
  return "";
} catch (const InputError& error) {
  return error.what();
}

TEST_CASE("costs are exact, in the fewest decimals that suffice") {
  const CoverFile file = parse_cover("| Two\n//   lines\n\na b | x\na |1.50 |2\nx |7\nb\na b |-2.5e-1\n");
  CHECK(file.costs == Costs{350, 0, -25});
  CHECK(file.cost_decimals == 2);
  CHECK(file.comment == "Two\nlines");
  CHECK(file.problem.count().solutions == 2);
  CHECK(parse_cover("a\na\n").costs.empty());
  CHECK(parse_cover("a\na\na |0.5 |+.5\n").costs == Costs{0, 1});
  CHECK(parse_cover("a\na |1 |0.5\n").costs == Costs{15});
  CHECK(parse_cover("a\na |4611686018427387904\n").costs == Costs{std::int64_t{1} << 62U});
  for (const std::string cost : {"", "x", "1.2.3", "--1", "1e", "1,5"})
    check_shows(refusal_of("a\na\na |" + cost), {":3: the cost", "is no number"});
  check_shows(refusal_of("a\na |0.1234567"), {":2:", "six decimals"});
  for (const std::string second : {"-4e18", "0.5", "1e30"})
    check_shows(refusal_of("a\na |4e18\na |" + second), {":3: the costs are too large"});
  check_refused(sh("quadrille solve", "a b c\na |3\nb c |4\n"), "quadrille cover");
}

TEST_CASE("OR-Library's lines may break anywhere") {
  const CoverReadOptions orlib{CoverFormat::orlib};
  const CoverFile file = parse_cover(" 3 3 10\n2 1\n3 20 1 2 5\n\n3 3 2 1\n", orlib);
  CHECK(file.costs == Costs{10, 20, 5});
  CHECK(file.text_of(0) == "1 3 |10\n");
  CHECK(file.problem.count().solutions == 2);
  check_shows(refusal_of("2 2\n1 1 1\n", orlib), {"2 columns were promised, and 1 found"});
  check_shows(refusal_of("2 1\n1 2 1\n", orlib), {"ends where a row should be"});
  check_shows(refusal_of("2 1\n1 1 3\n", orlib), {":2: a row must be from 1 to 2, not '3'"});
  check_shows(refusal_of("2 1\n1 2 1 1\n", orlib), {":2: item '1' is repeated"});
  check_shows(refusal_of("2 1\n1 1 1\n1 1 2\n", orlib), {":3: the file goes on"});
  CHECK(sh("quadrille cover --input-format orlib", "2 1 7 2 1 2") == Outcome{"1 2 |7\n\n"});
}

/// The items of each option by their numbers, as in "0 1,2".
std::string options_of(const std::string& text, const CoverReadOptions& options = {}) {
  const CoverFile file = parse_cover(text, options);
  std::string listed;
  for (Option option = 0; option < file.problem.option_count(); ++option) {
    for (const Use use : file.problem.uses_of(option)) listed += std::to_string(use.item) + ' ';
    listed.back() = ',';
  }
  return listed + std::to_string(file.problem.items().size()) + " items";
}

constexpr auto kThreeOptions = "0 1,2,0 2,3 items";
const CoverReadOptions kMatrixFormat{CoverFormat::matrix};
const CoverReadOptions kListsFormat{CoverFormat::lists};

TEST_CASE("a matrix is the same however it was saved or printed") {
  for (const char* const text :
       {"110\n001\n101\n", "3 3\n1 1 0\n0 0 1\n1 0 1\n", "My tiles\n\n1 1 0\n0 0 1\n1 0 1\n",
        "# a b c\n1.0e+00 1.0e+00 0.0e+00\n0. 0. 1.\n1 0 1\n", "1,1,\n,,1\n1,,1\n", "1\t1\t\n\t\t1\n1\t\t1\n",
        "1,1,0,\n0,0,1,\n1,0,1\n", "1, 1, 0,\n0, 0, 1,\n1, 0, 1,\n", "{1,1,0},\n{0,0,1},\n{1,0,1}\n",
        "sep=;\nWeek 1;;\n;;\nmon day;\"t;ue\";水\nTRUE;true;False\n;;\n0;;1\n1;0;1\n",
        ",,,,\n,a,b,c,\n,1,1,,\n,,,1,\n,1,,1,\n", "0,1,2\n1,1,0\n0,0,1\n1,0,1\n",
        "[1 1 0;\n 0 0 1;\n 1 0 1]\n", "[1 1 0]\n[0 0 1]\n[1 0 1]\n",
        "[[1 1\n  0]\n [0 0\n  1]\n [1 0\n  1]]\n", "[[1, 1, 0], [0, 0, 1],\n [1, 0, 1]]\n",
        "[\n [\n1,\n1,\n0\n],\n[\n0,\n0,\n1\n],\n[\n1,\n0,\n1\n]\n]\n",
        "array([[ True,  True, False],\n       [False, False,  True],\n       [ True, False,  True]])\n"}) {
    CAPTURE(text);
    CHECK(options_of(text) == kThreeOptions);
    CHECK(options_of(text, kMatrixFormat) == kThreeOptions);
  }
  CHECK(options_of("m = [[1, 1, 0], [0, 0, 1], [1, 0, 1]]", kMatrixFormat) == kThreeOptions);
}

TEST_CASE("a table's columns may hold names, costs and lists of items") {
  const std::vector<std::pair<std::string, CoverReadOptions>> cases = {
      {"Rota\nShift,Cost,a,b,c\n\"x, y\",1.5,1,1,0\nz,2,0,0,1\nw,-3,1,0,1\n",
       {.name_column = "shift", .cost_column = "cost"}},
      {";0;1;2;price\nx, y;1;1;;1,5\nz;;;1;2\nw;1;;1;-3\n", {.name_column = "1", .cost_column = "5"}},
      {"1.5\tx, y\t1\t1\t0\n2\tz\t0\t0\t1\n-3\tw\t1\t0\t1\n", {.name_column = "2", .cost_column = "1"}},
      {"名,note,项,cost\n\"x, y\",\"two\nlines\",p q,1.5\nz,,r,2\nw,,\"['p', 'r']\",-3\n",
       {.name_column = "名", .items_column = "项", .cost_column = "cost"}},
      {"who;what;fee\nx, y;p, q;1.5\nz;r;2\nw;p r;-3\n",
       {.name_column = "1", .items_column = "2", .cost_column = "3"}}};
  for (const auto& [text, options] : cases) {
    CAPTURE(text);
    CHECK(options_of(text, options) == kThreeOptions);
    CHECK(parse_cover(text, options).costs == Costs{15, 20, -30});
    CHECK(parse_cover(text, options).option_text == "x, y\nz\nw\n");
  }
  CHECK(options_of(",0,1\n0,1,0\n1,0,1\n", {.name_column = "1"}) == "0,1,2 items");
  CHECK(sh("quadrille cover --name-column 1 --items-column days", "who,days\nAda,mon tue\nBo,tue\n") ==
        Outcome{"Ada\n\n"});
  check_refused(sh("quadrille cover --input-format orlib --name-column 1", "1 1 1 1 1"), "go with a matrix");
}

TEST_CASE("a mark that could be for the thousands is not taken for a decimal one") {
  const CoverReadOptions options = {.cost_column = "pay"};
  check_shows(refusal_of("pay;a\n1,250;1\n", options), {"'1,250'"});
  check_shows(refusal_of("pay;a\n1.250;1\n980,5;1\n", options), {"'1.250'", "thousands"});
  CHECK(parse_cover("pay;a\n1.125;1\n0.125;1\n", options).costs == Costs{1125, 125});
  CHECK(parse_cover("pay;a\n1.1250;1\n", options).costs == Costs{1125});
  CHECK(parse_cover("pay,a\n1.125,1\n", options).costs == Costs{1125});
  for (const char* const text :
       {"pay,a\n950,1\n1.200,1\n", "pay\ta\n950\t1\n1.200\t1\n", "pay a\n950 1\n1.200 1\n"})
    check_shows(refusal_of(text, options), {":3: the cost '1.200' could mean two things"});
}

TEST_CASE("lists may be JSON, JSON Lines or Python's") {
  for (const char* const text :
       {"[[7, 8], [9], [7, 9]]", "[7, 8]\n[9]\n[7, 9]\n", R"([["\u00e9", "b c"], ["d"], /* x */ ["é", "d"]])",
        "[[(0, 0), (0, 1)], ['a'], [(0,0), 'a']]", "[[At(0, 1), At(0, 2)], [np.int64(0)], [At(0, 1), 0]]",
        R"({"A": [1, 2], "B": [3], "C": [1, 3]})"}) {
    CAPTURE(text);
    CHECK(options_of(text, kListsFormat) == kThreeOptions);
  }
  std::string many = "[";
  for (int option = 0; option < 200'000; ++option) many += "[1, 2],\n";
  CHECK(parse_cover(many + "[3]]", kListsFormat).problem.option_count() == 200'001);
}

TEST_CASE("a file that was not understood yields no count in silence") {
  for (const char* const text : {"[[1, 0], [0, 1]]", "[[0, 1], [2]]\n", "[[0, 1],\n [2]]\n", "{{1,0},{0,1}}",
                                 "2 2\n5 1 1\n7 1 2\n", "id,items\nx,a b\ny,c\n"}) {
    CAPTURE(text);
    check_shows(refusal_of(text), {"--input-format"});
  }
  for (const char* const text :
       {",0,1\n0,1,0\n1,0,1\n", ",a,b\nx,1,0\ny,0,1\n", "n,a,b\nx,1,\ny,1,1\n", "n,a,b\nx,1,0\ny,0,1\n"}) {
    CAPTURE(text);
    check_shows(refusal_of(text), {"--name-column"});
  }
  check_shows(refusal_of("3 3\n1 0 0\n0 1 1\n"), {"3 rows were promised, and 2 found"});
  check_shows(refusal_of("1 0 x 0\n0 1 1 0\n0 0 0 1\n"), {":1: a row of a matrix", "not 'x'"});
  check_shows(refusal_of("a,b,c\n1,0,0\n1,01,0\n"), {":3: a row of a matrix", "not '01'"});
  for (const char* const text :
       {"a,b,c\nNaN,1,0\n0,1,1\n", "a,b,c\n?,,\n,1,1\n", "Title\n1,2,0\n0,1,1\n", "Title\n10x1\n0110\n"})
    check_shows(refusal_of(text), {":2: a row of a matrix"});
  check_shows(refusal_of("1,0,0\n0,1\n0,0,1\n"), {":2: this row has 2 fields"});
  check_shows(refusal_of("[1 0; 0 1]", kMatrixFormat), {"several rows"});
  check_shows(refusal_of("[[1, 0], [0, 1]", kMatrixFormat), {"cut short"});
  check_shows(refusal_of(R"({"options": [[1], [2]]})", kListsFormat), {"arrays within one array"});
  check_shows(refusal_of("a b\nc\n", kListsFormat), {"--items-column"});
  check_shows(refusal_of("n;i\nx;a,b\ny;c\n", {.items_column = "i"}), {"parted by spaces"});
  check_shows(refusal_of("n,a\nx,1\n", {.name_column = "n", .cost_column = "fee"}), {"no column 'fee'"});
  check_refused(sh("quadrille cover --count", "111\n111\n111\n"), "--input-format matrix or knuth");
  CHECK(sh("quadrille cover --count --input-format matrix", "111\n111\n111\n") == Outcome{"3\texact\n"});
}

CoverReadOptions named_lists() { return {.name_column = "job", .items_column = "parts"}; }
CoverReadOptions numbered_matrix() { return {.name_column = "1", .cost_column = "2"}; }
CoverReadOptions numbered_lists() { return {.name_column = "1", .items_column = "2", .cost_column = "3"}; }

TEST_CASE("a row may not go on past its header") {
  check_shows(refusal_of("job,parts\nu,p\nv,q,r\n", named_lists()),
              {":3: this row has 3 fields", "the others have 2"});
  check_shows(refusal_of("job,parts,fee\nu,p,2,400\nv,p,70\n", numbered_lists()),
              {":2: this row has 4 fields"});
  check_shows(refusal_of("job,parts,fee,\nu,p,2,400,\nv,p,70,\n", numbered_lists()),
              {":2: this row has 5 fields"});
  check_shows(refusal_of("job,fee,p\nu,2,400,1\nv,70,1\n", {.name_column = "job", .cost_column = "fee"}),
              {":2: this row has 4 fields"});
  check_shows(refusal_of("job,fee,p,q\nu,7,1,\nv,3,1,1,\nw,5,,1\n", numbered_matrix()),
              {":3: this row has 5 fields"});
  CHECK(options_of("job,fee,p,q,r\nu,7,1,1,,\nv,3,,,1,\nw,5,1,,1,\n", numbered_matrix()) == kThreeOptions);
  CHECK(options_of("job,parts\nu,p q,,\nv,r\nw,p r,\n", named_lists()) == kThreeOptions);
  CHECK(options_of("job,parts,\nu,p q,a note\nv,r,\nw,p r,\n", named_lists()) == kThreeOptions);
}

TEST_CASE("a faulty first row is not taken for a header or a title") {
  for (const std::string row : {"u,3,y,", "u,3,y,n", "u,,1,"})
    check_shows(refusal_of("job,fee,p,q\n" + row + "\nv,4,1,\nw,5,,1\n", numbered_matrix()), {":2:"});
  check_shows(refusal_of("u,3,y,\nv,4,1,\nw,5,,1\n", numbered_matrix()), {":1:", "'y'"});
  check_shows(refusal_of("job,parts,fee\nu,p,\nv,p,4\n", numbered_lists()), {":2: the cost"});
  check_shows(refusal_of("job,parts,fee\nu,p,free\nv,p,4\n", numbered_lists()), {":2: the cost 'free'"});
  check_shows(refusal_of("u,p,\nv,p,4\n", numbered_lists()), {":1: the cost"});
  check_shows(refusal_of("u,,1,0\nv,4,1,1\n", numbered_matrix()), {":1: the cost"});
  check_shows(refusal_of("job,parts\nu,p\n", {.items_column = "2"}),
              {":1: 'parts' could be a heading or an option"});
  CHECK(options_of("# by Ada\nitems\np q\nr\np r\n", {.items_column = "1"}) == kThreeOptions);
  CHECK(options_of("Week,12,,\njob,fee,p,q\nv,4,1,\nw,5,,1\n", numbered_matrix()) == "0,1,2 items");
}

TEST_CASE("items that are joined by a mark are refused at their line, if they may be several") {
  for (const char* const rows : {"u,\"p,q\"\nv,p q\n", "u,p;q\nv,p r\n", "u,p;q\nv,p\n"})
    check_shows(refusal_of(std::string("job,parts\n") + rows, named_lists()),
                {":2: 'p", "one item or several"});
  CHECK(options_of("job;parts\nu;1 0,1 0,2\n", named_lists()) == "0 1 2,3 items");
}

TEST_CASE("a cell may hold a list, a set or a tuple as pandas saves it") {
  const auto items_in = [](const std::string& cell) {
    const CoverFile file = parse_cover("job\tparts\nu\t" + cell + '\n', named_lists());
    std::string names;
    for (const ItemRule& rule : file.problem.items()) names += rule.name + '|';
    return names;
  };
  for (const char* const cell :
       {"['a b', 'c']", "{'a b', 'c'}", "('a b', 'c')", "['a b' 'c']", R"(["a b","c"])",
        "frozenset({'a b', 'c'})", R"(['a\xa0b', np.str_('c')])", "['a\u00A0b', 'c']"})
    CHECK(items_in(cell) == "a b|c|");
  CHECK(items_in(R"(["O'Neil", 'a, b', '#1', '[x]'])") == "O'Neil|a, b|#1|[x]|");
  CHECK(items_in("[(0, 1), (np.int64(1), 0), ('a', (2,))]") == "(0,1)|(1,0)|(a,(2))|");
  CHECK(items_in("(7,)") == "7|");
  CHECK(items_in("(0,1) (1,0)") == "(0,1)|(1,0)|");
  CHECK(items_in("a\u00A0b") == "a|b|");
  CHECK(options_of("p\u00A0q r\np q\nr\np\u00A0r\n") == kThreeOptions);
  for (const std::string cell : {"['a', 'b'", "['a'] b", "[a b, c]", "(0, 1) (1, 0)", "{'a': 1}"})
    check_shows(refusal_of("job\tparts\nu\t" + cell + '\n', named_lists()), {":2:", "is no list"});
}

TEST_CASE("a line that has a row's shape is an option, whatever it begins with") {
  CHECK(parse_cover("| job,parts\njob,parts\n|u,p\n| a remark\n\"v // w\",q\n# 1,p\n", named_lists())
            .option_text == "|u\nv // w\n# 1\n");
  CHECK(parse_cover("|u,3,1,0\nv // w,4,0,1\n# 5,5,1,1\n", numbered_matrix()).option_text ==
        "|u\nv // w\n# 5\n");
  check_shows(refusal_of("job,parts\nu,p\n# 2\n", named_lists()), {":3: this row has 1 field"});
}

TEST_CASE("a quoted line break is part of its cell, in the header and in the last row") {
  CHECK(parse_cover("job,parts\n\"u\n\nv\",p\n", named_lists()).option_text == "u  v\n");
  CHECK(options_of("job,fee,\"p\n1\",\"p\n2\",r\nu,1,1,1,\nv,2,,,1\nw,3,1,,1\n", numbered_matrix()) ==
        kThreeOptions);
  CHECK(options_of("job,parts,note\nu,p q,\nv,r,\nw,p r,\"one\n# two, three\"\n", named_lists()) ==
        kThreeOptions);
}

TEST_CASE("a message about a table speaks of the user's columns") {
  check_shows(refusal_of("job,fee,p,q\nu,3,1,\nv,4,,y\n", numbered_matrix()),
              {":3:", "'y' as in column 'q'", "--skip-columns"});
  check_shows(refusal_of("job,fee,p,q\nu,3,1\nv,4,,1\n", numbered_matrix()),
              {":2: this row has 3 fields, where the others have 4"});
  check_shows(refusal_of("job,fee,p,q\nAl early,30,1,\nAl late,40,,1\n"), {"--name-column", "--cost-column"});
  check_shows(refusal_of("[[1,4],\n[5]]"), {"; if these are lists of items, give --input-format lists"});
  check_shows(refusal_of("job;Geb\xFChr;p\nu;1;1\n", {.cost_column = "Gebühr"}), {":1: this is not UTF-8"});
  check_shows(refusal_of("job,parts\nZo\xEB,p\n", named_lists()), {":2: this is not UTF-8"});
}

TEST_CASE("what could be a comment or a part of the problem needs --input-format") {
  for (const char* const text :
       {"a b | //\na //\nb //\n", "a b //c\na b\n", "//a b\n//a\nb\n", "p | q\n|-2.5 p q:red\np |7\n"})
    check_shows(refusal_of(text), {"--input-format knuth"});
  CHECK(sh("quadrille cover --count --input-format knuth", "a b | //\na //\nb //\n") ==
        Outcome{"0\texact\n"});
  CHECK(options_of("// p q r\np q r // the items\np q // first\n|2 more p\n|3\n| 4 p\nr\np r\n") ==
        kThreeOptions);
  check_shows(refusal_of("job,parts\nu,p // q\n", named_lists()), {":2: '//' could be an item"});
}

TEST_CASE("Junttila and Kaski's format is read when it is named") {
  const CoverReadOptions ec{CoverFormat::ec};
  const std::string text = "c three options\np ec 3\ns 1 2\nc more\n\ns 3\ns 1 3\n";
  CHECK(options_of(text, ec) == kThreeOptions);
  CHECK(sh("quadrille cover --input-format ec", text) == Outcome{"1 2\n3\n\n"});
  check_shows(refusal_of(text), {"--input-format ec"});
  check_shows(refusal_of("p ec 2\ns 3\n", ec), {":2: an item must be from 1 to 2"});
  check_shows(refusal_of("s 1\n", ec), {":1:", "`p ec`"});
  check_shows(refusal_of("p ec 2\n1 2\n", ec), {":2:", "must begin with `s`"});
}

constexpr auto kRota =
    "job,fee,p,\"a, b\",q,Remarks\n\"Lee, A\",1.5,1,x,,\n=Bo,-2,,,1,late\nCy,3,1,,1,\nCy,4,,,1,\n";

Outcome ask_of_rota(const std::string& options) {
  return sh("quadrille cover --name-column job --cost-column fee --skip-columns '\"a, b\",6' " + options,
            kRota);
}

TEST_CASE("columns may be skipped, and solutions written as CSV in which names stay text") {
  const std::string header = "solution,option,name,cost\n";
  const std::string first = "1,1,\"Lee, A\",1.5\n1,2,\"'=Bo\",-2\n";
  CHECK(ask_of_rota("--cheapest --limit 2 --format csv") == Outcome{header + first + "2,3,Cy,3\n"});
  CHECK(ask_of_rota("--sample 1 --seed 1 --with 2 --format csv") == Outcome{header + first});
  CHECK(sh("quadrille cover --all --format csv", "a b\na b\n") == Outcome{header + "1,1,a b,\n"});
  check_refused(ask_of_rota("--skip-columns Notes"), "there is no column 'Notes'");
}

TEST_CASE("--with and --without take names, and refuse one that could mean two options") {
  CHECK(ask_of_rota("--count --with 'Lee, A'") == Outcome{"2\texact\n"});
  CHECK(ask_of_rota("--count --with '\"Lee, A\",=Bo'") == Outcome{"1\texact\n"});
  CHECK(ask_of_rota("--count --without Cy,2") == Outcome{"0\texact\n"});
  check_refused(ask_of_rota("--with Cy"), "options 3 and 4 are both named 'Cy'");
  check_refused(ask_of_rota("--with Di"), "not 'Di'");
  const std::string indexed = ",p,q\n0,1,0\n1,0,1\n2,1,1\n";
  const std::string ask = "quadrille cover --name-column 1 --with ";
  check_refused(sh(ask + "2", indexed), "write name:2 or number:2");
  CHECK(sh(ask + "name:2", indexed) == Outcome{"2\n\n"});
  CHECK(sh(ask + "number:2", indexed) == Outcome{"0\n1\n\n"});
}

TEST_CASE("--explain goes with --with") {
  check_shows(sh("quadrille cover --explain --with 1", "a b c\na b\nb c\na\n"),
              {.out = {"Only the options", " c\n"}, .status = 1});
  check_shows(sh("quadrille cover --explain --with 1,2", "0:1|a b\na\na\nb\n"),
              {.out = {"--with=1 --with=2"}, .status = 1});
}

}  // namespace
}  // namespace quadrille::tests
