// Comparisons of our own engines.

#include "report/comparison_words.hpp"
#include "report/text_table.hpp"
#include "run/compare/statistics.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("percentiles are bounds only where a cut search bears on them") {
  run::Sample corpus{"c", 100, {{tier("easy", 100), std::vector<std::size_t>(100, 7)}}};
  std::vector<Measurement> results(2);
  results[0].engine = "naive";
  for (std::uint64_t nodes = 1; nodes <= 100; ++nodes) {
    results[0].tallies.push_back({1, nodes < 99 ? Ending::finished : Ending::budget, nodes, 1});
    results[1].tallies.push_back({1, Ending::finished, 5, nodes % 4});
  }
  results[0].puzzles = results[1].puzzles = 100;
  run::add_statistics(results, corpus);
  const Distribution naive = results[0].nodes.value_or(Distribution());
  CHECK(naive.total.value == 5050);
  CHECK((naive.median.value == 50 && !naive.median.is_bound));
  CHECK((naive.p99.value == 99 && naive.p99.is_bound));
  CHECK(results[0].gave_up == 2);
  const Pruning pruning = results[1].pruning.value_or(Pruning());
  CHECK((pruning.ratio == 10.1 && pruning.kind == Pruning::Kind::at_least));
  CHECK(results[1].share_without_guessing == 0.25);
}

TEST_CASE("compare states its sample and budget, and its nodes are those of solve") {
  check_shows(sh("quadrille compare --sample 5 --max-nodes 900 --min-time 0.001 $D/hard.txt | tr -s ' '"),
              {.out = {"a sample of 5 from", "budget of 900 nodes",
                       "\nnaive >=", "\nnaive nodes >=4,500 >=900", "\nslice "}});
  check_shows(sh("quadrille compare --engines naive --first --format json $P"),
              {.out = {"\"nodes\": 4208,", "\"format_version\": 1", "\"us_per_puzzle\""}});
  CHECK(sh("for t in 1 2; do quadrille compare --engines mrv,dlx --shuffle --sample 20 --threads $t "
           "--min-time 0.001 "
           "--format csv $D/easy.txt $D/hard.txt |"
           "cut -d, -f 1-6 > $t; done; cmp 1 2 && wc -l < 1") == Outcome{"5\n"});
}

TEST_CASE("an interrupted comparison names the corpus that it left out") {
  check_shows(sh("timeout --preserve-status -s INT 1 quadrille compare --repeat 10000 $D/easy.txt"),
              {.err = {"easy.txt: interrupted"}, .status = 130});
}

TEST_CASE("an exact-cover problem is counted by every engine that can take it") {
  const Outcome output = sh("quadrille compare --repeat 1 --min-time 0.001 --format json < $D/queens-8.dlx");
  check_shows(output, {.out = {R"("engine": "textbook")", R"("engine": "bitset")", R"("solutions": "92")"}});
  CHECK(output.out.find(R"("engine": "naive")") == std::string::npos);
  const std::string coloured =
      R"(printf 'p q | x\np x:a\nq x:a\nq x:b\nq\n' | quadrille compare --min-time 0.001 )";
  check_shows(sh(coloured + "--engines dlx,memo --format json"), {.out = {R"("solutions": "2")"}});
  check_shows(sh(coloured + "--engines dlx --first --format json"), {.out = {R"("solutions": "1")"}});
  check_shows(sh(coloured + "--engines dlx,textbook,mrv"),
              {.err = {"'textbook' takes no colours", "'mrv' takes only puzzles"}, .status = 2});
}

TEST_CASE(
    "eight queens by rows take the 2,056 nodes of plain backtracking, by modifier or by one's own rule") {
  constexpr Item kDiagonals = 30;
  CoverProblem queens;
  for (Item item = 0; item < kDiagonals; ++item) queens.add_secondary();
  for (Item item = 0; item < 16; ++item) queens.add_primary();
  for (Item row = 0; row < 8; ++row) {
    for (Item column = 0; column < 8; ++column)
      queens.add_option({kDiagonals + row, kDiagonals + 8 + column, row + column, 22 + row - column});
  }
  Item least = kDiagonals * 2;
  const OwnRule in_order{"in order", [&](std::span<const OpenItem> open) {
                           least = std::min(least, open[0].item);
                           return 0;
                         }};
  const Comparison comparison =
      compare({{.name = "queens", .puzzles = {}, .problem = queens}},
              {.engines = {"dlx+first", "bitset+first", "dlx", "dlx+random", "bitset+weighted+look"},
               .rules = {in_order},
               .repeat = 1,
               .least_seconds = 0});
  REQUIRE(comparison.results.size() == 6);
  for (const Measurement& m : comparison.results) {
    CAPTURE(m.engine);
    CHECK(m.solutions == Count(92));
    CHECK((m.tallies.at(0).nodes == 2056U) == (m.engine.ends_with("first") || m.engine == in_order.name));
  }
  CHECK(least == kDiagonals);
  CHECK(comparison.results[2].pruning.value_or(Pruning()).ratio > 1);
}

TEST_CASE("the seed reaches a random rule") {
  for (const std::string& command :
       std::vector<std::string>{"compare --min-time 0.001 --format json", "trace"}) {
    CHECK(sh("for s in 1 1 2; do quadrille " + command +
             " --engine dlx+random --seed $s $D/queens-8.dlx | grep '\"nodes\":'; done | uniq | wc -l") ==
          Outcome{"2\n"});
  }
}

