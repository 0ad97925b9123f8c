// A rule of one's own in a comparison: what it sees, and the order that it asks for.

#include <cmath>

#include "quadrille/compare.hpp"
#include "random_covers.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

Measurement run_rule(const OwnRule& rule, const Corpus& corpus, bool first = false) {
  return compare({corpus}, {.engines = {}, .rules = {rule}, .first = first, .repeat = 1, .least_seconds = 0})
      .results.at(0);
}

Corpus corpus_for_a_rule(const CoverProblem& problem) {
  return {.name = "p", .puzzles = {}, .problem = problem};
}

TEST_CASE("in any order of items and options, a rule finds every solution once") {
  Random random(374);
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const cover::Matrix matrix =
        round % 2 == 0 ? cover::branching_problem(random, 16, false) : cover::small_problem(random, false);
    const CoverProblem problem = cover::problem_of(matrix);
    bool sees_the_truth = true;
    OwnRule rule{.name = "dice", .rank = [&](const SearchNode& node, Option option) {
                   std::vector<Item> items;
                   for (const Use use : problem.uses_of(option)) items.push_back(use.item);
                   sees_the_truth = sees_the_truth && node.items_of(option) == items &&
                                    std::ranges::all_of(items, [&](Item item) {
                                      return std::ranges::count(node.options_of(item), option) == 1;
                                    });
                   return random.below(3);
                 }};
    if (round % 3 != 0) rule.choose = [&](const SearchNode& node) { return random.below(node.size()); };
    CHECK(run_rule(rule, corpus_for_a_rule(problem)).solutions == Count(cover::brute_force(matrix).size()));
    CHECK(sees_the_truth);
  }
}

TEST_CASE("options are tried from the least rank up, under the problem's own numbers") {
  for (const std::uint32_t uses : {1, 2}) {
    CoverProblem problem;
    const Item shared = problem.add_secondary();
    const Item many = problem.add_primary("many", uses, uses);
    const Item last = problem.add_primary();
    for (int copy = 0; copy < 4; ++copy) problem.add_option({many});
    problem.add_option({many, shared});
    problem.add_option({last, shared});
    problem.add_option({last});
    std::vector<std::vector<Option>> left_for_last;
    const OwnRule rule{"backwards",
                       [&](const SearchNode& node) {
                         if (node[0].item == last) left_for_last.push_back(node.options_of(last));
                         if (node.options_of(many).size() == 5)
                           CHECK(node.options_of(shared) == std::vector<Option>{4, 5});
                         return 0;
                       },
                       [](const SearchNode&, Option option) { return 1 - (option * 1e-12); }};
    CHECK(run_rule(rule, corpus_for_a_rule(problem), true).solutions == Count(1));
    CHECK(left_for_last.at(0) == std::vector<Option>{6});
    const OwnRule mad{.name = "mad", .rank = [](const SearchNode&, Option) { return std::nan(""); }};
    CHECK_THROWS_AS(run_rule(mad, corpus_for_a_rule(problem)), std::invalid_argument);
  }
}

TEST_CASE("on a puzzle, a rule sees cells and values") {
  std::vector<Option> second_cell;
  std::vector<Item> items;
  const OwnRule rule{"peek", [&](const SearchNode& node) {
                       if (items.empty()) {
                         second_cell = node.options_of(1);
                         items = node.items_of(second_cell.at(0));
                       }
                       return 0;
                     }};
  const Corpus corpus{"p", {Grid::parse("1..3............", Shape::sudoku(2, 2))}};
  CHECK(run_rule(rule, corpus).failure.empty());
  CHECK(second_cell == std::vector<Option>{4 + 1, 4 + 3});
  // The cell; and a 2 in the first row, the second column and the first box.
  CHECK(items == std::vector<Item>{1, 16 + 1, 16 + (5 * 4) + 1, 16 + (8 * 4) + 1});
}

}  // namespace
}  // namespace quadrille::tests
