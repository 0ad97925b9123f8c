// Where to branch in a 9x9 grid when no cell has just two candidates.
//
// That is rare, but it happens near the root of the hardest searches, where a good choice saves the most.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN

inline constexpr unsigned kCells = 81;

/// One branch places this digit (from 0) in this cell, and the other removes it from there.
struct Guess {
  unsigned cell;
  unsigned digit;
};

/// A bit for each cell, in reading order.
using CellSet = __uint128_t;
/// The cells where each digit may go.
using DigitPlaces = std::array<CellSet, 9>;

QUADRILLE_INLINE unsigned size_of(CellSet cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64U));
}

QUADRILLE_INLINE unsigned first_of(CellSet cells) { return size_of(~cells & (cells - 1)); }

struct Geometry {
  std::array<CellSet, 27> units{};
  std::array<CellSet, kCells> alone{};
  std::array<CellSet, kCells> peers{};
};

constexpr Geometry make_geometry() {
  Geometry geometry;
  for (unsigned cell = 0; cell < kCells; ++cell) {
    geometry.alone[cell] = CellSet{1} << cell;
    for (const unsigned unit : {cell / 9, 9 + (cell % 9), 18 + (cell / 27 * 3) + (cell % 9 / 3)})
      geometry.units[unit] |= geometry.alone[cell];
  }
  for (unsigned cell = 0; cell < kCells; ++cell) {
    for (const CellSet unit : geometry.units) {
      if ((unit & geometry.alone[cell]) != 0) geometry.peers[cell] |= unit ^ geometry.alone[cell];
    }
  }
  return geometry;
}

inline constexpr Geometry kGeometry = make_geometry();

/// Chooses a candidate of the smallest of all 324 items that has two or more. Looking at cells alone would
/// miss a digit with two places in a unit, and get lost in sparse impossible grids.
class ItemChooser {
 public:
  explicit ItemChooser(const DigitPlaces& places) : places_(places) {
    at_least_[0] = ~CellSet{0};
    QUADRILLE_UNROLL
    for (unsigned digit = 0; digit < 9; ++digit) {
      QUADRILLE_UNROLL
      for (unsigned size = digit + 1; size > 0; --size)
        at_least_[size] |= at_least_[size - 1] & places[digit];
    }
  }

  /// Some cell must have two or more candidates.
  [[nodiscard]] Guess choose() const {
    for (unsigned size = 2;; ++size) {
      if (const CellSet cells = at_least_[size] & ~at_least_[size + 1]; cells != 0)
        return first_candidate(first_of(cells));
      if (const Scored best = best_unit_item(size); best.score != 0) return best.guess;
    }
  }

 private:
  struct Scored {
    std::uint64_t score = 0;
    Guess guess{};
  };

  [[nodiscard]] Guess first_candidate(unsigned cell) const {
    unsigned digit = 0;
    while ((places_[digit] & kGeometry.alone[cell]) == 0) ++digit;
    return {cell, digit};
  }

  /// Of the digits with `size` places in a unit, the one whose branches have the greatest product of effects:
  /// a product favours the items where every branch does well.
  [[nodiscard]] Scored best_unit_item(unsigned size) const {
    Scored best;
    for (unsigned digit = 0; digit < 9; ++digit) {
      std::uint64_t units = 0;
      QUADRILLE_PRAGMA(GCC unroll 27)
      for (const CellSet unit : kGeometry.units)
        units = (2 * units) + (size_of(places_[digit] & unit) == size ? 1 : 0);
      for (const unsigned from_last : Bits(units)) {
        const CellSet item = places_[digit] & kGeometry.units[26 - from_last];
        std::uint64_t score = 1;
        for (CellSet rest = item; rest != 0; rest &= rest - 1) score *= effect({first_of(rest), digit});
        if (score > best.score) best = {score, {first_of(item), digit}};
      }
    }
    return best;
  }

  /// The candidates that a placement removes. Those of its peers count double if they leave a pair. Those of
  /// its own cell, which are at least two, count up to four.
  [[nodiscard]] QUADRILLE_INLINE unsigned effect(Guess guess) const {
    const CellSet cell = kGeometry.alone[guess.cell];
    const CellSet rivals = places_[guess.digit] & kGeometry.peers[guess.cell];
    return 2 + size_of(rivals | (cell & at_least_[4])) +
           size_of((rivals & ~at_least_[4]) | (cell & at_least_[5]));
  }

  const DigitPlaces& places_;
  std::array<CellSet, 11> at_least_{};  // By number of candidates.
};

QUADRILLE_KERNEL_END
