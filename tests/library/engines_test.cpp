// Every engine in the catalogue, on every instruction set, against the verifier and each other.

#include <doctest/doctest.h>

#include <map>
#include <set>
#include <thread>
#include <utility>

#include "engines/verdict.hpp"
#include "fixtures.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::tests {
namespace {

using engines::Answers;
using engines::Request;
using engines::solve_request;
using sudoku::Batch;

Request count_request(std::uint64_t limit = kUnlimited) { return {{.limit = limit, .budget = {}}, 0, {}}; }

/// Calls `test(name, set)` for each engine that can do the job. Only kernels differ between sets.
template <class Test>
void for_each_engine(const Batch& batch, const Request& request, const Test& test) {
  for (const EngineInfo& engine : all_engines()) {
    // Local search never ends where there is no solution, and a sweep is too slow to solve whole files.
    if (!engine.counts || (engine.name == "sweep" && request.keep != 0)) continue;
    if (engines::objection(engine, batch, request)) continue;
    for (const InstructionSet set : supported_instruction_sets()) {
      CAPTURE(engine.name);
      CAPTURE(name_of(set));
      test(engine.name, set);
      if (engine.any_shape && engine.name != "bitset") break;
    }
  }
}

void check_answers(const Batch& batch, const Answers& answers, const Answers& reference) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Verdict verdict = engines::verdict_of(answers.tally(i));
    REQUIRE(verdict == engines::verdict_of(reference.tally(i)));
    if (verdict != Verdict::none) REQUIRE(sudoku::is_solution(batch[i], answers.solution(i)));
    if (verdict != Verdict::multiple) continue;
    REQUIRE(sudoku::is_solution(batch[i], answers.solution(i, 1)));
    REQUIRE_FALSE(std::ranges::equal(answers.solution(i), answers.solution(i, 1)));
  }
}

TEST_CASE("the verifier refuses what is no solution") {
  const Grid puzzle = Grid::parse(kPuzzle);
  Grid solution = Grid::parse(kSolution);
  CHECK(sudoku::is_solution(view(puzzle), solution.values()));
  CHECK_FALSE(sudoku::is_solution(view(puzzle), puzzle.values()));
  Random random(1);
  CHECK_FALSE(sudoku::is_solution(view(puzzle), shuffled(solution, random).values()));
  solution.set(0, 2, 6);
  solution.set(0, 3, 4);
  CHECK_FALSE(sudoku::is_solution(view(puzzle), solution.values()));
}

TEST_CASE("the empty grid maps to 729 options on 324 items") {
  const cover::Matrix matrix = sudoku::to_matrix(view(Grid()));
  CHECK(matrix.option_count() == 729);
  CHECK(matrix.item_count == 324);
}

TEST_CASE("engines agree on grids with no solution, one and many") {
  Random random(2);
  Batch batch;
  for (int i = 0; i < 600; ++i)
    batch.add(view(random_grid(Grid::parse(kSolution), 36 + (i % 46), i % 3 == 0, random)));
  const Answers reference = search("naive", batch, solve_request(false));
  std::map<Verdict, int> seen;
  for (std::size_t i = 0; i < batch.size(); ++i) ++seen[engines::verdict_of(reference.tally(i))];
  for (const Verdict verdict : {Verdict::none, Verdict::unique, Verdict::multiple}) CHECK(seen[verdict] > 50);
  for_each_engine(batch, solve_request(false), [&](std::string_view name, InstructionSet set) {
    check_answers(batch, search(name, batch, solve_request(false), set), reference);
  });
}

TEST_CASE("two givens that clash in a row, a column or a box are refuted without a guess") {
  for (const int other : {8, 72, 10}) {
    Grid grid;
    grid.set(0, 0, 5);
    grid.set(other / 9, other % 9, 5);
    const Batch batch(view(grid));
    for_each_engine(batch, count_request(), [&](std::string_view name, InstructionSet set) {
      const Tally tally = search(name, batch, count_request(1), set).tally(0);
      CHECK(tally.solutions == 0);
      CHECK(tally.guesses.value_or(0) == 0);
    });
  }
}

