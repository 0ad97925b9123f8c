// The 3 x 3 magic square, with colours. Each line takes three numbers that add up to 15, and each number
// takes a cell. A cell is a secondary item whose colour is its number, so all that touch it must agree.

#include <array>
#include <iostream>
#include <quadrille/exact_cover.hpp>
#include <string>

int main() {
  quadrille::CoverProblem problem;
  for (int cell = 0; cell < 9; ++cell) problem.add_secondary();
  for (unsigned number = 1; number <= 9; ++number) {
    const quadrille::Item placed = problem.add_primary();
    for (quadrille::Item cell = 0; cell < 9; ++cell) problem.add_option({placed, {cell, number}});
  }
  using Line = std::array<quadrille::Item, 3>;
  for (const Line cells :
       {Line{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}) {
    const quadrille::Item line = problem.add_primary();
    for (unsigned a = 1; a <= 9; ++a) {
      for (unsigned b = 1; b <= 9; ++b) {
        if (a + b >= 6 && a + b <= 14)
          problem.add_option({line, {cells[0], a}, {cells[1], b}, {cells[2], 15 - a - b}});
      }
    }
  }
  const quadrille::Tally tally = problem.for_each([](std::span<const quadrille::Option> options) {
    std::string square(9, ' ');
    for (const quadrille::Option option : options.first(9))
      square[option % 9] = static_cast<char>('1' + (option / 9));
    std::cout << square << '\n';
    return true;
  });
  std::cout << tally.solutions.to_string() << " squares\n";
}
