// Symmetry. Digits that no clue names are interchangeable, and so are the clue-free lines of a chute.
// Partitions that differ only in those ways contribute equally, so one stands for its whole orbit.
#pragma once

#include <array>
#include <vector>

#include "engines/bands/boxes.hpp"
#include "support/bits.hpp"

namespace quadrille::bands {

/// Disjoint sets of two or more digits, each of which may be permuted freely. Unused places are zero.
using DigitClasses = std::array<Digits, 4>;

DigitClasses one_class(Digits digits);

/// The classes that remain once a partition is fixed: digits in different triples can no longer swap.
DigitClasses refine(const DigitClasses& classes, Partition fixed);

/// How many permutations the classes allow.
double group_size(const DigitClasses& classes);

/// What each digit becomes, as a set of one.
using Relabelling = std::array<Digits, 9>;
inline constexpr Relabelling kIdentity = {1, 2, 4, 8, 16, 32, 64, 128, 256};

Relabelling compose(const Relabelling& first, const Relabelling& second);

/// A relabelling as a table, for applying it many times.
class DigitMap {
 public:
  explicit DigitMap(const Relabelling& relabelling);
  Triples operator()(const Triples& triples) const {
    return {sets_[triples[0]], sets_[triples[1]], sets_[triples[2]]};
  }

 private:
  std::array<Digits, kAllDigits + 1> sets_;
};

struct Image {
  Partition partition;
  Relabelling relabelling;  ///< Within the classes. It leads there, after one of the orders.
};

/// The same partition for all the members of an orbit.
Image least_image(const Triples& own, const DigitClasses& classes, const std::vector<LineOrder>& orders);

struct Orbit {
  std::uint16_t position;  ///< Of its representative in the domain.
  std::uint16_t size;
};

/// In ascending order of size.
std::vector<Orbit> orbits_of(const Domain& domain, const DigitClasses& classes,
                             const std::vector<LineOrder>& orders);

}  // namespace quadrille::bands