TEST_CASE("the fast engines solve hard puzzles, pencilmarks and the empty grid") {
  Batch hard = tier("beyond");
  hard.add(view(Grid()));
  Random random(3);
  Batch marked;
  for (int i = 0; i < 100; ++i) {
    const Grid solution = shuffled(Grid::parse(kSolution), random);
    std::vector<sudoku::ValueSet> marks;
    for (const Value value : solution.values())
      marks.push_back(bit(value - 1) | (random.below(512) & random.below(512)));
    marks[i % 81] &= random.below(512) | random.below(512);
    marked.add({solution.shape(), Grid().values(), marks});
  }
  for (const Batch* batch : {&hard, &marked}) {
    const Answers reference = search("propagate", *batch, solve_request(false));
    for_each_engine(*batch, solve_request(false), [&](std::string_view name, InstructionSet set) {
      if (name != "naive" && name != "mrv" && name != "sat")
        check_answers(*batch, search(name, *batch, solve_request(false), set), reference);
    });
  }
}

TEST_CASE("engines count and list the same solutions") {
  Random random(4);
  for (int trial = 0; trial < 6; ++trial) {
    const Batch batch(view(random_grid(Grid::parse(kSolution), 33, false, random)));
    const Count expected = search("mrv", batch, count_request()).tally(0).solutions;
    for_each_engine(batch, count_request(), [&](std::string_view name, InstructionSet set) {
      if (name == "sat" && expected.to_uint64() > 300U) return;
      CHECK(search(name, batch, count_request(), set).tally(0).solutions == expected);
      CHECK(search(name, batch, count_request(1), set).tally(0).ending == Ending::limit);
      if (!find_engine(name).solves) return;
      std::set<std::vector<Value>> seen;
      Request listing = count_request();
      listing.visit = [&](std::span<const Value> solution) {
        return sudoku::is_solution(batch[0], solution) &&
               seen.emplace(solution.begin(), solution.end()).second;
      };
      CHECK(search(name, batch, listing, set).tally(0).ending == Ending::finished);
      CHECK(expected == seen.size());
    });
  }
}

TEST_CASE("shapes have their published counts") {
  const std::vector<int> columns_again = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  const std::vector<std::pair<Shape, std::uint64_t>> shapes = {{Shape::sudoku(2, 2), 288},
                                                               {Shape::latin(4), 576},
                                                               {Shape::sudoku(2, 2).with(Rule::diagonal), 48},
                                                               {Shape::jigsaw(columns_again), 576}};
  for (const auto& known : shapes) {
    const Batch batch(view(Grid(known.first)));
    for_each_engine(batch, count_request(), [&](std::string_view name, InstructionSet set) {
      CHECK(search(name, batch, count_request(), set).tally(0).solutions == known.second);
    });
  }
  const Grid first_row = Grid::parse("123456" + std::string(30, '.'), Shape::sudoku(2, 3));
  CHECK(search("auto", Batch(view(first_row)), count_request()).tally(0).solutions == 28'200'960 / 720);
}

TEST_CASE("the deepest search overflows no stack") {
  // A 36x36 grid, all blank, whose pencilmarks force one value after another.
  const Grid empty(Shape::latin(36));
  std::vector<sudoku::ValueSet> marks(1296);
  for (std::size_t cell = 0; cell < marks.size(); ++cell) marks[cell] = bit(((cell / 36) + cell) % 36);
  const Batch batch({empty.shape(), empty.values(), marks});
  for_each_engine(batch, solve_request(false), [&](std::string_view name, InstructionSet set) {
    const Answers answers = search(name, batch, solve_request(false), set);
    CHECK(engines::verdict_of(answers.tally(0)) == Verdict::unique);
    CHECK(answers.tally(0).nodes.value_or(1296) == 1296);
  });
}

