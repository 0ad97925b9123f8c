// Other people's solvers in a comparison: commands, shared objects and functions.

#include "quadrille/compare.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

/// On five records, of which the third has no solution and only the fourth begins with a 5.
Outcome compare_added(const std::string& solvers) {
  return sh(
      "(head -n 2 $D/easy.txt; echo .23456789$E$E$E$E........ | sed 's/[.]/1/2'; echo $P; sed -n 4p "
      "$D/easy.txt) > five\n"
      "L='" BINARY_DIR "/tests'; quadrille compare --engines none --repeat 1 --min-time 0.001 five " +
      solvers);
}

TEST_CASE("an external solver gets a score, and its failures stay in its row") {
  const Outcome output = compare_added(R"(--external 'qq=qqwing --solve --one-line' \
    --external 'framed=qqwing --solve --puzzle' --external "liar=yes $S | head -n 5" \
    --external 'skips=qqwing --solve --one-line | grep -v $S' --external 'garbles=qqwing --solve --one-line | sed 1y/12/21/' \
    --external 'twice=qqwing --solve --one-line | sed p' --external 'crash=kill -SEGV $$' --external 'mute=exit 7' \
    --external flood=yes)");
  check_shows(output, {.out = {"qq (whole process)", "qq (net)", "Start-up of qq", "Score of qq: 5 of 5",
                               "Score of framed: 5 of 5", "skips FAILED: no solution for line 4",
                               "garbles FAILED: wrong solution for line 1", "Score of garbles: 4 of 5",
                               "twice FAILED: wrong: more solutions", "liar FAILED", "crash FAILED: crashed",
                               "mute FAILED: no solution for line 1 (exit status 7)",
                               "flood FAILED: wrote far more"}});
  check_shows(output, {.out = {std::string("Score of skips: 4 of 5 right. The first that it got wrong: ") +
                               kPuzzle}});
  CHECK(output.out.find("qq FAILED") == std::string::npos);
  CHECK(output.out.find("framed FAILED") == std::string::npos);
  check_shows(compare_added("--strict --external-timeout 0.2 --external 'hang=sleep 100'"),
              {.out = {"hang FAILED: timed out"}, .status = 2});
}

TEST_CASE("an external solver's start-up is measured apart") {
  const Corpus corpus{"one", {Grid::parse(kPuzzle)}};
  const External sleepy{"sleepy", "sleep 0.1; qqwing --solve --one-line"};
  const Measurement m =
      compare({corpus}, {.engines = {}, .externals = {sleepy}, .repeat = 1, .least_seconds = 0.001})
          .results.at(0);
  CHECK(m.startup_microseconds.at(0) >= 1e5);
  CHECK(m.microseconds.at(0) >= m.startup_microseconds.at(0));
  CHECK(m.net_microseconds.at(0) < m.microseconds.at(0));
  CHECK(!m.net_is_rough);
  check_shows(sh("quadrille compare --engines none --repeat 1 --external \"canned=echo $S\" $P"),
              {.out = {"1 of 1 right", "That time is rough"}});
}

TEST_CASE("checking an answer has a budget") {
  check_shows(sh("quadrille compare --engines none --max-nodes 1 --sample 2 --repeat 1 --min-time 0.001 "
                 "--external mute=true $D/beyond.txt"),
              {.out = {"0 of 2 right. 2 could not be checked"}});
}

TEST_CASE("a shared object is timed and scored, and cannot take the comparison down") {
  const Outcome output = compare_added(
      "--library ours=$L/libshared_solver.so:solve $(for f in right garbles miscounts crashes; do "
      "echo --library $f=$L/libsmall_solver.so:$f; done)");
  check_shows(
      output,
      {.out = {"Score of ours: 5 of 5", "Score of right: 5 of 5", "garbles FAILED: wrong solution for line 4",
               "Score of garbles: 4 of 5", "miscounts FAILED: wrong count, 2 in place of 1, for line 4",
               "crashes FAILED: crashed: Aborted, with no answer for line 4", "Score of crashes: 3 of 5"}});
  const std::string on_one =
      "cp '" BINARY_DIR "/tests/libsmall_solver.so' s.so; quadrille compare $P --strict --library ";
  check_shows(sh(on_one + "x=s.so:hangs --engines none --external-timeout 0.2"),
              {.out = {"x FAILED: timed out"}, .status = 2});
  check_shows(sh(on_one + "x=s.so:absent"), {.err = {"cannot load 'x'", "absent"}, .status = 2});
  check_refused(sh(on_one + "dlx=s.so:right"), "the name 'dlx' is taken");
}

TEST_CASE("a solver that writes no grid is judged by its counts") {
  check_shows(compare_added("--library a=$L/libsmall_solver.so:counts --strict"),
              {.out = {"Score of a: 5 of 5 right. It wrote no grid, so only its counts were judged."}});
  check_shows(compare_added("--library a=$L/libsmall_solver.so:counts_badly --format json"),
              {.out = {"wrong count, 2 in place of 1, for line 4", R"("counts_only": true)"}});
}

TEST_CASE("the caller's own solver is held to the engines' answers") {
  const auto solve = [](const Grid& puzzle, std::uint64_t /*limit*/, std::span<Value> solution) {
    if (puzzle.at(0, 0) == 5) std::ranges::copy(Grid::parse(kSolution).values(), solution.begin());
    return Tally{1, Ending::finished, 7, 0};
  };
  const auto count = [](const CoverProblem& problem, std::uint64_t /*limit*/) {
    return Tally{problem.option_count(), Ending::finished, {}, {}};
  };
  const Grid other = sudoku::to_grid(tier("easy", 1)[0]);
  std::vector<Corpus> corpora = {{"puzzles", {Grid::parse(kPuzzle), other}}};
  CoverProblem problem;
  for (const char* name : {"one item", "two items"}) {
    problem.add_option({problem.add_primary()});
    corpora.push_back({.name = name, .puzzles = {}, .problem = problem});
  }
  const Comparison comparison =
      compare(corpora, {.engines = {}, .solvers = {{"mine", solve, count}}, .least_seconds = 0});
  const std::vector<Measurement>& results = comparison.results;
  CHECK(results.at(0).failure == "wrong solution for line 2");
  CHECK(results.at(0).score.value_or(Score()).wrong_puzzle == other.to_string());
  CHECK((results.at(1).failure.empty() && results.at(1).solutions == Count(1)));
  CHECK(results.at(2).failure == "wrong count, 2 in place of 1, for the problem");
}

}  // namespace
}  // namespace quadrille::tests
