#include <iostream>
#include <quadrille/sudoku.hpp>

int main() {
  const auto puzzle = quadrille::Grid::parse(
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79");
  const quadrille::Result result = quadrille::Solver().solve(puzzle);
  if (!result.solution) return 1;
  std::cout << result.solution->to_string()
            << (result.verdict == quadrille::Verdict::unique ? " unique\n" : "\n");
}