TEST_CASE("auto refutes the impossible grid however it is turned, within a small budget") {
  Random random(5);
  Batch batch;
  for (int i = 0; i < 200; ++i) batch.add(view(shuffled(Grid::parse(kImpossible), random)));
  const Answers answers = search("auto", batch, solve_request(false, {.max_nodes = 100'000}));
  for (std::size_t i = 0; i < batch.size(); ++i)
    CHECK(engines::verdict_of(answers.tally(i)) == Verdict::none);
}

TEST_CASE("budgets and interrupts end every engine") {
  const Batch batch(
      view(Grid::parse("1...........4...........7......2...........5..................3..6...............")));
  const std::atomic<bool> set_flag = true;
  for_each_engine(batch, count_request(), [&](std::string_view name, InstructionSet set) {
    const auto ending = [&](const Budget& budget) {
      return search(name, batch, {{.budget = budget}, 0, {}}, set).tally(0).ending;
    };
    CHECK(ending({.interrupt = &set_flag}) == Ending::interrupted);
    if (name != "bands") CHECK(ending({.max_nodes = 100}) == Ending::budget);
    if (name != "bands" || set == chosen_instruction_set())
      CHECK(ending({.seconds = 0.01}) == Ending::budget);
  });
}

TEST_CASE("naive places as many values as the textbook search") {
  const auto nodes = [](const char* puzzle) {
    return search("naive", Batch(view(Grid::parse(puzzle))), solve_request(true)).tally(0).nodes;
  };
  CHECK(nodes(kPuzzle) == 4208U);
  CHECK(nodes("..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9") ==
        69'175'316U);
}

TEST_CASE("node totals on data/ are pinned, so a refactor shows that it changed no search") {
  const std::map<std::string_view, std::uint64_t> pinned = {
      {"naive", 8'841'972}, {"mrv", 40'159},  {"propagate", 5598}, {"dlx", 5656},
      {"textbook", 5656},   {"bitset", 5656}, {"memo", 5616}};
  for (const EngineInfo& engine : all_engines()) {
    if (!engine.counts_nodes) continue;
    std::uint64_t total = 0;
    for (const char* name : {"easy", "medium", "hard", "expert", "beyond"}) {
      const Batch batch = tier(name, 10);
      const Answers answers = search(engine.name, batch, count_request(2));
      for (std::size_t i = 0; i < batch.size(); ++i) total += answers.tally(i).nodes.value_or(0);
    }
    CAPTURE(engine.name);
    CHECK(total == pinned.at(engine.name));
  }
}

TEST_CASE("slice keeps hard puzzles apart as their branches move between lanes") {
  const Grid hard =
      Grid::parse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
  Random random(5);
  Batch batch;
  for (int i = 0; i < 1500; ++i) {
    Grid grid = shuffled(hard, random);
    if (i % 3 == 0) grid.set(i / 3 % 9, i / 27 % 9, static_cast<Value>(random.below(10)));
    batch.add(view(grid));
  }
  const Answers solved = search("solo", batch, solve_request(false));
  const Answers counted = search("solo", batch, count_request(5));

  for (const InstructionSet set : supported_instruction_sets()) {
    CAPTURE(name_of(set));
    check_answers(batch, search("slice", batch, solve_request(false), set), solved);

    std::atomic<bool> interrupt = false;
    Request request = count_request(5);
    request.budget = {.max_nodes = 56, .interrupt = &interrupt};
    request.visit = [&, seen = 0](std::span<const Value>) mutable {
      interrupt = ++seen >= 1000;
      return true;
    };
    const Answers answers = search("slice", batch, request, set);
    std::set<Ending> endings;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Tally& tally = answers.tally(i);
      endings.insert(tally.ending);
      REQUIRE(tally.guesses <= 56U);
      REQUIRE(tally.solutions <= counted.tally(i).solutions);
      if (!gave_up(tally.ending)) REQUIRE(tally.solutions == counted.tally(i).solutions);
    }
    CHECK(endings == std::set{Ending::finished, Ending::limit, Ending::budget, Ending::interrupted});
  }
}

TEST_CASE("slice shares a round's time between its lanes") {
  const sudoku::Batch batch = tier("beyond", 200);
  engines::Request request = engines::solve_request(false, {.seconds = 0.4});
  bool stalled = false;
  request.visit = [&](std::span<const Value>) {
    if (!std::exchange(stalled, true)) std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return true;
  };
  const engines::Answers answers = search("slice", batch, request);
  CHECK(stalled);
  for (std::size_t index = 0; index < batch.size(); ++index)
    CHECK(answers.tally(index).ending == Ending::finished);
}

}  // namespace
}  // namespace quadrille::tests
