// The command line's contract: records, formats, statuses and messages.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("solve gives a record and a status for every verdict") {
  const std::string solution = kSolution;
  CHECK(sh("quadrille solve $P") == Outcome{solution + "\tunique\n"});
  CHECK(sh("quadrille solve --first", kPuzzle) == Outcome{solution + "\tsolved\n"});
  CHECK(sh("quadrille solve --engine naive $E") == Outcome{"1234341221434321\tmultiple\n", "", 1});
  CHECK(sh("quadrille solve .11.............") ==
        Outcome{"-\tnone\n", "(argument):1: the givens clash: r1c2 and r1c3 are both 1, in row 1\n", 1});
  CHECK(sh("quadrille solve --engine dlx --max-nodes 3 $P") == Outcome{"-\tunknown\n", "", 3});
  CHECK(sh("printf '%s\\n' ${P}1 $P > f; quadrille solve f missing") ==
        Outcome{"-\tinvalid\n" + solution + "\tunique\n",
                "f:1: 82 cells, where a 9x9 grid has 81\nmissing: No such file or directory\n", 2});
  CHECK(sh("quadrille solve --all --limit 7 $E | sort -u | grep -c solved") == Outcome{"7\n"});
  CHECK(sh("quadrille solve --first --engine naive abcd............") ==
        Outcome{"abcdcdabbadcdcba\tsolved\n"});
  check_shows(sh("quadrille solve --engine slice $E"),
              {.out = {"-\tinvalid"}, .err = {"'dlx' take every shape"}, .status = 2});
}

TEST_CASE("formats have the fields that scripts rely on") {
  CHECK(
      sh("quadrille solve --engine naive --format json 1234341221.343.1") ==
      Outcome{
          R"({"line":1,"puzzle":"1234341221.343.1","verdict":"unique","solution":"1234341221434321","nodes":2,"guesses":0})"
          "\n"});
  check_shows(sh("quadrille solve --engine slice --format json $P"), {.out = {R"("nodes":null)"}});
  check_shows(sh("quadrille solve --format json $E"), {.out = {R"("differs":{"cell":"r)"}, .status = 1});
  CHECK(sh("quadrille count --format json $E") ==
        Outcome{R"({"line":1,"puzzle":"................","count":"288","kind":"exact"})"
                "\n"});
  CHECK(sh("quadrille count --format csv --limit 5 $E") ==
        Outcome{"line,puzzle,count,kind\n1,................,5,at-least\n"});
  check_shows(sh("quadrille count --candidates --format json $E"),
              {.out = {R"("candidates":[{"cell":"r1c1","value":"1","count":"72","kind":"exact"},)"}});
  CHECK(sh("quadrille count --estimate $E") == Outcome{"288\testimate\t288\t288\n"});
  check_shows(sh("quadrille count --estimate --probes 5 --size 6"),
              {.out = {"\tinf\n"}, .err = {"more --probes"}});
  check_shows(sh("quadrille count --estimate --probes 5 --format json --size 6"),
              {.out = {R"("high":"inf","reliable":false})"}});
  check_shows(sh("quadrille count --estimate --probes 5000 --format csv --size 6"),
              {.out = {"kind,low,high,reliable\n", ",true\n"}});
  for (const std::string& format : std::vector<std::string>{"line", "grid", "csv", "json", "board"}) {
    CHECK(sh("quadrille solve --format " + format + " $P | quadrille count") == Outcome{"1\texact\n"});
  }
}

TEST_CASE("threads do not change a byte") {
  for (const std::string& command : std::vector<std::string>{
           "solve --format json f", "count --limit 50 f", "canon --unique f", "rate $D/hard.txt",
           "generate --seed 3 --count 150 --grade medium", "cover --all $D/queens-8.dlx"}) {
    CHECK(sh("cat $D/*.txt | sed 's/[1-9]/./' > f; quadrille " + command + " --threads 1 > a; quadrille " +
             command + " --threads 3 > b; test -s a && cmp a b") == Outcome{""});
  }
}

TEST_CASE("bad input and usage get a message and status 2") {
  const std::vector<std::pair<std::string, std::string_view>> cases = {
      {"quadrille solve /dev/null", "no puzzle found"},
      {"quadrille solve /dev/zero", "not text"},
      {"quadrille solve .", "folder"},
      {"head -c 70000000 /dev/zero | tr '\\0' 1 | quadrille solve", "limit of 64 MB"},
      {"head -c 1000000 /dev/zero | tr '\\0' [ | quadrille solve", "nested deeper"},
      {"yes ${P}1 | head -n 500 | quadrille solve > /dev/null", "480 more messages"},
      {"quadrille solve --threads -1 $P", "--threads"},
      {"quadrille solve --timeout nan $P", "--timeout"},
      {"quadrille solve --engine dxl $P", "choose from naive"},
      {"quadrille solve --engine bands $P", "cannot be 'bands'"},
      {"quadrille solve --thr 1 $P", "unrecognised"},
      {"quadrille solve --box 2x3 $P", "a 6x6 grid has 36"},
      {"quadrille solve --regions 1111222233334443 $E", "has 5 cells"},
      {"quadrille solve $P > /dev/full", "No space left"},
      {"QUADRILLE_SIMD=mmx quadrille solve $P", "portable"},
      {"quadrille convert --to cnf $P $P", "one puzzle"},
      {"quadrille trace --engines slice $P", "cannot be traced"},
      {"quadrille count --size 4 --rules sudoku,latin", "name one of them"},
      {"quadrille count --size 4 --regions-column 2", "cannot be combined"},
      {"quadrille count --size 6 --rules windoku", "square boxes"},
      {"quadrille sovle", "no command"}};
  for (const auto& [script, cause] : cases) check_shows(sh(script), {.err = {cause}, .status = 2});
}

TEST_CASE("a closed pipe ends the run quietly") {
  CHECK(sh("quadrille solve --all $E$E$E$E$E. | head -n 1 | cut -f 2") == Outcome{"solved\n"});
  CHECK(sh("trap '' PIPE; quadrille solve --all $E$E$E$E$E. | head -n 1 | cut -f 2") == Outcome{"solved\n"});
}

TEST_CASE("an interrupt leaves whole records and status 130") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"solve --all $E$E$E$E$E.", "[1-9]{81}\tsolved|-\tunknown"},
      {"solve --engine naive many", "[-1-9]+\t(unique|unknown)"},
      {"count --engine dlx $E$E$E$E$E.", "[1-9][0-9]*\tat-least"},
      {"count --threads 2 1...........4...........7......2...........5..................3..6...............",
       "[0-9]+\tat-least"},
      {"count --estimate --probes 1000000000 --size 9", "[0-9]+\testimate\t[0-9]+\t([0-9]+|inf)"},
      {"count --shard 1/2 --engine dlx --rules latin $E$E$E$E", "[{].*\"at-least\"[}]"},
      {"cover --count --engine bitset big", "[1-9][0-9]*\tat-least"},
      {"generate --seed 1 --count 1000000000", "[.1-9]{81}"},
      {"rate many", "[a-z]+\t[-a-z]+"},
      {"canon many", "[.1-9]{81}"},
      {"compare --repeat 10000 $D/easy.txt", ".*[.]"}};
  for (const auto& [command, record] : cases) {
    CAPTURE(command);
    CHECK(sh("quadrille convert --to dlx $E$E$E$E > big; mkfifo many; yes $(head -n 1 $D/hard.txt) > many "
             "2> /dev/null &\n"
             "timeout --preserve-status -s INT 1 quadrille " +
             command + " > out 2> /dev/null; echo $?; tail -c 1 out | wc -l; grep -cvxE '" + record +
             "' out") == Outcome{"130\n1\n0\n", "", 1});
  }
}