TEST_CASE("a timed run lasts as long as it is told to") {
  const Stopwatch stopwatch;
  const Corpus corpus{"one", {Grid::parse(kPuzzle)}};
  const Comparison comparison = compare({corpus}, {.engines = {"dlx"}, .repeat = 2, .least_seconds = 0.1});
  CHECK(stopwatch.seconds() >= 0.2);
  CHECK(comparison.results.at(0).microseconds.size() == 2);
}

TEST_CASE("the finding claims no more than the figures bear, and noise is flagged") {
  std::vector<Measurement> results(2);
  results[0].engine = "naive";
  results[0].microseconds = {90, 100, 120};
  results[0].nodes.emplace().total = {1000, false};
  results[1].engine = "dlx";
  results[1].microseconds = {10, 10, 10.5};
  results[1].nodes.emplace().total = {50, false};
  CHECK(report::finding_of(results) ==
        "dlx was fastest, at 10.0 microseconds a puzzle: 10.0 times as fast as naive. Dancing links (dlx) "
        "searched 20.0 times fewer nodes than naive.");
  CHECK(report::notes_on(results, {}) ==
        std::vector<std::string>{
            "Noisy: naive (30%). Close other programs, or lengthen the runs with --min-time 0.5."});
  results[1].microseconds.back() = 95;
  check_shows(report::finding_of(results), {"naive was too close to tell apart"});
  results[1].gave_up = 1;
  results[1].nodes.emplace().total = {2000, true};
  check_shows(report::finding_of(results),
              {"Of those that finished, naive was", "at least 2.00 times more nodes"});
}

TEST_CASE("a comparison stored by release 1.0.0 serves as a baseline") {
  const std::string rerun =
      "cd $D/..; quadrille compare --engines mrv,dlx --sample 20 --min-time 0.001 --baseline "
      "tests/stored/comparison-1.json --tolerance 1e9 data/easy.txt $D/hard.txt ";
  const Outcome table = sh(rerun);
  check_shows(table, {.out = {"baseline", "change"}});
  CHECK(table.out.find("no time for") == std::string::npos);
  // The sample is drawn as it was then, so the nodes are the same.
  CHECK(sh("cd $D/..; grep -B 3 '\"nodes\": [0-9]' tests/stored/comparison-1.json | grep nodes") ==
        sh(rerun + "--format json 2> /dev/null | grep '\"nodes\":'"));
}

TEST_CASE("a result is slower only beyond the tolerance and both spreads") {
  const auto against = [](const std::string& times, const std::string& options) {
    return sh(R"(sed -E '/"us_(min|max)/d; s/"us_per_puzzle".*/)" + times +
              ",/' $D/../tests/stored/comparison-1.json > old;"
              "quadrille compare --engines dlx --sample 20 --repeat 1 --min-time 0.001 --baseline old " +
              options);
  };
  const std::string instant = R"("us_per_puzzle": 0.001, "us_min": 0.001, "us_max": )";
  check_shows(against(instant + "0.001", "$D/easy.txt"), {.out = {"dlx SLOWER"}, .status = 1});
  check_shows(against(instant + "0.001", "$D/easy.txt --tolerance 1e12"), {});
  check_shows(against(instant + "1e9", "$D/easy.txt --shuffle"),
              {.err = {"shuffle was false, and is now true"}});
  check_shows(against(instant + "0.001", "$D/medium.txt"),
              {.err = {"no result could be set beside"}, .status = 2});
  check_refused(sh("quadrille compare --baseline $D/easy.txt $P"), "a baseline is the output of");
}

TEST_CASE("a page replaces only a page or an empty file") {
  for (const std::string& command :
       std::vector<std::string>{"quadrille compare --engines dlx --min-time 0.001 ", "quadrille trace "}) {
    CAPTURE(command);
    check_shows(sh("echo $P > a; " + command + "--html a $P; echo $?; grep -cx $P a"),
                {.out = {"2\n1\n"}, .err = {"would overwrite a"}});
    CHECK(sh(command + "--html no/page $P") ==
          Outcome{"", "quadrille: cannot write no/page: No such file or directory\n", 2});
    CHECK(sh("touch page; ln -s page link; for p in $P $E; do " + command +
             "--html link $p > /dev/null; cksum < page; done | uniq | wc -l; ls -A; readlink link") ==
          Outcome{"2\nlink\npage\npage\n"});
  }
}

TEST_CASE("an interrupt is on the page, unless that would cost an earlier page") {
  const std::string interrupted =
      "timeout --preserve-status -s INT 1 quadrille compare --engines naive --min-time 0.001 "
      "--timeout 100 --rules diagonal --html page $E $(yes $E | head -n 16 | tr -d '\\n') > /dev/null;";
  check_shows(
      sh(interrupted + "grep -c 'interrupted; this' page; cp page before;" + interrupted + "cmp page before"),
      {.out = {"1\n"}, .err = {"no results\n", "keeps its earlier page"}});
}

TEST_CASE("names stay text in CSV and Markdown") {
  const report::TextTable table{{{"name"}, {"=1+1,\"x\""}, {"<b>|[a](b)*"}}};
  CHECK(to_csv(table) == "name\n\"'=1+1,\"\"x\"\"\"\n<b>|[a](b)*\n");
  check_shows(to_markdown(table), {R"(| &lt;b&gt;\|\[a\](b)\* |)"});
  check_shows(sh("echo $P > '=<i>'; for f in csv markdown; do quadrille compare --engines dlx --min-time "
                 "0.001 --format $f "
                 "'=<i>'; done"),
              {.out = {"\n'=<i>,dlx,", "### =&lt;i&gt;"}});
}

}  // namespace
}  // namespace quadrille::tests
