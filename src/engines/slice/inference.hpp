// Inference on sliced lanes: nothing but AND, OR and NOT, so every lane is served by the same instructions.
//
// A *triad* is the three cells that a line shares with a box. Within a band, a digit takes one triad from
// each row and one from each box: a 3 x 3 permutation. Keeping only the triads that some permutation uses is
// one rule that covers row elimination, hidden singles in rows and both kinds of locked candidate. The same
// rule serves the columns of a stack.
//
// A *sweep* applies it to each digit in turn. A digit with one place in a box *takes* that cell, and the
// digits after it in the sweep lose it. Those before lose it in the next sweep, which runs the other way. So
// the survey of the cells between two sweeps need only read.
#pragma once

#include <array>
#include <atomic>

#include "engines/slice/lanes.hpp"

QUADRILLE_KERNEL_BEGIN

using CellVectors = std::array<Vector, kCells>;

/// What a round has found, as a set of lanes each.
struct Findings {
  Vector dead;      ///< A contradiction.
  Vector fresh;     ///< The last sweep left new singles, which may yet clash.
  Vector moving;    ///< Some are naked, so no sweep has acted on them and another will get further.
  Vector unsolved;  ///< Some cell has two or more candidates.

  /// Another sweep would get further, or confirm a solution.
  [[nodiscard]] QUADRILLE_INLINE Vector unsettled() const { return (moving | (fresh & ~unsolved)) & ~dead; }
};

class Inference {
 public:
  /// So that answers do not depend on earlier batches.
  void restart() { is_descending_ = true; }

  /// For lanes that have just been sliced.
  void find_singles(Lanes& lanes) { survey<false>(lanes); }

  Findings sweep_twice(Lanes& lanes) {
    dead_ = Vector{};
    sweep(lanes);
    survey<false>(lanes);
    return sweep_again(lanes);
  }

  Findings sweep_again(Lanes& lanes) {
    sweep(lanes);
    return survey<true>(lanes);
  }

  /// Leaves each taken cell only its taker, in place of a next sweep.
  void settle(Lanes& lanes) const { is_descending_ ? settle<0>(lanes) : settle<8>(lanes); }

  /// The cells that are taken or have one candidate, and the others that have two.
  CellVectors& singles() { return single_; }
  CellVectors& pairs() { return pair_; }

 private:
  using Triads = std::array<std::array<Vector, 3>, 3>;
  using Box = std::array<std::array<Vector, 3>, 3>;

  QUADRILLE_INLINE static Vector two_or_more(Vector a, Vector b, Vector c) { return (a & b) | (c & (a | b)); }

  /// Has the compiler read again what is in memory, when it would rather spill a copy of it.
  QUADRILLE_INLINE static void reload() { std::atomic_signal_fence(std::memory_order_seq_cst); }

  QUADRILLE_INLINE static void keep_permutations(const Triads& live, Triads& kept) {
    QUADRILLE_UNROLL
    for (int i = 0; i < 3; ++i) {
      const auto& next = live[(i + 1) % 3];
      const auto& last = live[(i + 2) % 3];
      QUADRILLE_UNROLL
      for (int j = 0; j < 3; ++j) {
        kept[i][j] =
            live[i][j] & ((next[(j + 1) % 3] & last[(j + 2) % 3]) | (next[(j + 2) % 3] & last[(j + 1) % 3]));
      }
    }
  }

  /// Counts each cell's candidates.
  template <bool kLast>
  [[gnu::noinline]] Findings survey(Lanes& lanes) {
    Findings found{dead_, {}, {}, {}};
    for (unsigned cell = 0; cell < kCells; ++cell) {
      const Vector taken = taken_[cell];
      Vector one{};
      Vector two{};
      Vector three{};
      QUADRILLE_UNROLL
      for (unsigned digit = 0; digit < 9; ++digit) {
        const Vector alive = lanes.digit(digit)[cell];
        if constexpr (kLast) three |= two & alive;
        two |= one & alive;
        one |= alive;
      }
      two &= ~taken;
      if constexpr (kLast) {
        found.dead |= ~one;
        const Vector fresh = ~(two | single_[cell]);
        found.fresh |= fresh;
        found.moving |= fresh & ~taken;
        found.unsolved |= two;
        pair_[cell] = two & ~three;
      }
      taken_[cell] = Vector{};
      single_[cell] = ~two;
    }
    return found;
  }