TEST_CASE("cover and convert speak Knuth's format and DIMACS") {
  CHECK(sh("quadrille cover", "a b | x\na  x:red\nb x:blue\nb x:red\n") == Outcome{"a  x:red\nb x:red\n\n"});
  CHECK(sh("quadrille cover --all --format json 2> /dev/null | sort", "a b | x\na\nx\nb\na\n") ==
        Outcome{"{\"options\":[1,3]}\n{\"options\":[3,4]}\n"});
  check_shows(sh("quadrille cover", "a b c\na b\nb c\n"), {.err = {"no solution"}, .status = 1});
  CHECK(sh("quadrille cover --count", "a b c\na b\nb c\n") == Outcome{"0\texact\n"});
  CHECK(sh("quadrille convert --to dlx --rules diagonal $E | quadrille cover --count") ==
        Outcome{"48\texact\n"});
  // The header is right, and the solution satisfies every clause.
  CHECK(sh(R"(quadrille convert --to cnf $P | awk -v s=$S '/^p/ { left = $4 } /^[-0-9]/ { left--; ok = 0
    for (i = 1; i < NF; i++) { v = ($i < 0 ? -$i : $i) - 1; if ((substr(s, int(v / 9) + 1, 1) == v % 9 + 1) == ($i > 0)) ok = 1 }
    if (!ok) bad++ } END { print left, bad + 0, (NR > 10000) }')") == Outcome{"0 0 1\n"});
}

TEST_CASE("generate gives up on what cannot be made") {
  check_shows(sh("quadrille generate --seed 1 --size 25 --timeout 0.2"),
              {.err = {"--min-clues"}, .status = 3});
  check_refused(sh("quadrille generate --seed 1 --regions 1112321233424434 --rules diagonal"),
                "no grid can be filled");
  check_shows(sh("quadrille generate | quadrille solve"), {.out = {"unique"}, .err = {"using --seed"}});
}

}  // namespace
}  // namespace quadrille::tests
