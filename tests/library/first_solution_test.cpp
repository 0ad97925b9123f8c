// The methods that look for one solution: restarts, belief and repair.

#include <doctest/doctest.h>

#include "bench/problems.hpp"
#include "cover/restarts/beliefs.hpp"
#include "engines/catalogue.hpp"
#include "fixtures.hpp"
#include "quadrille/trace.hpp"
#include "random_covers.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::cover {
namespace {

constexpr std::array kFinders = {
    "repair", "dlx+restarts", "bitset+weighted+restarts", "dlx+belief", "bitset+weighted+restarts+belief",
    "auto"};

std::vector<std::vector<Label>> firsts(const char* strategy, const Matrix& matrix, const Job& job,
                                       std::uint64_t seed = 1) {
  return list(*engines::make_cover_solver(strategy, chosen_instruction_set(), {.seed = seed}), matrix, job);
}

TEST_CASE("each finder finds a solution where brute force does, with colours and bounds, and else none") {
  Random random(1);
  int solvable = 0;
  for (int number = 0; number < 300; ++number) {
    CAPTURE(number);
    const Matrix matrix = number % 2 == 0 ? small_problem(random, number % 8 == 0)
                                          : branching_problem(random, 24, number % 3 == 0);
    const Solutions expected = brute_force(matrix);
    solvable += expected.empty() ? 0 : 1;
    for (const char* strategy : kFinders) {
      CAPTURE(std::string(strategy));
      const Job job{.limit = 1, .budget = {.max_nodes = expected.empty() ? 2000U : 200'000U}, .patience = 0};
      const auto found = firsts(strategy, matrix, job, number);
      REQUIRE(found.size() == (expected.empty() ? 0 : 1));
      if (!found.empty()) CHECK(expected.contains(found[0]));
    }
  }
  CHECK(solvable > 100);
}

TEST_CASE("restarts prove that there is no solution, and repair never says so") {
  const Matrix matrix = bench::langford(6);
  for (const char* strategy : {"dlx+restarts", "bitset+restarts+belief", "memo+weighted+restarts"}) {
    const Tally tally =
        engines::make_cover_solver(strategy)->search(matrix, {.budget = {}, .patience = 0}, {});
    CHECK(tally.ending == Ending::finished);
    CHECK(tally.solutions == 0);
  }
  const auto repair = engines::make_cover_solver("repair");
  const std::atomic<bool> set = true;
  CHECK(repair->search(matrix, {.limit = 1, .budget = {.max_nodes = 5000}}, {}).ending == Ending::budget);
  CHECK(repair->search(matrix, {.limit = 1, .budget = {.seconds = 0.01}}, {}).ending == Ending::budget);
  CHECK(repair->search(matrix, {.limit = 1, .budget = {.interrupt = &set}}, {}).ending ==
        Ending::interrupted);
  CHECK_THROWS_WITH_AS(repair->search(matrix, {}, {}), doctest::Contains("proves nothing"), Unsupported);
}

TEST_CASE("the finders solve what one depth-first search cannot, and a seed varies them") {
  const Matrix matrix = bench::langford(80);
  const Job job{.limit = 1, .budget = {.max_nodes = 300'000}};
  CHECK(firsts("dlx", matrix, job).empty());
  for (const char* strategy : {"repair", "dlx+weighted+restarts", "dlx+restarts+belief", "auto"}) {
    CAPTURE(strategy);
    const auto found = firsts(strategy, matrix, job);
    REQUIRE(found.size() == 1);
    CHECK_FALSE(fault_in(matrix, found[0]));
    CHECK(firsts(strategy, matrix, job) == found);
    CHECK(firsts(strategy, matrix, job, 2) != found);
  }
}

TEST_CASE("a seed gives auto the same first solutions on any number of threads") {
  Cores cores(3);
  const Cores::Claim own(cores);
  for (const Matrix& matrix : {bench::langford(47), bench::queens(120), bench::pentominoes(3, 20)}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const auto alone = firsts("auto", matrix, {.limit = seed, .budget = {}}, seed);
      CHECK(std::set(alone.begin(), alone.end()).size() == seed);
      CHECK(firsts("auto", matrix, {.limit = seed, .budget = {}, .cores = &cores}, seed) == alone);
    }
  }
}

TEST_CASE("on a problem with no cycle, the beliefs are the true odds") {
  bench::Builder problem(4, 2);
  for (const std::vector<int>& option : {std::vector{0}, {0}, {0, 1}, {1}, {1, 4}, {2, 4}, {3}})
    problem.add(option);
  problem.add({2}, {{5, 1}});
  problem.add({3}, {{5, 2}});
  const Matrix matrix = problem.take();
  const Columns columns(matrix);
  Beliefs beliefs(columns);
  beliefs.update(Residue(columns), 60);
  const Solutions solutions = brute_force(matrix);
  for (const Label option : matrix.labels) {
    const auto with = static_cast<double>(std::ranges::count_if(
        solutions, [&](const auto& solution) { return std::ranges::count(solution, option) != 0; }));
    CHECK(beliefs.odds()[option] ==
          doctest::Approx(with / (static_cast<double>(solutions.size()) - with)).epsilon(1e-3));
  }
}

TEST_CASE("the finders take Sudoku, and repair only gives a first solution") {
  const Grid puzzle = Grid::parse(tests::kPuzzle);
  for (const char* strategy : kFinders) {
    CAPTURE(strategy);
    const Result result = Solver({.engine = strategy}).find_one(puzzle);
    CHECK(result.verdict == Verdict::solved);
    CHECK(result.solution == Grid::parse(tests::kSolution));
  }
  CHECK(Solver({.engine = "dlx+restarts+belief"}).solve(puzzle).verdict == Verdict::unique);
  CHECK_THROWS_AS(Solver({.engine = "repair"}).solve(puzzle), Unsupported);

  const Grid empty(Shape::sudoku(6, 6));
  const Result large = Solver({.budget = {.max_nodes = 2'000'000}}).solve(empty);
  CHECK(large.verdict == Verdict::multiple);
  CHECK(sudoku::is_solution(sudoku::view(empty), large.solution.value_or(empty).values()));
}

TEST_CASE("a trace takes every option back before a restart") {
  const Trace recorded =
      trace(problem_of(bench::langford(9)), {.engine = "dlx+restarts", .max_events = 20'000});
  int depth = 0;
  int restarts = 0;
  for (const Event& event : recorded.events) {
    depth += static_cast<int>(event.kind == Event::Kind::place) -
             static_cast<int>(event.kind == Event::Kind::undo);
    if (event.kind != Event::Kind::restart) continue;
    ++restarts;
    CHECK(depth == 0);
  }
  CHECK(restarts > 2);
}

}  // namespace
}  // namespace quadrille::cover
