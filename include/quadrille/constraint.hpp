// The rules that setters add to a grid: cages, lines, dots and outside clues. Shape::with takes them.
#pragma once

#include <cstdint>
#include <vector>

#include "quadrille/grid.hpp"

namespace quadrille {

/// One rule about some cells. Those of a line are in its order, and may come more than once.
struct Constraint {
  enum class Kind : std::uint8_t {
    cage,              ///< The values differ, and add up to `value` unless that is zero.
    region,            ///< The values differ.
    diagonal,          ///< The same, drawn as a line.
    little_killer,     ///< The values add up to `value`.
    arrow,             ///< The first `value` cells spell a number, and the rest add up to it.
    thermometer,       ///< The values rise.
    slow_thermometer,  ///< The values never fall.
    whisper,           ///< Neighbours differ by at least `value`.
    renban,            ///< The values are a run of consecutive ones, in any order.
    palindrome,        ///< The values are the same from either end.
    between_line,      ///< The inner values lie strictly between those of the ends.
    region_sum_line,   ///< Each stretch within a box or region has the same sum.
    entropic_line,     ///< No two of any three neighbours are both low, both middling or both high.
    zipper_line,       ///< Cells equally far from the middle have the same sum, which a middle cell holds.
    difference,        ///< Two values differ by `value`,
    ratio,             ///< or one is `value` times the other,
    sum,               ///< or they add up to `value`.
    no_difference,     ///< The opposites of those three.
    no_ratio,
    no_sum,
    odd,
    even,
    maximum,    ///< The first value is above each of the rest,
    minimum,    ///< or below.
    clone,      ///< The second half of the values repeats the first.
    quadruple,  ///< The cells hold each of `values`, at least as often as it is listed.
    // The cells of the rest are a whole row, column, box or region.
    sandwich,    ///< The values between the lowest and the highest add up to `value`.
    x_sum,       ///< The first X values add up to `value`, where X is the first.
    skyscraper,  ///< So many values are above all before them.
    indexer,     ///< If the cell in place `value`, from 1, holds X, the cell in place X holds `value`.
  };

  Kind kind;
  std::vector<int> cells;
  int value = 0;
  std::vector<Value> values = {};

  bool operator==(const Constraint&) const = default;
};

}  // namespace quadrille
