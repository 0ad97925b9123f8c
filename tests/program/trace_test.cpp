// Traces. tests/browser checks the page that replays them.

#include "quadrille/trace.hpp"

#include "shell.hpp"

namespace quadrille::tests {
namespace {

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
  CHECK(sh("quadrille trace --engines naive --first $P | grep -c '\"place\"'") == Outcome{"4208\n"});
  check_shows(sh("quadrille trace --max-events 5 $P"), {.out = {"\"cut\":true"}, .err = {"cut at 5 events"}});
}

TEST_CASE("Knuth's seven items are traced by name") {
  check_shows(sh("quadrille trace", "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n"),
              {.out = {R"("event":"choose","item":0,"name":"a","branches":2})",
                       R"("event":"undo","option":2,"name":"a d g"})",
                       R"("verdict":"unique","nodes":5,"guesses":1,"cut":false,"solutions":"1"})"}});
}

TEST_CASE("a trace of a problem names its items by the caller's numbers") {
  CoverProblem problem;
  const Item spare = problem.add_secondary();
  const Item wide = problem.add_primary();
  const Item narrow = problem.add_primary();
  problem.add_option({wide});
  problem.add_option({wide, spare});
  problem.add_option({narrow});
  const Trace recorded = trace(problem);
  std::vector<Item> chosen;
  for (const Event& event : recorded.events) {
    if (event.kind == Event::Kind::choose) chosen.push_back(event.subject);
  }
  CHECK(chosen == std::vector{narrow, wide});
  CHECK((recorded.verdict == Verdict::multiple && recorded.tally.solutions == 2));
  CHECK_THROWS_AS(trace(problem, {.engine = "mrv"}), Unsupported);
}

}  // namespace
}  // namespace quadrille::tests
