// The vector of `solo`: sixteen bits for each box of one grid.
//
//     lane     0  1  2  3    4  5  6  7    8  9 10 11   12 13 14 15
//     box      0  1  2  -    3  4  5  -    6  7  8  -    -  -  -  -
//
// A band fills a 64-bit word, so one shuffle brings each box its neighbour in the band, or in the stack.
#pragma once

#include <array>
#include <cstdint>

#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN

#if defined(QUADRILLE_AVX512) || defined(QUADRILLE_AVX2)

using Boxes = std::int16_t __attribute__((vector_size(32)));

/// All ones where a lane is zero.
QUADRILLE_INLINE Boxes is_zero(Boxes a) { return a == 0; }
QUADRILLE_INLINE Boxes greater_of(Boxes a, Boxes b) { return a > b ? a : b; }
QUADRILLE_INLINE Boxes in_each_lane(std::int16_t value) { return Boxes{} + value; }
QUADRILLE_INLINE bool any(Boxes a) { return _mm256_testz_si256(__m256i(a), __m256i(a)) == 0; }

/// Gives each box the lane of the one kSteps further along its band, cyclically.
template <int kSteps>
QUADRILLE_INLINE Boxes along_band(Boxes a) {
  constexpr std::array kFrom = {kSteps, (kSteps + 1) % 3, (kSteps + 2) % 3};
  return __builtin_shufflevector(a, a, kFrom[0], kFrom[1], kFrom[2], 3, 4 + kFrom[0], 4 + kFrom[1],
                                 4 + kFrom[2], 7, 8 + kFrom[0], 8 + kFrom[1], 8 + kFrom[2], 11, 12 + kFrom[0],
                                 12 + kFrom[1], 12 + kFrom[2], 15);
}

template <int kSteps>
QUADRILLE_INLINE Boxes along_stack(Boxes a) {
  using Bands = std::uint64_t __attribute__((vector_size(32)));
  return Boxes(__builtin_shufflevector(Bands(a), Bands(a), kSteps, (kSteps + 1) % 3, (kSteps + 2) % 3, 3));
}

#else

/// Compilers split a vector that is too wide into single lanes, so here it is split into halves by hand.
struct Boxes {
  using Half = std::int16_t __attribute__((vector_size(16)));
  Half low;
  Half high;
};

QUADRILLE_INLINE Boxes operator~(Boxes a) { return {~a.low, ~a.high}; }
QUADRILLE_INLINE Boxes operator&(Boxes a, Boxes b) { return {a.low & b.low, a.high & b.high}; }
QUADRILLE_INLINE Boxes operator|(Boxes a, Boxes b) { return {a.low | b.low, a.high | b.high}; }
QUADRILLE_INLINE Boxes operator^(Boxes a, Boxes b) { return {a.low ^ b.low, a.high ^ b.high}; }
QUADRILLE_INLINE Boxes operator+(Boxes a, Boxes b) { return {a.low + b.low, a.high + b.high}; }

QUADRILLE_INLINE Boxes is_zero(Boxes a) { return {a.low == 0, a.high == 0}; }
QUADRILLE_INLINE Boxes greater_of(Boxes a, Boxes b) {
  return {a.low > b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
QUADRILLE_INLINE Boxes in_each_lane(std::int16_t value) {
  return {Boxes::Half{} + value, Boxes::Half{} + value};
}

using TwoBands = std::uint64_t __attribute__((vector_size(16)));

QUADRILLE_INLINE bool any(Boxes a) {
  const auto both = TwoBands(a.low | a.high);
  return (both[0] | both[1]) != 0;
}

template <int kSteps>
QUADRILLE_INLINE Boxes::Half along_band(Boxes::Half a) {
#if defined(QUADRILLE_SSE4) || defined(QUADRILLE_NEON)
  constexpr std::array kFrom = {kSteps, (kSteps + 1) % 3, (kSteps + 2) % 3};
  return __builtin_shufflevector(a, a, kFrom[0], kFrom[1], kFrom[2], 3, 4 + kFrom[0], 4 + kFrom[1],
                                 4 + kFrom[2], 7);
#else
  return Boxes::Half(((TwoBands(a) >> (16 * kSteps)) | (TwoBands(a) << (48 - (16 * kSteps)))) & low_bits(48));
#endif
}

template <int kSteps>
QUADRILLE_INLINE Boxes along_band(Boxes a) {
  return {along_band<kSteps>(a.low), along_band<kSteps>(a.high)};
}

template <int kSteps>
QUADRILLE_INLINE Boxes along_stack(Boxes a) {
  const auto low = TwoBands(a.low);
  const auto high = TwoBands(a.high);
  return {Boxes::Half(__builtin_shufflevector(low, high, kSteps, (kSteps + 1) % 3)),
          Boxes::Half(__builtin_shufflevector(low, high, (kSteps + 2) % 3, 3))};
}

#endif

/// A Boxes as plain numbers.
struct alignas(32) BoxLanes : std::array<std::uint16_t, 16> {};

QUADRILLE_INLINE Boxes load(const BoxLanes& lanes) {
  Boxes boxes;
  std::memcpy(&boxes, lanes.data(), sizeof boxes);
  return boxes;
}

QUADRILLE_INLINE void store(Boxes boxes, BoxLanes& lanes) { std::memcpy(lanes.data(), &boxes, sizeof boxes); }

QUADRILLE_KERNEL_END
