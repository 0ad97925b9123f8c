// Auditing a data set: check, and records that join back to their rows.

#include <fmt/format.h>

#include <map>

#include "quadrille/setter.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

/// Puts the fixtures in the place of $P and $S.
std::string filled(std::string text) {
  for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;)
    text.replace(at, 2, text[at + 1] == 'P' ? kPuzzle : kSolution);
  return text;
}

std::vector<Grid> grids_of(const std::string& name) {
  const sudoku::Batch batch = tier(name, 100);
  std::vector<Grid> grids;
  for (std::size_t index = 0; index < batch.size(); ++index) grids.push_back(sudoku::to_grid(batch[index]));
  return grids;
}

/// A table of sound rows, in which row N is on line N + 2, but for the faults that are planted.
struct PlantedTable {
  std::string text = "id,note,puzzle,solution\n";
  std::map<std::size_t, std::string> rows;

  explicit PlantedTable(std::size_t count) {
    const std::vector<Grid> sound = grids_of("easy");
    const std::vector<Result> solved = Solver().solve(sound);
    const auto solution_of = [&](std::size_t index) { return solved[index].solution.value_or(Grid()); };
    Shuffler shuffler(1);
    for (std::size_t id = 0; id < count; ++id) {
      const auto [grid, its_solution] =
          shuffler.shuffle(sound[id % sound.size()], solution_of(id % sound.size()));
      std::string puzzle = grid.to_string();
      std::string solution = its_solution.to_string();
      const std::size_t blank = puzzle.find('.');
      if (id == 100) solution[blank] = solution[blank] == '1' ? '2' : '1';
      if (id == 200) solution = kSolution;
      if (id == 300) solution[blank] = '0';
      if (id == 400) solution.clear();
      if (id == 500) puzzle.erase(40, 1);
      if (id == 600) puzzle[puzzle.find_first_not_of('.')] = '.';
      if (id == 700) {
        const Grid disguised = shuffler.shuffle(grids_of("hard")[41]);
        puzzle = disguised.to_string();
        solution = Solver().solve(disguised).solution.value_or(Grid()).to_string();
      }
      rows[id] = fmt::format(R"({},"=é, ""{}"" ",{},{})", id, id % 7, puzzle, solution);
      text += rows[id] + '\n';
    }
  }
};

TEST_CASE("one command finds exactly the rows with each planted fault") {
  const PlantedTable table(3000);
  const auto ids = [&](const std::string& command) {
    return sh("quadrille " + command + " --keep 2> /dev/null | cut -d, -f1 | paste -sd ' '", table.text);
  };
  CHECK(ids("check --only wrong") == Outcome{"id 100 200\n"});
  CHECK(ids("check --only partial") == Outcome{"id 300\n"});
  CHECK(ids("check --only missing,invalid") == Outcome{"id 400 500\n"});
  CHECK(ids("solve --only multiple") == Outcome{"id 600\n"});
  CHECK(ids("check --minimal --only multiple,none") == Outcome{"id 600\n"});
  CHECK(ids("count --only invalid") == Outcome{"id 500\n"});
  CHECK(ids("rate --only hard") == Outcome{"id 700\n"});
  CHECK(sh("quadrille canon --against $D/hard.txt --only match --format csv 2> /dev/null | cut -d, -f2,6",
           table.text) == Outcome{"line,match\n702,42\n"});
  CHECK(sh("quadrille check --keep --only missing 2> /dev/null", table.text) ==
        Outcome{"id,note,puzzle,solution,verdict,detail\n" + table.rows.at(400) + ",missing,\n", "", 2});
  CHECK(sh("quadrille solve --keep --threads 3 2> /dev/null | rev | cut -d, -f5- | rev", table.text) ==
        Outcome{table.text});
}

