// Every way to put a piece on the board, numbered as the options of the exact-cover problem are.
#pragma once

#include "packing/allowance.hpp"
#include "packing/puzzle.hpp"

namespace quadrille::packing {

/// One way round of one piece, with the places where it fits. Its placements are consecutive options.
struct Orientation {
  std::size_t piece;
  Figure shape;
  std::vector<int> steps;   ///< From the shape's first cell to each of its cells, in the board's numbers.
  std::vector<int> starts;  ///< Where that first cell may lie, ascending.
  Option first_option;
};

class Placements {
 public:
  /// Throws std::invalid_argument if there are too many.
  Placements(const Puzzle& puzzle, Allowance& allowance);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// In all of them together.
  [[nodiscard]] std::size_t cells() const { return cells_; }
  /// Throws std::out_of_range.
  [[nodiscard]] Packing::Placement at(Option option) const;

  /// Those that fit somewhere, in the order of their shapes.
  [[nodiscard]] std::span<const Orientation> orientations_of(std::size_t piece) const;

 private:
  std::vector<Orientation> orientations_;
  std::size_t size_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace quadrille::packing
