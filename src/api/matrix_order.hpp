// From the solvers' numbers for items back to the caller's.
#pragma once

#include <algorithm>
#include <numeric>

#include "quadrille/exact_cover.hpp"

namespace quadrille {

/// The problem's own number for each item of its matrix, which has the primary ones first.
inline std::vector<Item> items_in_matrix_order(const CoverProblem& problem) {
  std::vector<Item> items(problem.items().size());
  std::iota(items.begin(), items.end(), 0);
  std::ranges::stable_partition(items, [&](Item item) { return problem.items()[item].primary; });
  return items;
}

}  // namespace quadrille
