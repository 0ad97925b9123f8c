// The public headers, as a user calls them.

#include <doctest/doctest.h>

#include <thread>

#include "fixtures.hpp"
#include "quadrille/exact_cover.hpp"
#include "quadrille/sudoku.hpp"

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
