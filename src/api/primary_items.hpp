// From the solvers' numbers for items back to the caller's.
#pragma once

#include "quadrille/exact_cover.hpp"

namespace quadrille {

/// The problem's own numbers for the first items of its matrix, which are those that a search can choose.
inline std::vector<Item> primary_items_of(const CoverProblem& problem) {
  std::vector<Item> primary;
  for (Item item = 0; item < problem.items().size(); ++item) {
    if (problem.items()[item].primary) primary.push_back(item);
  }
  return primary;
}

}  // namespace quadrille