  void sweep(Lanes& lanes) {
    is_descending_ = !is_descending_;
    for (unsigned digit = 0; digit < 9; ++digit) sweep_digit(lanes.digit(is_descending_ ? 8 - digit : digit));
  }

  /// The taker is the last digit of the sweep that is still alive there.
  template <int kLastSwept>
  [[gnu::noinline]] void settle(Lanes& lanes) const {
    for (unsigned cell = 0; cell < kCells; ++cell) {
      const Vector single = single_[cell];
      Vector later = lanes.digit(kLastSwept)[cell];
      QUADRILLE_UNROLL
      for (int i = 1; i < 9; ++i)
        later |= lanes.digit(kLastSwept == 0 ? i : 8 - i)[cell] &= ~(single & later);
    }
  }

  [[gnu::noinline]] void sweep_digit(Vector* alive) {
    std::array<std::array<Vector, 3>, 3> placed;  // [band][stack]
    std::array<Triads, 3> rows;                   // [band][stack][row]
    std::array<Triads, 3> columns;                // [stack][band][column]
    for (unsigned band = 0; band < 3; ++band) {
      Triads live;
      QUADRILLE_UNROLL
      for (unsigned stack = 0; stack < 3; ++stack) {
        const Box box = apply_singles(alive, (band * 27) + (stack * 3), placed[band][stack]);
        QUADRILLE_UNROLL
        for (int i = 0; i < 3; ++i) live[stack][i] = box[i][0] | box[i][1] | box[i][2];
      }
      keep_permutations(live, rows[band]);
      reload();
      QUADRILLE_UNROLL
      for (unsigned stack = 0; stack < 3; ++stack) {
        const Vector* const corner = alive + (band * 27) + (stack * 3);
        const auto& kept = rows[band][stack];
        QUADRILLE_UNROLL
        for (int j = 0; j < 3; ++j) {
          columns[stack][band][j] =
              (corner[j] & kept[0]) | (corner[9 + j] & kept[1]) | (corner[18 + j] & kept[2]);
        }
      }
    }
    for (unsigned stack = 0; stack < 3; ++stack) {
      Triads kept;
      keep_permutations(columns[stack], kept);
      dead_ |= ~(kept[0][0] | kept[0][1] | kept[0][2]);
      QUADRILLE_UNROLL
      for (unsigned band = 0; band < 3; ++band) {
        const Vector several = apply_triads(alive, (band * 27) + (stack * 3), rows[band][stack], kept[band]);
        dead_ |= several & placed[band][stack];  // Two cells of the box have only this digit.
      }
    }
  }

  /// Clears the digit from a box's taken cells and, if it is some cell's only candidate, from the others.
  QUADRILLE_INLINE Box apply_singles(Vector* alive, unsigned corner, Vector& is_placed) const {
    Box box;
    Vector placed{};
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) {
      const unsigned cell = corner + (i / 3 * 9) + (i % 3);
      box[i / 3][i % 3] = alive[cell] & ~taken_[cell];
      placed |= box[i / 3][i % 3] & single_[cell];
    }
    is_placed = placed;
    reload();
    const Vector unplaced = ~placed;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) {
      const unsigned cell = corner + (i / 3 * 9) + (i % 3);
      alive[cell] = box[i / 3][i % 3] &= unplaced | single_[cell];
    }
    return box;
  }

  /// Keeps the cells of a box that lie in kept triads. If one is left, the digit takes it.
  /// Returns the lanes where several are left.
  QUADRILLE_INLINE Vector apply_triads(Vector* alive, unsigned corner, const std::array<Vector, 3>& rows,
                                       const std::array<Vector, 3>& columns) {
    Box box;
    std::array<Vector, 3> live_rows;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      QUADRILLE_UNROLL
      for (unsigned j = 0; j < 3; ++j) box[i][j] = alive[corner + (i * 9) + j] &= rows[i] & columns[j];
      live_rows[i] = box[i][0] | box[i][1] | box[i][2];
    }
    const Vector several = two_or_more(live_rows[0], live_rows[1], live_rows[2]) |
                           two_or_more(columns[0], columns[1], columns[2]);
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) taken_[corner + (i / 3 * 9) + (i % 3)] |= box[i / 3][i % 3] & ~several;
    return several;
  }

  CellVectors single_;  // As of the last survey.
  CellVectors pair_;
  CellVectors taken_;  // In this sweep.
  Vector dead_;
  bool is_descending_;
};

QUADRILLE_KERNEL_END
