// Rules beyond rows, columns and boxes, against known counts and against the rules as people state them.

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille::tests {
namespace {

Grid with_first_row(const Shape& shape) {
  Grid grid(shape);
  for (int column = 0; column < shape.size(); ++column) grid.set(0, column, column + 1);
  return grid;
}

TEST_CASE("a shape says what it is, in whatever order it was made") {
  const Shape shape = Shape::sudoku().with(Rule::antiking).with(Rule::windoku).with(Rule::diagonal);
  CHECK(shape ==
        Shape::sudoku().with(Rule::diagonal).with(Rule::antiking).with(Rule::windoku).with(Rule::diagonal));
  CHECK(shape.has(Rule::windoku));
  CHECK_FALSE(shape.has(Rule::regions));
  CHECK_FALSE(shape.has_at_most(Rule::boxes));
  CHECK(shape.full_unit_count() == 27 + 2 + 4);
  CHECK(shape.unit_count() == 33 + 64);
  CHECK(shape.rule_of(29) == Rule::windoku);
  CHECK(std::ranges::equal(shape.cells_of(32), std::array{50, 51, 52, 59, 60, 61, 68, 69, 70}));
  CHECK_THROWS_AS(std::ignore = Shape::sudoku(2, 3).with(Rule::windoku), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = Shape::latin(4).with(Rule::disjoint), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = Shape::sudoku().with_regions(std::vector<int>(16)), std::invalid_argument);
}

TEST_CASE("every general engine counts the 6x6 grids of each rule") {
  for (const auto& [rule, grids] : {std::pair(Rule::diagonal, 12),
                                    {Rule::disjoint, 3888},
                                    {Rule::antiknight, 16},
                                    {Rule::antiking, 103}}) {
    const Grid grid = with_first_row(Shape::sudoku(2, 3).with(rule));
    for (const EngineInfo& engine : all_engines()) {
      if (!engine.available || !engine.counts || !engine.any_shape || (engine.name == "sat" && grids > 200))
        continue;
      CAPTURE(engine.name);
      CHECK(Solver({.engine = std::string(engine.name)}).count(grid).solutions == grids);
    }
  }
}

TEST_CASE("the four grids under both chess rules keep equal values a move apart") {
  int seen = 0;
  Solver().for_each(with_first_row(Shape::sudoku().with(Rule::antiknight).with(Rule::antiking)),
                    [&](const Grid& grid) {
                      for (int pair = 0; pair < 81 * 81; ++pair) {
                        const int down = (pair / 81 / 9) - (pair % 81 / 9);
                        const int across = (pair / 81 % 9) - (pair % 9);
                        const int squared_distance = (down * down) + (across * across);
                        if (squared_distance == 2 || squared_distance == 5)
                          REQUIRE(grid.values()[pair / 81] != grid.values()[pair % 81]);
                      }
                      return ++seen != 0;
                    });
  CHECK(seen == 4);
}

TEST_CASE("boxes and regions hold together") {
  const std::vector<int> places_in_boxes = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
  CHECK(Solver().count(Grid(Shape::sudoku(2, 2).with_regions(places_in_boxes))).solutions == 168);
  CHECK(Solver().count(Grid(Shape::sudoku(2, 2).with(Rule::disjoint))).solutions == 168);
}

}  // namespace
}  // namespace quadrille::tests