TEST_CASE("check finds the answer wherever people keep it") {
  for (
      const std::string layout :
      {"$P,$S\n", "$S $P\n", "7\t$P\t3.5\t$S\n", "Title\n\nQuizzes;Solutions\r\n$P;$S\r\n",
       "puzzle,prediction\n$P,$S\n", "answer,question\n\"$S\",\"$P\"\n",
       R"({"solution": "$S", "puzzle": "$P"})", R"([["$P", "$S"]])",
       "[\n {\n  \"puzzle\": \"$P\",\n  \"n\": [1, {\"}\": 2}],\n  \"solution\": \"$S\"\n }\n]\n",
       R"({"rows": [{"id": 1, "data": {"puzzle": "$P"}, "solution": "$S"}]})",
       R"({"puzzle": [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]], "answer": [[1,2,4,3],[3,4,2,1],[4,3,1,2],[2,1,3,4]]})"}) {
    CAPTURE(layout);
    CHECK(sh("quadrille check", filled(layout)) == Outcome{"right\t-\n"});
  }
  const std::string both = filled("puzzle,solution,Model A\n$P,$S,$P\n");
  CHECK(sh("quadrille check --answers model_a", both) ==
        Outcome{"partial\tr1c3 and 50 more are blank\n", "", 1});
  CHECK(sh("quadrille check --answers 2", both) == Outcome{"right\t-\n"});
  check_refused(sh("quadrille check --answers guess", both), "no column 'guess'");
  check_refused(sh("quadrille check", filled("puzzle,a,b\n$P,$S,$P\n")), "name the one with --answers");
  CHECK(sh("quadrille check", filled("puzzle,solution\n$P,NaN\n$P,534\n")) ==
        Outcome{"missing\t-\nwrong\tthe answer has 3 of 81 cells and ends before r1c4\n", "", 1});
  check_shows(sh("quadrille check", filled("7,$P,") + std::string(kSolution, 60)),
              {.out = {"ends before r7c7"}, .status = 1});
  CHECK(sh("quadrille check", filled(R"({"board": "9 9\n$P"})")).out.find("wrong") == std::string::npos);
  CHECK(sh("quadrille check $P") == Outcome{"missing\t-\n", "", 1});
  check_shows(sh("quadrille check --answers 3 --stats", both),
              {.err = {"right puzzles: 0.000% (0 of 1)", "(0 of 51 empty cells)"}, .status = 1});
}

TEST_CASE(
    "an answer that looks like a map of regions is wrong, and the summary leaves nothing out in silence") {
  const std::string table = "puzzle,solution\n1.....2..3.....4,1111222233334444\n";
  check_shows(sh("quadrille check --stats", table),
              {.out = {"wrong\t"}, .err = {"right puzzles: 0.000% (0 of 1)"}, .status = 1});
  check_shows(sh("quadrille check --stats", filled("puzzle,solution\n$P,$S\n$P1,$S\n")),
              {.err = {"(1 of 1)", "left out: 1 of 2 records"}, .status = 2});
}

TEST_CASE("answers may have a file of their own") {
  for (const std::string& format : std::vector<std::string>{"line", "grid", "csv", "json", "board"}) {
    CAPTURE(format);
    CHECK(sh("quadrille solve --format " + format +
             " $D/hard.txt | quadrille check --answers-file - $D/hard.txt | uniq") == Outcome{"right\t-\n"});
  }
  const std::string check = "quadrille check --answers-file - $P $P $P";
  CHECK(sh(check, filled("$S\n\n$S\n")) == Outcome{"right\t-\nmissing\t-\nright\t-\n", "", 1});
  CHECK(sh(check, filled(R"(["$S", null, "$S"])")) == Outcome{"right\t-\nmissing\t-\nright\t-\n", "", 1});
  for (const char* const answers :
       {"# by me\n$S\n---\n$S\n# and, so\n$S\n", "id,note,answer\n1,\"a\nb\",$S\n# 2,,$S\n3,,$S\n",
        "[\n {\n  \"answer\": \"$S\"\n },\n \"$S\",\n \"$S\"\n]\n"})
    CHECK(sh(check + " | uniq -c", filled(answers)) == Outcome{"      3 right\t-\n"});
  CHECK(sh("quadrille check --answers-file - 1.....2..3.....4", "Grid 01\n1243\n3421\n4312\n2134\n") ==
        Outcome{"right\t-\n"});
  check_shows(sh(check, filled("$S\n$S\n")), {.out = {"missing"}, .err = {"1 of the puzzles"}, .status = 1});
  check_shows(sh(check, filled("$S\n$S\n$S\n$S\n")), {.err = {"more answers"}, .status = 2});
}

