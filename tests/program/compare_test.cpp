// Comparisons and traces.

#include "quadrille/trace.hpp"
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
  check_shows(shell("quadrille compare --sample 5 --max-nodes 900 $D/hard.txt"),
              {"a sample of 5 from", "budget of 900 nodes", ">=", "sat", "[0]"});
  check_shows(shell("quadrille compare --engines naive --first --format json $P"),
              {"\"nodes\": 4208,", "\"format_version\": 1", "\"us_per_puzzle\""});
  CHECK(shell("for t in 1 2; do quadrille compare --engines mrv,dlx --shuffle --sample 20 --threads $t "
              "--format csv $D/easy.txt $D/hard.txt |"
              "cut -d, -f 1-6 > $t; done; cmp 1 2 && wc -l < 1") == "5\n[0]");
}

TEST_CASE("an interrupted comparison names the corpus that it left out") {
  check_shows(shell("timeout --preserve-status -s INT 1 quadrille compare --repeat 10000 $D/easy.txt"),
              {"easy.txt: interrupted", "[130]"});
}

TEST_CASE("an external solver is timed and checked, and its failures stay in its row") {
  const std::string output =
      shell(R"(quadrille compare --engines dlx --sample 5 --external-timeout 2 $D/easy.txt \
    --external 'qq=qqwing --solve --one-line' --external 'framed=qqwing --solve --puzzle' --external "liar=yes $S | head -n 5" \
    --external 'crash=kill -SEGV $$' --external 'hang=sleep 100' --external 'mute=exit 7' --external flood=yes)");
  check_shows(output, {"qq (whole process)", "liar FAILED: wrong solution", "crash FAILED: crashed",
                       "hang FAILED: timed out", "mute FAILED: no solution for line", "exit status 7",
                       "flood FAILED: wrote far more", "[0]"});
  CHECK(output.find("qq FAILED") == std::string::npos);
  CHECK(output.find("framed FAILED") == std::string::npos);
}

TEST_CASE("names stay text in CSV and Markdown") {
  const report::TextTable table{{{"name"}, {"=1+1,\"x\""}, {"<b>|[a](b)*"}}};
  CHECK(to_csv(table) == "name\n\"'=1+1,\"\"x\"\"\"\n<b>|[a](b)*\n");
  check_shows(to_markdown(table), {R"(| &lt;b&gt;\|\[a\](b)\* |)"});
  check_shows(shell("echo $P > '=<i>'; for f in csv markdown; do quadrille compare --engines dlx --format $f "
                    "'=<i>'; done"),
              {"\n'=<i>,dlx,", "### =&lt;i&gt;"});
}

TEST_CASE("a trace has the nodes of the untraced search, and replays to the solution") {
  const sudoku::Batch batch = tier("hard", 1);
  const engines::Request request = engines::solve_request(false);
  for (const EngineInfo& engine : all_engines()) {
    if (!engine.traceable) continue;
    CAPTURE(engine.name);
    const engines::Answers untraced = search(engine.name, batch, request);
    std::vector<Value> grid(batch[0].givens.begin(), batch[0].givens.end());
    std::uint64_t placements = 0;
    int solutions = 0;
    for (const Event& event :
         trace(sudoku::to_grid(batch[0]), {.engine = std::string(engine.name), .max_events = 100'000'000})
             .events) {
      using enum Event::Kind;
      if (event.kind == place)
        REQUIRE(std::exchange(grid[event.subject / 9], (event.subject % 9) + 1) == kBlank);
      if (event.kind == undo)
        REQUIRE(std::exchange(grid[event.subject / 9], kBlank) == (event.subject % 9) + 1);
      placements += event.kind == place ? 1 : 0;
      solutions += event.kind == solution && std::ranges::equal(grid, untraced.solution(0)) ? 1 : 0;
    }
    CHECK(placements == untraced.tally(0).nodes);
    CHECK(solutions == 1);
  }
  CHECK(shell("quadrille trace --engines naive --first $P | grep -c '\"place\"'") == "4208\n[0]");
  check_shows(shell("quadrille trace --max-events 5 $P"), {"\"cut\":true", "cut at 5 events"});
}

}  // namespace
}  // namespace quadrille::tests
