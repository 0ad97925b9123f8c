#include "engines/slice/guess.hpp"

#include <bit>

#include "support/bits.hpp"

namespace quadrille::engines {
namespace {

constexpr unsigned cell_of(unsigned unit, unsigned position) {
  if (unit < 9) return (unit * 9) + position;
  if (unit < 18) return (position * 9) + unit - 9;
  const unsigned box = unit - 18;
  return (box / 3 * 27) + (box % 3 * 3) + (position / 3 * 9) + (position % 3);
}

}  // namespace

Guess guess_in_smallest_item(const std::array<std::uint16_t, 81>& candidates) {
  Guess guess{};
  int smallest = 10;
  for (unsigned cell = 0; cell < 81 && smallest > 3; ++cell) {
    const int size = count_bits(candidates[cell]);
    if (size < 2 || size >= smallest) continue;
    smallest = size;
    guess = {cell, static_cast<unsigned>(std::countr_zero(candidates[cell]))};
  }
  for (unsigned unit = 0; unit < 27 && smallest > 2; ++unit) {
    std::array<std::uint16_t, 11> at_least{0x1FF};  // The digits with at least k places in the unit.
    for (unsigned position = 0; position < 9; ++position) {
      for (int k = smallest; k > 0; --k) at_least[k] |= at_least[k - 1] & candidates[cell_of(unit, position)];
    }
    for (int size = 2; size < smallest; ++size) {
      const unsigned digits = at_least[size] & ~at_least[size + 1];
      if (digits == 0) continue;
      smallest = size;
      guess.digit = std::countr_zero(digits);
      unsigned position = 0;
      while (!has_bit(candidates[cell_of(unit, position)], guess.digit)) ++position;
      guess.cell = cell_of(unit, position);
    }
  }
  return guess;
}

}  // namespace quadrille::engines
