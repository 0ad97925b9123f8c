// Generating, grading and canonical forms.

#include <doctest/doctest.h>

#include <numeric>
#include <set>

#include "fixtures.hpp"
#include "setter/canon.hpp"
#include "setter/generate.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::tests {
namespace {

using Values = std::vector<Value>;

Count count_by_dlx(const Shape& shape, const Values& givens) {
  return search("dlx", sudoku::Batch({shape, givens}), engines::solve_request(false)).tally(0).solutions;
}

void check_proper_and_minimal(const Recipe& recipe, const setter::Draft& made) {
  CHECK(sudoku::is_solution({recipe.shape, made.givens}, made.solution));
  CHECK(count_by_dlx(recipe.shape, made.givens) == 1);
  for (const std::vector<int>& group : setter::clue_groups(recipe.shape.size(), recipe.symmetry)) {
    Values fewer = made.givens;
    for (const int cell : group) {
      CHECK((made.givens[cell] == kBlank) == (made.givens[group[0]] == kBlank));
      fewer[cell] = kBlank;
    }
    if (fewer != made.givens) CHECK(count_by_dlx(recipe.shape, fewer) == 2);
  }
}

TEST_CASE("generated puzzles are unique, symmetric and minimal, by another engine's account") {
  for (const Shape& shape :
       {Shape::sudoku(), Shape::sudoku(2, 3), Shape::latin(5), Shape::sudoku(2, 3).with(Rule::diagonal)}) {
    for (std::size_t symmetry = 0; symmetry < kSymmetryNames.size(); ++symmetry) {
      const Recipe recipe{.shape = shape, .seed = 1, .symmetry = static_cast<Symmetry>(symmetry)};
      for (const auto& made : setter::Generator(recipe, chosen_instruction_set()).make(0, 3))
        check_proper_and_minimal(recipe, made);
    }
  }
  CHECK(setter::clue_groups(9, Symmetry::rotate90)[1] == std::vector{1, 17, 79, 63});
}

TEST_CASE("an attempt does not depend on its batch or on the instruction set") {
  const Recipe recipe{.seed = 2};
  CHECK(setter::Generator(recipe, chosen_instruction_set()).make(0, 40)[37].givens ==
        setter::Generator(recipe, InstructionSet::portable).make(37, 1)[0].givens);
}

TEST_CASE("no step removes a true candidate, and no symmetry changes a rating") {
  Random random(1);
  std::set<std::string_view> used;
  for (const std::string_view name : kGradeNames) {
    const sudoku::Batch batch = tier(std::string(name), 100);
    const engines::Answers answers = search("dlx", batch, engines::solve_request(true));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const setter::Grading rating =
          setter::grade(batch[i], [&](std::string_view technique, const setter::Step& step) {
            used.insert(technique);
            for (const auto [cell, digit] : step.changes)
              REQUIRE((answers.solution(i)[cell] == digit + 1) == step.places);
          });
      CHECK(kGradeNames[static_cast<std::size_t>(rating.grade)] == name);
      CHECK(setter::grade(view(shuffled(Grid(batch.shape(), batch[i].givens), random))).hardest_technique ==
            rating.hardest_technique);
    }
  }
  CHECK(used.size() >= 13);
}

TEST_CASE("the rarest techniques are needed by these puzzles, and remove no true candidate") {
  for (const auto& [text, technique] :
       {std::pair("......13.9..8.1....3.7...9.86....51..7..5968.........71.398.......6......4...7...",
                  "hidden-quad"),
        {"...........69..28.7.....3.9.....571.4...1.......82.9..2..7.....9.8.6.....5.3.9.6.", "naked-quad"},
        {"........8.5...64..86...215..1....84...4.2...93.8..1.......14.....2.58.........59.", "jellyfish"}}) {
    const Grid puzzle = Grid::parse(text);
    const engines::Answers answers = search("dlx", sudoku::Batch(view(puzzle)), engines::solve_request(true));
    std::set<std::string_view> used;
    setter::grade(view(puzzle), [&](std::string_view name, const setter::Step& step) {
      used.insert(name);
      for (const auto [cell, digit] : step.changes)
        REQUIRE((answers.solution(0)[cell] == digit + 1) == step.places);
    });
    CHECK(used.contains(technique));
  }
}

