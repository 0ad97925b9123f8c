// The public headers, as a user calls them.

#include <doctest/doctest.h>

#include <set>
#include <thread>

#include "fixtures.hpp"
#include "quadrille/exact_cover.hpp"
#include "quadrille/sudoku.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("a count carries beyond 64 bits") {
  Count count = kUnlimited;
  count += 1;
  CHECK(count.to_string() == "18446744073709551616");
  CHECK_FALSE(count.to_uint64());
  CHECK(count == Count::parse("018446744073709551616"));
  CHECK(Count(kUnlimited) < count);
  CHECK(count < Count::parse("20000000000000000000"));
  CHECK(Count::parse("99999999999999999999") < Count::parse("100000000000000000000"));
  CHECK(Count(9) < 10);
  CHECK_THROWS_AS(Count::parse("-1"), std::invalid_argument);
}

TEST_CASE("bad shapes and grids are refused") {
  CHECK_THROWS_AS(Shape::sudoku(1, 9), std::invalid_argument);
  CHECK_THROWS_AS(Shape::sudoku(65536, 65536), std::invalid_argument);
  CHECK_THROWS_AS(Shape::latin(3), std::invalid_argument);
  CHECK_THROWS_AS(Shape::jigsaw(std::vector<int>(16, 1)), std::invalid_argument);
  CHECK_THROWS_AS(Grid::parse("123"), std::invalid_argument);
  CHECK_THROWS_AS(Grid::parse("5...............", Shape::sudoku(2, 2)), std::invalid_argument);
  CHECK_THROWS_AS(Grid().set(9, 0, 1), std::out_of_range);
  CHECK_THROWS_AS(Solver({.engine = "dxl"}), std::invalid_argument);
  CHECK_THROWS_AS(Solver({.engine = "slice"}).solve(Grid(Shape::latin(4))), std::invalid_argument);
}

TEST_CASE("a solver takes puzzles of mixed shapes") {
  Solver solver;
  const Grid small(Shape::sudoku(2, 2));
  const std::vector<Result> results =
      solver.solve(std::vector{Grid::parse(kPuzzle), small, Grid::parse(kImpossible)});
  REQUIRE(results.size() == 3);
  CHECK(results[0].solution == Grid::parse(kSolution));
  CHECK(results[1].verdict == Verdict::multiple);
  CHECK(results[2].verdict == Verdict::none);
  CHECK_FALSE(results[2].solution);
  CHECK(solver.find_one(small).verdict == Verdict::solved);
  CHECK(solver.count(small, 100).solutions == 100);
  int seen = 0;
  CHECK(solver.for_each(Grid(), [&](const Grid&) { return ++seen < 5; }).solutions == 5);
  CHECK(seen == 5);
}

TEST_CASE("flat arrays get a verdict and a solution for each puzzle") {
  std::vector<Value> values;
  for (const Grid& grid : {Grid::parse(kPuzzle), Grid(), Grid::parse(kImpossible)})
    values.insert(values.end(), grid.values().begin(), grid.values().end());
  std::vector<Verdict> verdicts(3);
  std::vector<Value> solutions(values.size(), 7);
  std::vector<Value> others(values.size(), 7);
  const auto grid_in = [](const std::vector<Value>& all, std::size_t index) {
    return Grid(Shape::sudoku(), std::span(all).subspan(index * 81, 81));
  };
  Solver solver;
  solver.solve({Shape::sudoku(), values}, {verdicts, solutions, others});
  CHECK(verdicts == std::vector{Verdict::unique, Verdict::multiple, Verdict::none});
  CHECK(grid_in(solutions, 0) == Grid::parse(kSolution));
  CHECK(sudoku::is_solution(view(Grid()), grid_in(others, 1).values()));
  CHECK(grid_in(others, 1) != grid_in(solutions, 1));
  CHECK(grid_in(others, 0) == Grid());
  CHECK(grid_in(solutions, 2) == Grid());

  CHECK_THROWS_AS(solver.solve({Shape::sudoku(), values}, {std::span(verdicts).first(2)}),
                  std::invalid_argument);
  values[200] = 10;
  CHECK_THROWS_WITH(solver.solve({Shape::sudoku(), values}, {verdicts}),
                    "puzzle 2 holds 10, but its size is 9");
}

