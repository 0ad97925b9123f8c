// Comparisons on exact-cover problems: other people's programs, folders, and the summary.

#include "quadrille/compare.hpp"
#include "quadrille/files.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

using Fate = Measurement::Outcome;

/// Its solutions are the options 1 and 2, and the option 3.
constexpr const char* kTwoWays = "a b\na\nb\na b\n";
constexpr const char* kNoWay = "a b c\na b\nb c\n";

Corpus corpus_of_problem(const std::string& text) {
  return {.name = text, .puzzles = {}, .problem = parse_cover(text).problem};
}

/// Pairs off so many points, which takes `dlx` for ever from about 30 on.
Corpus pairings(Item points) {
  CoverProblem problem;
  for (Item point = 0; point < points; ++point) {
    problem.add_primary();
    for (Item other = 0; other < point; ++other) problem.add_option({other, point});
  }
  return {.name = "pairings", .puzzles = {}, .problem = problem};
}

Measurement run_program(const std::string& command, const Corpus& corpus, bool first) {
  return compare({corpus}, {.engines = {}, .externals = {{"x", command}}, .first = first, .repeat = 2})
      .results.at(0);
}

TEST_CASE("a program's count is checked") {
  const Corpus two = corpus_of_problem(kTwoWays);
  for (const char* honest : {"echo 7 nodes, 2 solutions", "picosat --all -n {cnf}", "grep -c '^a' | tr 3 2",
                             "test -s {lp} && test -s \"{dlx}\" && test -s {lp} && echo 2"}) {
    CAPTURE(honest);
    CHECK(run_program(honest, two, false).outcome == Fate::solved);
  }
  const Measurement liar = run_program("echo 3", two, false);
  CHECK((liar.outcome == Fate::wrong && liar.microseconds.empty()));
  CHECK(liar.failure == "wrong count, 3 in place of 2, for the problem");
  CHECK(run_program("echo two; exit 4", two, false).failure == "no answer (exit status 4)");
  CHECK(run_program("echo 2; kill -SEGV $$", two, false).outcome == Fate::failed);
  CHECK(run_program("test -e {dlx}.seen && echo 5 || echo 2; touch {dlx}.seen", two, false).outcome ==
        Fate::wrong);
}

TEST_CASE("a program's solution is verified, and so is its word that there is none") {
  const Corpus two = corpus_of_problem(kTwoWays);
  for (const char* honest : {"echo 2 1", "echo thinking; echo '[3]'", "cadical -q {cnf}", "picosat {cnf}",
                             R"(printf 'SAT\n-1 -2 3 4 0\n')",
                             R"(printf '1:\n b a (2 of 2)\n null a (1 of 1)\n2:\n a (1 of 2)\n')"}) {
    CAPTURE(honest);
    CHECK(run_program(honest, two, true).outcome == Fate::solved);
  }
  for (const char* liar :
       {"echo 1", "echo 1 3", "echo 3 3", "echo 4", "echo 0", "echo none", "exit 20",
        R"(printf 's SATISFIABLE\nv 1 -2\nv -3 0\n')", R"(printf '1:\n a c (1 of 2)\n')"}) {
    CAPTURE(liar);
    CHECK(run_program(liar, two, true).outcome == Fate::wrong);
  }
  for (const char* honest : {"echo none", "cadical -q {cnf}", "echo Altogether 0 solutions, 9 mems"})
    CHECK(run_program(honest, corpus_of_problem(kNoWay), true).outcome == Fate::solved);
  CHECK(run_program("echo 2 3", two, true).failure == "wrong solution: item 'b' is covered 2 times");
  CHECK(run_program("echo s SATISFIABLE; exit 10", two, true).outcome == Fate::failed);
  CHECK(run_program("echo s UNKNOWN", two, true).outcome == Fate::gave_up);
  CHECK(run_program("echo", corpus_of_problem("0:1|a\na\n"), true).outcome == Fate::solved);
}

