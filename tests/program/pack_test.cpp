// The command pack, and packing puzzles in other commands.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("pack writes pictures, as text and as JSON") {
  const std::string puzzle = "board\n##|#?\npiece \"V\n##\n#\nturns all\n";
  CHECK(sh("quadrille pack --all", puzzle) == Outcome{"AA|A.\n\n"});
  check_shows(
      sh("quadrille pack --format json", puzzle),
      {.out = {R"(],"picture":["AA|A."],"pieces":[{"name":"\"V","cells":["r1c1z1","r1c2z1","r1c1z2"]}]})"}});
  check_shows(
      sh("quadrille pack --leave r1c1z1 --leave r1c2z2", puzzle),
      {.err = {"(standard input):3: the piece '\"V' fits nowhere", "there is no solution"}, .status = 1});
  check_shows(sh("quadrille pack --leave r1c1", puzzle),
              {.err = {"no cell 'r1c1' to leave", "r1c2z2\n"}, .status = 2});
  check_refused(sh("quadrille pack --leave r1c1", "board\n.#\npieces monominoes"),
                "picture has no cell there");
  check_refused(sh("quadrille pack --count --distinct --estimate", puzzle), "--distinct");
}

TEST_CASE("pack answers the questions of cover") {
  const std::string strip = "board 2x3\npieces dominoes any";
  check_shows(sh("quadrille pack --by-option", strip), {.out = {"1\tI2 r1c1 r1c2\n", "2\tI2 r1c1 r2c1\n"}});
  CHECK(sh("quadrille pack --count --without 1", strip) == Outcome{"2\texact\n"});
  CHECK(sh("quadrille pack --sample 3 --seed 1 --with 1 | sort -u | wc -l", strip) == Outcome{"3\n"});
  check_shows(sh("quadrille pack --cheapest", "board 2x3\npieces dominoes any\npieces monominoes any"),
              {.out = {"| cost 3\n"}});
  check_shows(sh("quadrille pack --explain --leave r1c1,r2c2", strip), {.out = {"weigh"}, .status = 1});
}

TEST_CASE("pack colours its pictures on a terminal alone") {
  const std::string script =
      "TERM=xterm script -qec \"quadrille pack $D/soma.pack\" /dev/null | grep -c '48;5;'";
  CHECK(sh("NO_COLOR= " + script) == Outcome{"3\n"});
  CHECK(sh("NO_COLOR=1 " + script) == Outcome{"0\n", "", 1});
}

TEST_CASE("the problem that pack writes has the same solutions, whatever the pieces are called") {
  for (const char* puzzle : {"// a | b\nboard 3x4 gaps\npiece r1c1 1..2\n##\npiece 2:3|x\n###\n#",
                             "board\n###?\n###?\npieces dominoes any\npiece | 0..2\n#"}) {
    const Outcome count = sh("quadrille pack --count", puzzle);
    CHECK(count.out.find("\texact") > 1);
    CHECK(sh("quadrille pack --to dlx | quadrille cover --count", puzzle) == count);
    CHECK(sh("cat > p; for k in 1 2; do quadrille pack --count --shard $k/2 p; done | quadrille merge",
             puzzle) == count);
  }
}

TEST_CASE("a budget holds while a packing's problem is built or written") {
  const std::string cube = "board 46x46x46\npieces dominoes any";
  CHECK(sh("quadrille pack --count --timeout 1e-6", cube) ==
        Outcome{"0\tat-least\n", "quadrille: the budget ran out\n", 3});
  CHECK(sh("quadrille pack --to dlx --timeout 1e-6", cube) ==
        Outcome{"", "quadrille: the budget ran out\n", 3});
  check_refused(sh("quadrille pack --to dlx --memory 5M", cube), "more than the memory budget");
  // The reader holds the writer up until its time is over.
  check_shows(sh("(quadrille pack --to dlx --timeout 1; echo $? >&2) | (sleep 1.2; wc -l) | awk '{ print ($1 "
                 "< 9000) }'",
                 "board 100x100\npieces dominoes any"),
              {.out = {"1\n"}, .err = {"budget ran out\n3\n"}});
}

TEST_CASE("compare and trace take a packing") {
  const std::string save = R"(printf 'board 2x3\npieces dominoes any' > p.pack; echo board > bad.pack; )";
  check_shows(sh(save + "quadrille compare --min-time 0.001 --engines dlx --format json bad.pack p.pack"),
              {.out = {R"("solutions": "3")"}, .err = {"bad.pack:1: a picture"}, .status = 2});
  check_shows(sh(save + "quadrille trace p.pack"),
              {.out = {R"("name":"I2 r1c1 r1c2")", R"("solutions":"3")"}});
  check_shows(sh(save + "quadrille trace --leave r1c1,r2c1 p.pack"), {.out = {R"("solutions":"2")"}});
  check_refused(sh("quadrille trace --leave r1c1", "a\na"), "--leave is for a packing");
}

}  // namespace
}  // namespace quadrille::tests
