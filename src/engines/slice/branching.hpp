// Chooses every lane's branch cell at once, by arithmetic on sliced numbers.
//
// Of the cells with two candidates it takes the one with the most unsolved peers, since either value there
// then has the most to act on.
#pragma once

#include <algorithm>
#include <array>

#include "engines/slice/inference.hpp"

QUADRILLE_KERNEL_BEGIN

/// A small number in every lane: a vector for each binary digit, least first.
template <std::size_t kBits>
using Number = std::array<Vector, kBits>;

/// A ripple-carry adder. The caller knows that the sum fits kSum bits.
template <std::size_t kSum, std::size_t kA, std::size_t kB>
QUADRILLE_INLINE Number<kSum> add(const Number<kA>& a, const Number<kB>& b, Vector carry = Vector{}) {
  Number<kSum> sum;
  QUADRILLE_UNROLL
  for (std::size_t i = 0; i < kSum; ++i) {
    const Vector x = i < kA ? a[i] : Vector{};
    const Vector y = i < kB ? b[i] : Vector{};
    sum[i] = x ^ y ^ carry;
    carry = (x & y) | ((x ^ y) & carry);
  }
  return sum;
}

/// In the lanes of `eligible` where `score` is at least `best`, replaces `best`. Returns those lanes.
template <std::size_t kBits>
QUADRILLE_INLINE Vector raise(Number<kBits>& best, const Number<kBits>& score, Vector eligible) {
  Vector wins = ~Vector{};
  QUADRILLE_UNROLL
  for (std::size_t i = 0; i < kBits; ++i) wins ^= (best[i] ^ score[i]) & (wins ^ score[i]);
  wins &= eligible;
  QUADRILLE_UNROLL
  for (std::size_t i = 0; i < kBits; ++i) best[i] ^= (best[i] ^ score[i]) & wins;
  return wins;
}

/// Writes Node::kBranchCell. Returns the lanes that have a cell with two candidates; for the others it is
/// void.
inline Vector choose_branch_cells(const CellVectors& singles, const CellVectors& pairs, Lanes& lanes) {
  const auto unsolved_in = [&](unsigned first, unsigned step) {
    return add<2>(Number<1>{~singles[first]}, Number<1>{~singles[first + step]},
                  ~singles[first + (2 * step)]);
  };
  std::array<std::array<Number<2>, 9>, 3> column_triads;  // [band][column]
  for (unsigned band = 0; band < 3; ++band) {
    for (unsigned column = 0; column < 9; ++column)
      column_triads[band][column] = unsolved_in((band * 27) + column, 9);
  }

  CellVectors winners;
  Number<5> best{};
  Number<7> best_cell{};
  Vector any{};
  for (unsigned band = 0; band < 3; ++band) {
    // A cell's peers are its box, and the rest of its row and of its column.
    std::array<Number<3>, 9> rest_of_column;
    for (unsigned column = 0; column < 9; ++column) {
      rest_of_column[column] =
          add<3>(column_triads[(band + 1) % 3][column], column_triads[(band + 2) % 3][column]);
    }
    std::array<Number<4>, 3> boxes;
    for (unsigned stack = 0; stack < 3; ++stack) {
      const Number<2>* const triads = &column_triads[band][stack * 3];
      boxes[stack] = add<4>(add<3>(triads[0], triads[1]), triads[2]);
    }
    for (unsigned row = band * 3; row < (band * 3) + 3; ++row) {
      const std::array row_triads = {unsolved_in(row * 9, 1), unsolved_in((row * 9) + 3, 1),
                                     unsolved_in((row * 9) + 6, 1)};
      for (unsigned stack = 0; stack < 3; ++stack) {
        const Number<4> box_and_row =
            add<4>(boxes[stack], add<3>(row_triads[(stack + 1) % 3], row_triads[(stack + 2) % 3]));
        for (unsigned column = stack * 3; column < (stack * 3) + 3; ++column) {
          const unsigned cell = (row * 9) + column;
          winners[cell] = raise(best, add<5>(box_and_row, rest_of_column[column]), pairs[cell]);
        }
      }
    }
  }

  // The last cell to have raised a lane's best score is its choice.
  QUADRILLE_PRAGMA(GCC unroll 81)
  for (int cell = kCells - 1; cell >= 0; --cell) {
    const Vector chosen = winners[cell] & ~any;
    any |= chosen;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 7; ++i) {
      if (has_bit(cell, i)) best_cell[i] |= chosen;
    }
  }
  for (unsigned i = 0; i < 7; ++i) lanes.branch_cell_bit(i) = best_cell[i];
  lanes.branch_cell_bit(7) = Vector{};
  return any;
}

QUADRILLE_KERNEL_END