/// Every order of the lines that keeps each run of `group` together.
std::vector<std::vector<int>> line_orders(int size, int group) {
  std::vector<std::vector<int>> orders;
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    bool together = true;
    for (int i = 0; i < size; ++i)
      together = together && order[i] / group == order[i / group * group] / group;
    if (together) orders.push_back(order);
  }
  return orders;
}

/// Replaces `least` if this arrangement, relabelled in order of appearance, is less.
void try_arrangement(const Grid& grid, const std::vector<int>& rows, const std::vector<int>& columns,
                     bool transposed, Values& least) {
  std::array<Value, 10> labels{};
  Value used = 0;
  bool less = false;
  for (std::size_t cell = 0; cell < least.size(); ++cell) {
    const int row = rows[cell / rows.size()];
    const int column = columns[cell % rows.size()];
    const Value value =
        grid.values()[transposed ? (column * rows.size()) + row : (row * rows.size()) + column];
    if (value != kBlank && labels[value] == 0) labels[value] = ++used;
    if (!less && labels[value] > least[cell]) return;
    less = less || labels[value] < least[cell];
    least[cell] = labels[value];
  }
}

Values least_by_brute_force(const Grid& grid) {
  const Shape& shape = grid.shape();
  Values least(shape.cell_count(), 99);
  const auto column_orders = line_orders(shape.size(), shape.box_columns());
  for (const auto& rows : line_orders(shape.size(), shape.box_rows())) {
    for (const auto& columns : column_orders) {
      try_arrangement(grid, rows, columns, false, least);
      if (shape.box_rows() == shape.box_columns()) try_arrangement(grid, rows, columns, true, least);
    }
  }
  return least;
}

TEST_CASE("the canonical form is the least equivalent") {
  Random random(2);
  const std::vector<std::pair<Grid, int>> solutions = {
      {Grid::parse("1234341221434321", Shape::sudoku(2, 2)), 200},
      {Grid::parse("123456456123231564564231312645645312", Shape::sudoku(2, 3)), 40},
      {Grid::parse(kSolution), 4}};
  for (const auto& [solution, trials] : solutions) {
    for (int trial = 1; trial <= trials; ++trial) {
      const Grid grid =
          random_grid(solution, solution.shape().cell_count() * trial / trials, trial % 2 == 1, random);
      const Values form = setter::canonical_form(grid.shape(), grid.values());
      CHECK(form == least_by_brute_force(grid));
      CHECK(form == setter::canonical_form(grid.shape(), shuffled(grid, random).values()));
    }
  }
}

TEST_CASE("so is that of a full grid, whether or not it keeps the rules") {
  Random random(3);
  for (const auto& [shape, trials] : {std::pair(Shape::sudoku(2, 2), 20),
                                      {Shape::sudoku(2, 3), 20},
                                      {Shape::sudoku(3, 2), 20},
                                      {Shape::sudoku(2, 4), 2},
                                      {Shape::sudoku(4, 2), 2},
                                      {Shape::sudoku(), 2}}) {
    for (int trial = 0; trial < trials; ++trial) {
      // A Latin square has full rows and columns too, but a value may come twice in a box.
      Grid seed(trial % 2 == 0 ? shape : Shape::latin(shape.size()));
      for (int value = 1; value < shape.size(); ++value)
        seed.set(value, static_cast<int>(random.below(shape.size())), static_cast<Value>(value));
      const engines::Answers solved = search("dlx", sudoku::Batch(view(seed)), engines::solve_request(true));
      if (solved.tally(0).solutions == 0) continue;
      const Grid grid = shuffled(Grid(shape, solved.solution(0)), random);
      CHECK(setter::canonical_form(shape, grid.values()) == least_by_brute_force(grid));
    }
  }
}

}  // namespace
}  // namespace quadrille::tests
