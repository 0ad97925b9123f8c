// Eight queens. Every row and column has exactly one queen, and every diagonal at most one.

#include <iostream>
#include <quadrille/exact_cover.hpp>

int main() {
  constexpr quadrille::Item kSide = 8;
  quadrille::CoverProblem problem;
  for (quadrille::Item line = 0; line < 2 * kSide; ++line) problem.add_primary();
  for (quadrille::Item diagonal = 0; diagonal < 4 * kSide; ++diagonal) problem.add_secondary();
  for (quadrille::Item row = 0; row < kSide; ++row) {
    for (quadrille::Item column = 0; column < kSide; ++column) {
      problem.add_option({row, kSide + column, (2 * kSide) + row + column, (5 * kSide) + row - column});
    }
  }
  std::cout << problem.count().solutions.to_string() << " ways\n";
}
