// Graph colouring: each vertex takes one colour, and each edge has each colour at one end at most.
// The graph here is Sudoku's, whose cells are joined if they share a row, a column or a box.

#include <iostream>
#include <quadrille/exact_cover.hpp>
#include <string>

namespace {

bool joined(int a, int b) {
  return a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
}

}  // namespace

int main() {
  std::string colours = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  quadrille::CoverProblem problem;
  std::vector<std::vector<quadrille::Use>> uses;  // For each vertex and colour.
  int edges = 0;
  for (int vertex = 0; vertex < 81; ++vertex) {
    uses.insert(uses.end(), 9, {problem.add_primary()});
    for (int other = 0; other < vertex; ++other) {
      if (!joined(vertex, other)) continue;
      ++edges;
      for (int colour = 0; colour < 9; ++colour) {
        const quadrille::Item edge_in_colour = problem.add_secondary();
        for (const int end : {vertex, other}) uses[(end * 9) + colour].emplace_back(edge_in_colour);
      }
    }
  }
  std::vector<int> meaning;  // Of each option: vertex * 9 + colour.
  for (int choice = 0; choice < 729; ++choice) {
    if (colours[choice / 9] != '.' && colours[choice / 9] != '1' + (choice % 9)) continue;
    problem.add_option(uses[choice]);
    meaning.push_back(choice);
  }
  const auto solution = problem.find_one().solution;
  if (!solution) return 1;
  for (const quadrille::Option option : *solution)
    colours[meaning[option] / 9] = static_cast<char>('1' + (meaning[option] % 9));
  std::cout << "81 vertices, " << edges << " edges\n" << colours << '\n';
}
