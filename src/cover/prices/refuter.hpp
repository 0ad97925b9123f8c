// Tries to show that a problem has no solution, with no search, by the prices of its linear relaxation.
#pragma once

#include "cover/contender.hpp"

namespace quadrille::cover::prices {

/// The matrix must outlive it. It finishes only by refuting, and withdraws once it cannot.
std::unique_ptr<Contender> make_refuter(const Matrix& matrix);

inline std::uint64_t bytes_of_refuter(const Matrix& matrix) {
  return (100 * matrix.items.size()) + (300 * std::uint64_t{matrix.item_count});
}

}  // namespace quadrille::cover::prices
