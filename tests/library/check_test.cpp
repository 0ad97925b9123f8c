// Judging answers and clues, against a list of every solution; and random equivalents.

#include "quadrille/check.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "fixtures.hpp"
#include "quadrille/setter.hpp"

namespace quadrille::tests {
namespace {

/// Whether every value of `part` is in `whole`.
bool is_within(const Grid& part, const Grid& whole) {
  return std::ranges::equal(part.values(), whole.values(),
                            [](Value a, Value b) { return a == kBlank || a == b; });
}

std::vector<Grid> all_small_grids() {
  std::vector<Grid> grids;
  Solver({.engine = "naive"}).for_each(Grid(Shape::sudoku(2, 2)), [&](const Grid& grid) {
    grids.push_back(grid);
    return true;
  });
  REQUIRE(grids.size() == 288);
  return grids;
}

Grid thinned(Grid grid, std::uint64_t keep_in_16, bool spoil, Random& random) {
  for (int cell = 0; cell < 16; ++cell) {
    if (random.below(16) >= keep_in_16) grid.set(cell / 4, cell % 4, kBlank);
  }
  const auto cell = static_cast<int>(random.below(16));
  if (spoil) grid.set(cell / 4, cell % 4, 1 + random.below(4));
  return grid;
}

TEST_CASE("an answer's verdict is what the list of all 4x4 grids says") {
  const std::vector<Grid> grids = all_small_grids();
  Random random(1);
  std::array<int, 4> seen{};
  for (int round = 0; round < 2000; ++round) {
    const Grid& full = grids[random.below(grids.size())];
    const Grid puzzle = thinned(full, 4, round % 7 == 0, random);
    const Grid answer = thinned(round % 5 == 0 ? grids[random.below(grids.size())] : full,
                                round % 2 == 0 ? 16 : 3, round % 3 == 0, random);
    const bool fits = std::ranges::any_of(
        grids, [&](const Grid& grid) { return is_within(puzzle, grid) && is_within(answer, grid); });
    const bool has_blanks = std::ranges::count(answer.values(), kBlank) != 0;
    const AnswerCheck check = check_answer(puzzle, answer, {.count_right_cells = round % 4 < 2});
    CAPTURE(puzzle.to_string() + ' ' + answer.to_string());
    CHECK((check.verdict == AnswerVerdict::wrong) == !fits);
    CHECK((check.verdict == AnswerVerdict::partial) == (fits && has_blanks));
    if (!fits)
      CHECK(check.detail.find(sudoku::cell_name(puzzle.shape(), check.cell.value_or(-1))) !=
            std::string::npos);
    ++seen.at(static_cast<std::size_t>(check.verdict));
  }
  CHECK(std::min({seen[0], seen[1], seen[2]}) > 100);
}

TEST_CASE("a wrong answer's detail names the cell, and its other cells count as right") {
  const Grid puzzle = Grid::parse(kPuzzle);
  Grid answer = Grid::parse(kSolution);
  answer.set(0, 2, 2);
  const AnswerCheck clash = check_answer(puzzle, answer, {.count_right_cells = true});
  CHECK(clash.detail == "r1c3 and r1c9 are both 2 in row 1");
  CHECK(clash.cell == 2);
  CHECK(clash.right_cells == 50);

  Grid dead_end = puzzle;
  dead_end.set(0, 2, 1);
  CHECK(check_answer(puzzle, dead_end).detail == "r1c3 is 1 but the solution has 4");
  CHECK(check_answer(puzzle, dead_end, {.symbols = "ABCDEFGHI"}).detail ==
        "r1c3 is A but the solution has D");
  CHECK_THROWS_AS(check_answer(puzzle, Grid(Shape::latin(4))), std::invalid_argument);

  const Grid marked(Shape::sudoku(), Grid().values(), std::vector<ValueSet>(81, 0xFF));
  CHECK(check_answer(marked, Grid::parse(kSolution)).detail == "r1c7 is 9 but its pencilmarks forbid that");
}

TEST_CASE("the spare clues are those that the list of all 4x4 grids says") {
  const std::vector<Grid> grids = all_small_grids();
  const auto solutions = [&](const Grid& puzzle) {
    return std::ranges::count_if(grids, [&](const Grid& grid) { return is_within(puzzle, grid); });
  };
  Random random(2);
  std::array<int, 5> seen{};
  for (int round = 0; round < 1000; ++round) {
    const Grid puzzle = thinned(grids[random.below(grids.size())], 6, round % 5 == 0, random);
    std::vector<int> spare;
    for (int cell = 0; cell < 16 && solutions(puzzle) == 1; ++cell) {
      Grid fewer = puzzle;
      fewer.set(cell / 4, cell % 4, kBlank);
      if (fewer != puzzle && solutions(fewer) == 1) spare.push_back(cell);
    }
    const ClueCheck check = check_clues(puzzle);
    CHECK(check.spare == spare);
    CHECK((check.verdict == ClueVerdict::none) == (solutions(puzzle) == 0));
    CHECK((check.verdict == ClueVerdict::multiple) == (solutions(puzzle) > 1));
    CHECK((check.verdict == ClueVerdict::reducible) == !spare.empty());
    ++seen.at(static_cast<std::size_t>(check.verdict));
  }
  CHECK(std::min({seen[0], seen[1], seen[2], seen[3]}) > 0);
}

TEST_CASE("a check that runs out of budget says so") {
  const Grid puzzle = Grid::parse(kPuzzle);
  Solver solver({.engine = "dlx", .budget = {.max_nodes = 3}});
  const FlatPuzzles flat{puzzle.shape(), puzzle.values()};
  CHECK(check_answers(solver, flat, puzzle.values())[0].verdict == AnswerVerdict::unknown);
  CHECK(check_clues(solver, flat)[0].ending == Ending::budget);
}

TEST_CASE("a shuffled puzzle is equivalent, and keeps its solution") {
  const Grid puzzle = Grid::parse(kPuzzle);
  Shuffler pairs(5);
  Shuffler singles(5);
  for (int round = 0; round < 20; ++round) {
    const auto [image, solution] = pairs.shuffle(puzzle, Grid::parse(kSolution));
    CHECK(image != puzzle);
    CHECK(image == singles.shuffle(puzzle));
    CHECK(canonical_form(image) == canonical_form(puzzle));
    CHECK(Solver().solve(image).solution == solution);
  }
}

}  // namespace
}  // namespace quadrille::tests
