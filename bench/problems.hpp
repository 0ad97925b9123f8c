// Classic exact-cover problems, for the benchmarks and the tests.
#pragma once

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::bench {

class Builder {
 public:
  explicit Builder(int primary, int secondary = 0) {
    matrix_.bounds.resize(primary);
    matrix_.item_count = primary + secondary;
  }

  void set_bounds(int item, std::uint32_t lower, std::uint32_t upper) {
    matrix_.bounds[item] = {lower, upper};
  }

  /// `coloured` pairs secondary items with their colours.
  void add(const std::vector<int>& items, const std::vector<std::pair<int, int>>& coloured = {}) {
    for (const int item : items) matrix_.add_entry(item);
    for (const auto& [item, colour] : coloured) matrix_.add_entry(item, colour);
    matrix_.end_option(matrix_.option_count());
  }

  cover::Matrix take() { return std::move(matrix_); }

 private:
  cover::Matrix matrix_;
};

/// Rows and columns are listed from the middle outwards, which makes the tree smaller.
inline cover::Matrix queens(int n) {
  const auto rank = [n](int line) {
    return line < (n + 1) / 2 ? 2 * (((n - 1) / 2) - line) : (2 * (line - ((n + 1) / 2))) + 1;
  };
  Builder problem(2 * n, 2 * ((2 * n) - 1));
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      problem.add(
          {2 * rank(row), (2 * rank(column)) + 1, (2 * n) + row + column, (5 * n) - 2 + row - column});
    }
  }
  return problem.take();
}

inline cover::Matrix langford(int n) {
  Builder problem(3 * n);
  for (int k = 1; k <= n; ++k) {
    for (int slot = 0; slot + k + 1 < 2 * n; ++slot) problem.add({k - 1, n + slot, n + slot + k + 1});
  }
  return problem.take();
}

inline cover::Matrix dominoes(int height, int width) {
  Builder problem(height * width);
  for (int cell = 0; cell < height * width; ++cell) {
    if (cell % height + 1 < height) problem.add({cell, cell + 1});
    if (cell + height < height * width) problem.add({cell, cell + height});
  }
  return problem.take();
}

/// Of a set of n elements.
inline cover::Matrix partitions(int n) {
  Builder problem(n);
  for (int subset = 1; subset < 1 << n; ++subset) {
    std::vector<int> items;
    for (int element = 0; element < n; ++element) {
      if ((subset >> element) % 2 == 1) items.push_back(element);
    }
    problem.add(items);
  }
  return problem.take();
}

inline cover::Matrix latin_squares(int n) {
  Builder problem(3 * n * n);
  for (int cell = 0; cell < n * n; ++cell) {
    for (int value = 0; value < n; ++value)
      problem.add({cell, ((n + (cell / n)) * n) + value, (((2 * n) + (cell % n)) * n) + value});
  }
  return problem.take();
}

/// Colours. Square tiles whose edges are light or dark, an even number of them dark, must match where they
/// meet and be light at the border. There are 2^((height - 1)(width - 1)) ways.
inline cover::Matrix even_tiles(int height, int width) {
  const int cells = height * width;
  Builder problem(cells, 2 * cells);  // Each cell owns its lower and its right edge.
  for (int cell = 0; cell < cells; ++cell) {
    std::vector<int> edges;
    if (cell % height != 0) edges.push_back(cells + cell - 1);
    if (cell % height != height - 1) edges.push_back(cells + cell);
    if (cell >= height) edges.push_back((2 * cells) + cell - height);
    if (cell + height < cells) edges.push_back((2 * cells) + cell);
    for (unsigned dark = 0; dark < 1U << edges.size(); ++dark) {
      std::vector<std::pair<int, int>> tile;
      for (const int edge : edges) tile.emplace_back(edge, 1 + ((dark >> tile.size()) % 2));
      if (std::popcount(dark) % 2 == 0) problem.add({cell}, tile);
    }
  }
  return problem.take();
}

/// Multiplicities. The n x n matrices of zeros and ones with two ones in each row and column.
inline cover::Matrix two_ones_in_each_line(int n) {
  Builder problem(2 * n);
  for (int line = 0; line < 2 * n; ++line) problem.set_bounds(line, 2, 2);
  for (int cell = 0; cell < n * n; ++cell) problem.add({cell / n, n + (cell % n)});
  return problem.take();
}

/// Loose bounds. So many queens occupy or attack every square.
inline cover::Matrix guarding_queens(int n, std::uint32_t queens) {
  Builder problem((n * n) + 1);
  for (int square = 0; square < n * n; ++square) {
    problem.set_bounds(square, 1, queens);
    std::vector<int> items = {n * n};
    for (int other = 0; other < n * n; ++other) {
      const int rows = (square / n) - (other / n);
      const int columns = (square % n) - (other % n);
      if (rows == 0 || columns == 0 || rows == columns || rows == -columns) items.push_back(other);
    }
    problem.add(items);
  }
  problem.set_bounds(n * n, queens, queens);
  return problem.take();
}

using Polyomino = std::vector<std::pair<int, int>>;

/// Sorted, and touching both axes.
inline Polyomino normalised(Polyomino squares) {
  const int top = std::ranges::min(squares).first;
  const int left = std::ranges::min(squares, {}, &Polyomino::value_type::second).second;
  for (auto& [row, column] : squares) std::tie(row, column) = std::pair(row - top, column - left);
  std::ranges::sort(squares);
  return squares;
}

inline std::set<Polyomino> orientations_of(Polyomino squares) {
  std::set<Polyomino> orientations;
  for (int turn = 0; turn < 8; ++turn) {
    for (auto& [row, column] : squares)
      std::tie(row, column) = turn == 4 ? std::pair(column, row) : std::pair(column, -row);
    orientations.insert(normalised(squares));
  }
  return orientations;
}

/// Each free polyomino of this size, as its orientations, grown a square at a time.
inline std::set<std::set<Polyomino>> polyominoes(int size) {
  if (size == 1) return {{{{0, 0}}}};
  std::set<std::set<Polyomino>> pieces;
  for (const auto& smaller : polyominoes(size - 1)) {
    for (const Polyomino& squares : smaller) {
      for (const auto& [row, column] : squares) {
        Polyomino grown = squares;
        grown.emplace_back(row + 1, column);
        if (std::ranges::count(grown, grown.back()) == 1) pieces.insert(orientations_of(grown));
      }
    }
  }
  return pieces;
}

inline cover::Matrix pentominoes(int height, int width) {
  Builder problem(12 + (height * width));
  int piece = 0;
  for (const auto& orientations : polyominoes(5)) {
    for (const Polyomino& squares : orientations) {
      for (int corner = 0; corner < height * width; ++corner) {
        std::vector<int> items = {piece};
        for (const auto& [row, column] : squares) {
          if ((corner % height) + row < height && (corner / height) + column < width)
            items.push_back(12 + corner + row + (column * height));
        }
        if (items.size() == 6) problem.add(items);
      }
    }
    ++piece;
  }
  return problem.take();
}

}  // namespace quadrille::bench
