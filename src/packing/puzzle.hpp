// A packing puzzle as its text states it.
#pragma once

#include <climits>
#include <string>

#include "packing/geometry.hpp"
#include "quadrille/packing.hpp"

namespace quadrille::packing {

/// The most cells of the box round a board, and of all the pieces together.
inline constexpr int kMostCells = 100'000;

using Cell = Packing::Box::Cell;

struct Board : Packing::Box {
  [[nodiscard]] int cell_at(const Point& point) const {
    return (((point[0] * rows) + point[1]) * columns) + point[2];
  }
  [[nodiscard]] Point point_of(int cell) const {
    return {cell / columns / rows, cell / columns % rows, cell % columns};
  }
  [[nodiscard]] Point extent() const { return {layers, rows, columns}; }

  [[nodiscard]] std::string name_of(int cell) const {
    const auto [layer, row, column] = point_of(cell);
    return 'r' + std::to_string(row + 1) + 'c' + std::to_string(column + 1) +
           (layers > 1 ? 'z' + std::to_string(layer + 1) : "");
  }
};

struct Copies {
  static constexpr int kAny = INT_MAX;
  int least = 1;
  int most = 1;
};

struct Piece {
  std::string name;
  Figure figure;
  Copies copies;
  std::size_t line;
  bool is_bare_number = false;  ///< As in `piece 2`, where the name may have been meant as a count.
};

struct Puzzle {
  std::string name;
  std::string comment = {};
  Board board = {};
  std::vector<Piece> pieces = {};
  Turns turns = Turns::all;

  /// The start of a message, as in "soma.pack:3: ". Line 0 stands for the whole text.
  [[nodiscard]] std::string at(std::size_t line) const {
    return name + (line == 0 ? "" : ':' + std::to_string(line)) + ": ";
  }
};

/// Throws std::invalid_argument at the first mistake.
Puzzle read_puzzle(std::string_view text, const PackingOptions& options);

/// A piece of the user's text, fit to stand in a message.
std::string in_quotes(std::string_view text);

}  // namespace quadrille::packing
