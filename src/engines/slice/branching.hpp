// Chooses every lane's branch cell at once, by arithmetic on sliced numbers.
//
// Of the cells with two candidates it takes the one with the most unsolved peers, since either value there
// then has the most to act on. Only the first such cell of each row triad competes, which halves the work.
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

/// Leaves each lane only its branch cell among `pairs`, the cells with two candidates. Returns the lanes that
/// have one.
inline Vector choose_branch_cells(const CellVectors& singles, CellVectors& pairs) {
  const auto unsolved_in = [&](unsigned first, unsigned step) {
    return add<2>(Number<1>{~singles[first]}, Number<1>{~singles[first + step]},
                  ~singles[first + (2 * step)]);
  };
  std::array<std::array<Number<2>, 9>, 3> column_triads;  // [band][column]
  for (unsigned band = 0; band < 3; ++band) {
    for (unsigned column = 0; column < 9; ++column)
      column_triads[band][column] = unsolved_in((band * 27) + column, 9);
  }

  std::array<Vector, kCells / 3> winners;
  Number<5> best{};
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
        const Vector* const is_pair = &pairs[(row * 9) + (stack * 3)];
        const Number<3>* const columns = &rest_of_column[stack * 3];
        Number<3> column;
        QUADRILLE_UNROLL
        for (unsigned i = 0; i < 3; ++i)
          column[i] = select(is_pair[0], columns[0][i], select(is_pair[1], columns[1][i], columns[2][i]));
        winners[(row * 3) + stack] =
            raise(best, add<5>(box_and_row, column), is_pair[0] | is_pair[1] | is_pair[2]);
      }
    }
  }

  // The last triad to have raised a lane's best score holds its choice.
  Vector any{};
  for (int first = kCells - 3; first >= 0; first -= 3) {
    Vector undecided = winners[first / 3] & ~any;
    any |= undecided;
    QUADRILLE_UNROLL
    for (int cell = first; cell < first + 3; ++cell) {
      pairs[cell] &= undecided;
      undecided ^= pairs[cell];
    }
  }
  return any;
}

/// Writes Node::kBranchCell.
inline void number_branch_cells(const CellVectors& branch_cells, Lanes& lanes) {
  Number<8> number{};
  QUADRILLE_PRAGMA(GCC unroll 81)
  for (unsigned cell = 0; cell < kCells; ++cell) {
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 7; ++i) {
      if (has_bit(cell, i)) number[i] |= branch_cells[cell];
    }
  }
  for (unsigned i = 0; i < 8; ++i) lanes.branch_cell_bit(i) = number[i];
}

QUADRILLE_KERNEL_END
