// Inference on sliced lanes: nothing but AND, OR and NOT, so every lane is served by the same instructions.
//
// A *triad* is the three cells that a line shares with a box. Within a band, a digit takes one triad from
// each row and one from each box: a 3 x 3 permutation. Keeping only the triads that some permutation uses is
// one rule that covers row elimination, hidden singles in rows and both kinds of locked candidate. The same
// rule serves the columns of a stack.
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
};

class Inference {
 public:
  Findings sweep_twice(Lanes& lanes) {
    dead_ = Vector{};
    survey<false, false>(lanes);
    sweep(lanes);
    survey<true, false>(lanes);
    sweep(lanes);
    return survey<true, true>(lanes);
  }

  Findings sweep_again(Lanes& lanes) {
    taken_ = {};
    sweep(lanes);
    return survey<true, true>(lanes);
  }

  /// After either: the cells with one candidate, and those with two.
  [[nodiscard]] const CellVectors& singles() const { return single_; }
  [[nodiscard]] const CellVectors& pairs() const { return taken_; }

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

  /// Counts each cell's candidates. After a sweep it first clears the taken cells: digits later than a cell's
  /// taker were cleared during the sweep, so the taker is the last digit alive there.
  template <bool kAfterSweep, bool kLast>
  Findings survey(Lanes& lanes) {
    Findings found{dead_, {}, {}, {}};
    for (unsigned cell = 0; cell < kCells; ++cell) {
      const Vector taken = taken_[cell];
      Vector one = lanes.digit(8)[cell];
      Vector two{};
      Vector three{};
      QUADRILLE_UNROLL
      for (int digit = 7; digit >= 0; --digit) {
        Vector& alive = lanes.digit(digit)[cell];
        if constexpr (kAfterSweep) alive &= ~(taken & one);
        if constexpr (kLast) three |= two & alive;
        two |= one & alive;
        one |= alive;
      }
      if constexpr (kLast) {
        found.dead |= ~one;
        const Vector fresh = ~(two | single_[cell]);
        found.fresh |= fresh;
        found.moving |= fresh & ~taken;
        found.unsolved |= two;
      }
      single_[cell] = ~two;
      taken_[cell] = kLast ? two & ~three : Vector{};
    }
    return found;
  }

  void sweep(Lanes& lanes) {
    for (unsigned digit = 0; digit < 9; ++digit) sweep_digit(lanes.digit(digit));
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

  CellVectors single_;  // The cell had one candidate at the last survey.
  CellVectors taken_;   // In this sweep, some digit has found that the cell is its only place in the box.
  Vector dead_;
};

QUADRILLE_KERNEL_END
