// Sets two rules of one's own beside Knuth's, in the search for one way to place n queens.

#include <algorithm>
#include <iostream>
#include <quadrille/compare.hpp>

using quadrille::Item;
using quadrille::SearchNode;

/// Of the items with the fewest branches, the one nearest to the middle of the list.
std::size_t fewest_then_central(const SearchNode& open) {
  const auto key = [&](std::size_t i) {
    return std::pair(open[i].branches, std::max(i, open.size() - 1 - i));
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < open.size(); ++i) {
    if (key(i) < key(best)) best = i;
  }
  return best;
}

/// How many live options share an item with this one. The option that rules out the fewest is tried first.
double rivals(const SearchNode& node, quadrille::Option option) {
  std::size_t count = 0;
  for (const Item item : node.items_of(option)) count += node.options_of(item).size() - 1;
  return static_cast<double>(count);
}

quadrille::Corpus queens(Item n) {
  quadrille::CoverProblem problem;
  for (Item line = 0; line < 2 * n; ++line) problem.add_primary();
  for (Item diagonal = 0; diagonal < 4 * n; ++diagonal) problem.add_secondary();
  for (Item row = 0; row < n; ++row) {
    for (Item column = 0; column < n; ++column)
      problem.add_option({row, n + column, (2 * n) + row + column, (5 * n) + row - column});
  }
  return {.name = std::to_string(n) + " queens", .puzzles = {}, .problem = problem};
}

int main() {
  std::vector<quadrille::Corpus> family;
  for (Item n = 20; n <= 120; n += 10) family.push_back(queens(n));
  const quadrille::Comparison comparison =
      quadrille::compare(family, {.engines = {"dlx"},
                                  .rules = {{.name = "central", .choose = fewest_then_central},
                                            {.name = "fewest rivals", .rank = rivals}},
                                  .first = true,
                                  .repeat = 1,
                                  .least_seconds = 0,
                                  .problem_budget = {.max_nodes = 20'000}});
  for (const quadrille::Standing& standing : comparison.summary)
    std::cout << standing.engine << ": solved " << standing.solved << " of " << standing.problems << '\n';
}
