// Sets of lanes. In sliced form a set is a Vector, and a lane is known by its *position* there. Apart, a set
// is a LaneSet, and lanes are numbered as they lie in memory, so that those which share a cache line are
// served together.
#pragma once

#include <array>
#include <cstring>

#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN

inline constexpr unsigned kLanes = 8 * kVectorBytes;
inline constexpr unsigned kWords = kLanes / 64;

using Words = std::array<std::uint64_t, kWords>;
using LaneSet = Words;

constexpr unsigned lane_at(unsigned position) { return (position % 8 * kVectorBytes) + (position / 8); }
constexpr unsigned position_of(unsigned lane) { return (lane % kVectorBytes * 8) + (lane / kVectorBytes); }

QUADRILLE_INLINE Words to_words(Vector vector) {
  Words words;
  std::memcpy(words.data(), &vector, sizeof words);
  return words;
}

QUADRILLE_INLINE Vector from_words(const Words& words) {
  Vector vector;
  std::memcpy(&vector, words.data(), sizeof vector);
  return vector;
}

QUADRILLE_INLINE int size_of(Vector lanes) {
  int size = 0;
  QUADRILLE_UNROLL
  for (const std::uint64_t word : to_words(lanes)) size += std::popcount(word);
  return size;
}

QUADRILLE_INLINE LaneSet to_set(Vector lanes) {
  LaneSet set{};
  QUADRILLE_UNROLL
  for (unsigned i = 0; i < 8; ++i) set[lane_at(i) / 64] |= top_bits(lanes << (7 - i)) << (lane_at(i) % 64);
  return set;
}

/// Quick if the set is nearly full.
inline Vector to_vector(const LaneSet& set) {
  Words absent{};
  for (unsigned word = 0; word < kWords; ++word) {
    for (const unsigned i : Bits(~set[word])) {
      const unsigned position = position_of((word * 64) + i);
      absent[position / 64] |= bit(position % 64);
    }
  }
  return ~from_words(absent);
}

QUADRILLE_KERNEL_END