TEST_CASE("check --minimal lists the clues that can go") {
  CHECK(sh("quadrille check --minimal $D/easy.txt | uniq") == Outcome{"minimal\t-\n"});
  CHECK(sh("quadrille check --minimal 12....2..3.....4 $E") ==
        Outcome{"reducible\tr1c2\nmultiple\t-\n", "", 1});
}

TEST_CASE("rate, canon and check have a record for each of the input's") {
  CHECK(sh("cat > =a,b; quadrille rate --format csv =a,b 2> /dev/null", filled("$P\n$P1\n")) ==
        Outcome{
            filled(
                "file,line,puzzle,clues,grade,technique\n\"'=a,b\",1,$P,30,easy,hidden-single\n\"'=a,b\",2,,,"
                "invalid,\n"),
            "", 2});
  CHECK(
      sh("quadrille canon --format json 4...............") ==
      Outcome{
          R"j({"file":"(argument)","line":1,"puzzle":"4...............","clues":1,"canonical":"...............1"})j"
          "\n"});
  CHECK(sh("echo .3.............. > f; quadrille canon --against f 4............... $E") ==
        Outcome{"...............1\t1\n................\t-\n"});
  check_refused(sh("quadrille canon --against absent $P"), "No such file");
  check_shows(sh("quadrille rate --explain --format json $P"),
              {.out = {R"("steps":[{"technique":"hidden-single")", "}]}"}});
  check_refused(sh("quadrille rate --only right $P"), "choose from easy");
}

TEST_CASE("--keep gives each row back as it came") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"$P\n", "$P\t1\texact\n"},
      {"x7 $P 2.5\n", "x7 $P 2.5\t1\texact\n"},
      {"puzzle\n$P\n", "puzzle,count,kind\n$P,1,exact\n"},
      {"My set\nkind;puzzle\n \"a;\n\nb\";$P\n", "kind;puzzle;count;kind_2\n \"a;\n\nb\";$P;1;exact\n"},
      {"id,puzzle,x\n1,$P,a\n2,$P\n", "id,puzzle,x,count,kind\n1,$P,a,1,exact\n2,$P,,1,exact\n"},
      {R"({"puzzle":"$P", "count": 1.50})", R"({"puzzle":"$P", "count": 1.50,"count_2":"1","kind":"exact"})"
                                            "\n"},
      {"{\n\"c\\u006funt\": 1, // a \"b\"\n\"puzzle\": \"$P\", // c\n}",
       "{\"c\\u006funt\": 1,\"puzzle\": \"$P\",\"count_2\":\"1\",\"kind\":\"exact\"}\n"},
      {"id\tpuzzle\tsolution, if any, or none\n1\t$P\t\n",
       "id\tpuzzle\tsolution, if any, or none\tcount\tkind\n1\t$P\t\t1\texact\n"},
      {"1...\n..2.\n.3..\n...4\n", "1.....2..3.....4\t1\texact\n"}};
  for (const auto& [input, output] : cases)
    CHECK(sh("quadrille count --keep", filled(input)) == Outcome{filled(output)});
  CHECK(sh("cat > f; quadrille count --keep f f | cut -d, -f1", filled("id,puzzle\n1,$P\n")) ==
        Outcome{"id\n1\n1\n"});
  check_shows(sh("quadrille count --keep", "{\"id\": 7, \"puzzle\": \"53\n"),
              {.out = {"\"53\t\tinvalid"}, .status = 2});
  check_refused(sh("quadrille count --keep --format json $P"), "own format");
}

TEST_CASE("a flat array is not kept as CSV if that would leave a quote open") {
  const std::string start = "[1,0,3,0,0,4,0,0,0,0,4,0,0,0,0,";
  check_shows(sh("quadrille solve --keep", start + "2]\n"), {.out = {"2],unique,"}});
  check_shows(sh("quadrille solve --keep", start + R"("\""])"), {.out = {"]\tinvalid\t"}, .status = 2});
}

