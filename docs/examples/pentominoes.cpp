// The twelve pentominoes in a 3 x 20 box. An option is one piece in one place: its item and five squares.

#include <algorithm>
#include <iostream>
#include <quadrille/exact_cover.hpp>
#include <set>
#include <string_view>

namespace {

constexpr int kHeight = 3;
constexpr int kWidth = 20;

/// The squares that a piece covers, in every position that fits. In a picture, / begins a new row.
std::set<std::set<int>> placements_of(std::string_view picture) {
  std::set<std::set<int>> placements;
  for (int position = 0; position < 8 * kHeight * kWidth; ++position) {
    const int turn = position % 8;
    std::set<int> squares;
    for (int i = 0, x = 0, y = 0; i < std::ssize(picture); ++i, ++x) {
      if (picture[i] == '/') std::tie(x, y) = std::pair(-1, y + 1);
      const int row = (position / 8 / kWidth) + ((turn < 4 ? x : y) * (turn % 2 == 0 ? 1 : -1));
      const int column = (position / 8 % kWidth) + ((turn < 4 ? y : x) * (turn % 4 < 2 ? 1 : -1));
      const bool inside = std::min(row, column) >= 0 && row < kHeight && column < kWidth;
      if (picture[i] == '#' && inside) squares.insert((column * kHeight) + row);
    }
    if (squares.size() == 5) placements.insert(squares);
  }
  return placements;
}

}  // namespace

int main() {
  quadrille::CoverProblem problem;
  for (int square = 0; square < kHeight * kWidth; ++square) problem.add_primary();
  for (const char* picture : {".##/##/.#", "#####", "####/#", "##/.###", "###/##", "###/.#/.#", "#.#/###",
                              "###/#/#", "#/##/.##", ".#/###/.#", "####/.#", "##/.#/.##"}) {
    const quadrille::Item piece = problem.add_primary();
    for (const std::set<int>& squares : placements_of(picture)) {
      std::vector<quadrille::Use> uses(squares.begin(), squares.end());
      uses.emplace_back(piece);
      problem.add_option(uses);
    }
  }
  std::cout << problem.count().solutions.to_string() << " tilings, counting mirror images\n";
}
