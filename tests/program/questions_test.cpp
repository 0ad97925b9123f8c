// The questions that `cover` answers beside listing and counting, as a user asks them.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

// The three tilings of a board of two rows, abc over def. The fourth option has no primary item.
constexpr const char* kBoard = "a b c d e f | x\na b\nb c\nd e\nx\ne f\na d\nb e\nc f\n";

Outcome ask(const std::string& options, const std::string& problem = kBoard) {
  return sh("quadrille cover " + options + " 2> said; s=$?; grep -v 'no primary' said >&2; exit $s", problem);
}

TEST_CASE("options keep the file's numbers in every question") {
  CHECK(ask("--by-option --format csv") == Outcome{"option,count\n1,1\n2,1\n3,1\n4,0\n5,1\n6,2\n7,1\n8,2\n"});
  check_shows(ask("--by-option"), {.out = {"1\ta b\n", "2\tc f\n"}});
  check_shows(ask("--by-option --format json --with 6"), {.out = {R"({"option":8,"count":"1"})"}});
  CHECK(ask("--count --with 8 --without 7,4") == Outcome{"1\texact\n"});
  CHECK(ask("--sample 2 --seed 1 --with 7 --format json") ==
        Outcome{"{\"options\":[6,7,8]}\n{\"options\":[6,7,8]}\n"});
  CHECK(ask("--with 7 --zdd z 2> /dev/null && cat z") ==
        Outcome{"2: (~7?0:1)\n3: (~8?0:2)\n4: (~6?0:3)\n5: (~0?0:4)\n"});
  CHECK(ask("--sample 9 --seed 3") == ask("--sample 9 --seed 3 --threads 1"));
  check_shows(ask("--sample 1"), {.err = {"using --seed"}});
  check_shows(ask("--sample 1 --with 1,2"), {.err = {"no solution"}, .status = 1});
  for (const std::string bad : {"0", "9", "x", "-1"})
    check_refused(ask("--count --without=" + bad), "from 1 to 8");
}

TEST_CASE("the memory budget covers a large problem itself, and a large answer") {
  const std::string pairs = R"(awk 'BEGIN { for (i = 0; i < 20000; i++) printf "i%d ", i; print ""
    for (i = 0; i < 40000; i++) print "i" i % 20000 }' | quadrille cover )";
  check_refused(sh(pairs + "--count --memory 4M"), "the problem itself needs");
  check_refused(sh(pairs + "--by-option --memory 40M"), "memory budget");
  CHECK(sh(pairs + "--cheapest --memory 40M | head -n 1").out == "| cost 20000\n");
}

TEST_CASE("a diagram that fails leaves no file, and overwrites none of the user's") {
  check_shows(sh("cp $D/queens-8.dlx q; quadrille cover --zdd q q; cmp q $D/queens-8.dlx"),
              {.err = {"would overwrite"}});
  check_shows(sh("cp $D/queens-8.dlx q; quadrille cover --zdd q < /dev/null"),
              {.err = {"name the diagram first"}, .status = 2});
  check_refused(sh("quadrille cover --zdd - $D/queens-8.dlx; s=$?; ls -A; exit $s"), "--help");
  check_refused(sh("quadrille cover --zdd z --memory 8K $D/queens-8.dlx; s=$?; ls -A; exit $s"),
                "memory budget");
  CHECK(sh("quadrille cover --zdd z --max-nodes 5 $D/queens-8.dlx; echo $?; ls -A") ==
        Outcome{"3\n", "quadrille: the budget ran out\n"});
  CHECK(sh("for i in 1 2; do quadrille cover --zdd z --count $D/queens-8.dlx; done; ls -A") ==
        Outcome{"92\texact\n92\texact\nz\n"});
}

TEST_CASE("costs are summed and written exactly") {
  const std::string problem = "a b\na |0.1\nb |0.2\na b |0.35\na |-0.25\n";
  CHECK(ask("--cheapest", problem) == Outcome{"| cost -0.05\nb |0.2\na |-0.25\n\n"});
  CHECK(ask("--cheapest --limit 5 --without 4 --format json", problem) ==
        Outcome{R"({"cost":"0.3","kind":"exact","options":[1,2]})"
                "\n"
                R"({"cost":"0.35","kind":"exact","options":[3]})"
                "\n"});
  check_shows(ask("--cheapest"), {.out = {"| cost 3\n"}});
  check_shows(ask("--cheapest --with 1,2"), {.err = {"no solution"}, .status = 1});
  check_shows(ask("--cheapest --max-nodes 0", problem),
              {.err = {"budget ran out", "no solution costs less than -0.25"}, .status = 3});
}

TEST_CASE("--explain gives weights, parity or else a conflict") {
  const std::string triangle = "a b c d\na b\nb c\na c\nd\n";
  check_shows(ask("", triangle), {.err = {"there is no solution; --explain says why"}, .status = 1});
  check_shows(ask("--explain", triangle), {.out = {"3 times in all", "\n  a b c\n"}, .status = 1});
  check_shows(ask("--explain --format json", triangle),
              {.out = {R"({"reason":"parity","items":["a","b","c"]})"}, .status = 1});
  const std::string rivals = "a b c d | x y z\na x:1\na y:1\nb x:2 z:1\nb y:2 z:2\nc x:3 y:3\nc z:3\nd\n";
  check_shows(ask("--explain", rivals), {.out = {"cannot all be covered", "\n  b c\n"}, .status = 1});
  check_shows(ask("--explain --format json", rivals),
              {.out = {R"({"reason":"conflict","items":["b","c"]})"}, .status = 1});
  const std::string pigeons = "p \"q | hole\np hole\n\"q hole\n";
  check_shows(ask("--count --explain --format json", pigeons),
              {.out = {R"({"reason":"weights","weights":{"p":1,"\"q":1,"hole":-1}})"}});
  check_shows(ask("--explain", pigeons), {.out = {"at least 1 x 2 - 1 x 1 = 1."}, .status = 1});
  CHECK(ask("--explain") == ask(""));
}

}  // namespace
}  // namespace quadrille::tests