TEST_CASE("convert --shuffle makes equivalents, and keeps their solutions right") {
  const std::string shuffle = "quadrille convert --shuffle --seed 1 --copies 5";
  CHECK(sh(shuffle + " $P | sort -u | quadrille canon --against $P | cut -f2 | uniq -c") ==
        Outcome{"      5 1\n"});
  for (const std::string& layout : std::vector<std::string>{
           "id,solution,puzzle\n\"a,b\",$S,$P\n",
           R"({"puzzle": [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]], "answer": "1243342143122134"})"}) {
    CHECK(sh(shuffle + " --keep | uniq | quadrille check | uniq -c", filled(layout)) ==
          Outcome{"      5 right\t-\n"});
  }
  CHECK(sh(shuffle + " --keep | grep -cx 'a;[0-9]*;b'", "a;1000002003000004;b\n") == Outcome{"5\n"});
}

TEST_CASE("a grid that cannot go with its puzzle is not lost in silence") {
  const std::string shuffle = "quadrille convert --shuffle --seed 1 --keep";
  check_shows(sh(shuffle + " --answers guess", filled("puzzle,solution,guess\n$P,$S,$S\n")),
              {.err = {"line 2: the grid in column 2 is not shuffled"}});
  const std::string columns = filled(R"({"puzzles": ["$P", "$P", "$P"], "solutions": ["$S", "$S", "$S"]})");
  check_shows(sh(shuffle, columns), {.err = {"no row of its own", "without any solution"}});
  check_shows(sh("quadrille check", columns),
              {.out = {"missing\tthe record has no row", "--answers-file"}, .status = 1});
  check_refused(sh("quadrille check --answers solutions", columns), "no row of its own");
}

TEST_CASE("a table of bars or colons keeps its separator") {
  CHECK(sh("quadrille check --keep", filled("id|puzzle|solution\n7|$P|$S\n")) ==
        Outcome{filled("id|puzzle|solution|verdict|detail\n7|$P|$S|right|\n")});
  CHECK(sh("quadrille check --keep", filled("puzzle:solution\n$P:$S\n")) ==
        Outcome{filled("puzzle:solution:verdict:detail\n$P:$S:right:\n")});
}

TEST_CASE("each record may have its own regions") {
  const std::string count = "quadrille count --regions-column map";
  const std::string table =
      "map,puzzle\nAABBAABBCCDDCCDD,................\nAAAABBBBCCCCDDDD,................\n";
  CHECK(sh(count, table) == Outcome{"288\texact\n576\texact\n"});
  CHECK(sh(count + " --box 2x2", table) == Outcome{"288\texact\n288\texact\n"});
  CHECK(sh(count, R"({"puzzle": "12345....................", "map": "1111122222333334444455555"})") ==
        Outcome{"1344\texact\n"});
  check_shows(sh(count, table + "AAAABBBBCCCCDDDA,................\n"),
              {.out = {"576\texact\n-\tinvalid"}, .err = {":4: the map in 'map'"}, .status = 2});
  check_refused(sh("quadrille count --regions-column shape", table), "no column 'shape'");
}

TEST_CASE("a script can converse with one process") {
  for (const std::string& command :
       std::vector<std::string>{"solve", "count --threads 1", "rate", "canon", "check --minimal"}) {
    CAPTURE(command);
    CHECK(sh("head -n 60 $D/hard.txt > f; mkfifo to from; timeout 60 quadrille " + command +
             " < to > from & exec 3> to 4< from\n"
             "while read p; do echo $p >&3; read -r a <&4; echo \"$a\"; done < f > answers\n"
             "exec 3>&-; wait; quadrille " +
             command + " f | cmp - answers") == Outcome{""});
  }
}

TEST_CASE("help lists only what a command can use") {
  CHECK(sh("quadrille rate --help | grep -c -e --rules -e --regions; quadrille solve --help | grep -c "
           "bands") == Outcome{"0\n0\n", "", 1});
  CHECK(sh("quadrille rate --box 3x3 --rules sudoku $P") == Outcome{"easy\thidden-single\n"});
}

}  // namespace
}  // namespace quadrille::tests