TEST_CASE("what no search settles is unchecked, unless a search has seen more") {
  const CompareOptions options{.engines = {"dlx"},
                               .externals = {{"low", "echo 1"}, {"high", "echo 999999999999999999999999999"}},
                               .repeat = 1,
                               .least_seconds = 0,
                               .problem_budget = {.max_nodes = 100}};
  const std::vector<Measurement> results = compare({pairings(60)}, options).results;
  check_shows(results.at(1).failure, {"wrong count, 1 in place of at least "});
  CHECK(results.at(2).outcome == Fate::unchecked);

  // The second program's solution refutes the first, though the referee has no time to find one.
  const std::vector<Measurement> refuted =
      compare({pairings(60)}, {.engines = {},
                               .externals = {{"no", "echo none"}, {"yes", "cadical -q {cnf}"}},
                               .first = true,
                               .repeat = 1,
                               .problem_budget = {.max_nodes = 1}})
          .results;
  CHECK(refuted.at(0).outcome == Fate::wrong);
}

TEST_CASE("the summary follows from the rows, and the slow ones are not repeated") {
  const Comparison comparison =
      compare({corpus_of_problem(kTwoWays), corpus_of_problem("2|a\na\na\n"), pairings(60)},
              {.engines = {"dlx", "textbook"},
               .externals = {{"two", "sleep 0.05; echo 2"}, {"asleep", "sleep 100"}},
               .least_seconds = 0,
               .problem_budget = {.seconds = 0.4},
               .slow_seconds = 0.05});
  const auto counts = [&](std::size_t row) {
    const Standing& s = comparison.summary.at(row);
    return std::vector{s.solved, s.wrong, s.gave_up, s.refused};
  };
  CHECK(counts(0) == std::vector<std::size_t>{2, 0, 1, 0});
  CHECK(counts(1) == std::vector<std::size_t>{1, 0, 1, 1});
  CHECK(counts(2) == std::vector<std::size_t>{1, 2, 0, 0});
  CHECK(counts(3) == std::vector<std::size_t>{0, 0, 3, 0});
  CHECK(comparison.summary[0].best_on + comparison.summary[1].best_on == 2);
  const Measurement& sleepy = comparison.results.at(2);
  REQUIRE(sleepy.microseconds.size() == 1);
  CHECK(comparison.summary[2].par2.value_or(0) ==
        doctest::Approx(((sleepy.microseconds[0] / 1e6) + 1.6) / 3));
  CHECK(comparison.results.at(3).failure == "timed out after 0.4 s");
}

TEST_CASE("a folder is its inputs, and a bad one costs only itself") {
  const std::string folder =
      R"(mkdir f f/old; printf 'a b\na\nb\n' > f/b.dlx; printf 'board 2x3\npieces dominoes any' > f/a.pack
         gzip < $D/queens-8.dlx > f/c.dlx.gz; echo $P > f/d.txt; cp f/b.dlx f/.hidden; cp f/b.dlx f/old; cp $D/README.md f
         compare() { TMPDIR="$PWD/it's here" quadrille compare --engines dlx --min-time 0.001 "$@"; }; mkdir "it's here"
         )";
  CHECK(sh(folder + "compare f --format csv | cut -d , -f 1") ==
        Outcome{"corpus\nf/a.pack\nf/b.dlx\nf/c.dlx.gz\nf/d.txt\n",
                "f/README.md: passed over, since it holds no puzzle or problem\n"});
  check_shows(sh(folder + "compare f --format json"),
              {.out = {R"("summary": [)", R"("solved": 3)", R"("best_on": 3)", R"("par2": )"}});
  check_shows(sh(folder + "echo z >> f/b.dlx; rm f/d.txt; compare f --first --external 'sat=cadical -q "
                          "{cnf}' && exit; ls it*; exit 2"),
              {.out = {"Summary: dlx solved both problems", "sat solved as many"},
               .err = {"f/b.dlx:4: unknown item 'z'"},
               .status = 2});
  CHECK(sh(folder + "compare f/*.dlx --external 'x=cat {lp}' > /dev/null 2>&1; ls it*") == Outcome{""});
  check_refused(sh("mkdir empty; quadrille compare empty"), "empty: this folder holds no puzzle or problem");
}

}  // namespace
}  // namespace quadrille::tests
