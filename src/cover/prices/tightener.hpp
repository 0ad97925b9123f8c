// Coarse prices as a contender. They refute the problem, or tighten it for another search, or else withdraw.
#pragma once

#include "cover/contender.hpp"

namespace quadrille::cover::prices {

/// The matrix must outlive it. `search` is given the tightened problem.
std::unique_ptr<Contender> make_tightener(const Matrix& matrix, ContenderFactory search);

/// Without them there is nothing to tighten.
inline bool has_optional_items(const Matrix& matrix) {
  return matrix.item_count > matrix.primary_count() || std::ranges::count(matrix.bounds, Bounds{0, 1}) != 0;
}

}  // namespace quadrille::cover::prices