TEST_CASE("a grid's pencilmarks bind its solutions") {
  const Grid empty(Shape::sudoku(2, 2));
  std::vector<ValueSet> marks(16, 0b1111);
  marks[0] = 0b0101;
  Grid marked(empty.shape(), empty.values(), marks);
  CHECK(Solver().count(marked).solutions == 288 / 2);
  CHECK(Solver().count_candidates(marked).candidates.front().tally.solutions == 288 / 4);
  CHECK(Solver().solve(std::vector{empty, marked, empty}).size() == 3);
  marked.set(0, 0, 2);
  CHECK(Solver().count(marked).solutions == 288 / 4);
  CHECK_THROWS_AS(Grid(empty.shape(), marked.values(), marks), std::invalid_argument);
}

TEST_CASE("a visitor may call its own solver") {
  Grid sparse = Grid::parse(kSolution);
  for (int cell = 0; cell < 18; ++cell) sparse.set(cell / 9, cell % 9, kBlank);
  for (const EngineInfo& engine : all_engines()) {
    if (!engine.available || !engine.solves || !engine.counts) continue;
    CAPTURE(engine.name);
    Solver solver({.engine = std::string(engine.name)});
    const Count expected = solver.count(sparse).solutions;
    std::set<std::string> seen;
    const Tally tally = solver.for_each(sparse, [&](const Grid& solution) {
      CHECK(solver.solve(Grid::parse(kPuzzle)).solution == Grid::parse(kSolution));
      CHECK(solver.for_each(sparse, [&](const Grid& inner) { return solver.count(inner).solutions == 1; })
                .solutions == expected);
      return seen.insert(solution.to_string()).second;
    });
    CHECK(expected > 1);
    CHECK(tally.solutions == expected);
    CHECK(seen.size() == expected);
  }
}

TEST_CASE("a cover problem keeps its names, and may grow between searches") {
  CoverProblem problem;
  const Item lamp = problem.add_secondary("lamp");
  const Item workspace = problem.add_primary("workspace");
  problem.add_option({workspace, {lamp, 3}});
  problem.add_option({workspace});
  CHECK(problem.count().solutions == 2);
  const CoverProblem before = problem;
  problem.add_option({problem.add_primary("shelf"), lamp});
  CHECK(problem.count().solutions == 1);
  CHECK(before.count().solutions == 2);
  CHECK(problem.items()[lamp].name == "lamp");
  CHECK(problem.uses_of(0) == std::vector<Use>{workspace, {lamp, 3}});
}

TEST_CASE("the example of Knuth's DLX3 has its one solution, from two threads at once") {
  CoverProblem problem;
  const Item x = problem.add_secondary();
  const Item a = problem.add_primary();
  const Item b = problem.add_primary();
  const Item c = problem.add_primary(2, 3);
  const Item y = problem.add_secondary();
  problem.add_option({a, b, {x, 2}, {y, 2}});
  problem.add_option({a, c, {x, 1}, {y, 1}});
  problem.add_option({c, {x, 2}});
  problem.add_option({b, {x, 1}});
  problem.add_option({c, {y, 1}});
  Tally counted;
  std::thread other([&] { counted = problem.count({.engine = "memo"}); });
  CHECK(problem.find_one().solution == std::vector<Option>{1, 3, 4});
  other.join();
  CHECK(counted.solutions == 1);

  CHECK_THROWS_AS(problem.add_option({x}), std::invalid_argument);
  CHECK_THROWS_AS(problem.add_option({a, a}), std::invalid_argument);
  CHECK_THROWS_AS(problem.add_option({{a, 1}}), std::invalid_argument);
  CHECK_THROWS_AS(problem.add_option({a, 9}), std::invalid_argument);
  CHECK_THROWS_AS(problem.add_primary(2, 1), std::invalid_argument);
  CHECK(CoverProblem().count().solutions == 1);
}

}  // namespace
}  // namespace quadrille::tests
