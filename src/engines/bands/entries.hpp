// Vectors of table entries, and the arithmetic that the contraction needs on them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN

/// The ways to fill a band whose column partitions are all given.
using Entry = std::uint16_t;
inline constexpr std::uint32_t kLargestEntry = 2016;

/// Wider vectors would be mostly empty, since a partition has at most 56 partners.
inline constexpr std::size_t kEntryLanes = kVectorBytes >= 32 ? 16 : 8;

using Entries = Entry __attribute__((vector_size(kEntryLanes * 2)));
using Sums = std::uint32_t __attribute__((vector_size(kEntryLanes * 2)));
using WideSums = std::uint64_t __attribute__((vector_size(kEntryLanes * 2)));

/// Products of entries, two to each sum.
QUADRILLE_INLINE Sums multiply_pairs(Entries a, Entries b) {
#if defined(QUADRILLE_AVX512) || defined(QUADRILLE_AVX2)
  return Sums(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(QUADRILLE_SSE4)
  return Sums(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(QUADRILLE_NEON)
  const uint32x4_t low = vmull_u16(vget_low_u16(uint16x8_t(a)), vget_low_u16(uint16x8_t(b)));
  return Sums(vmlal_high_u16(low, uint16x8_t(a), uint16x8_t(b)));
#else
  return ((Sums(a) & 0xFFFFU) * (Sums(b) & 0xFFFFU)) + ((Sums(a) >> 16U) * (Sums(b) >> 16U));
#endif
}

/// The sums times `weight`, two to each wide sum.
QUADRILLE_INLINE WideSums widen_and_weigh(Sums sums, std::uint32_t weight) {
#if defined(QUADRILLE_AVX512) || defined(QUADRILLE_AVX2)
  const __m256i weights = _mm256_set1_epi32(static_cast<int>(weight));
  return WideSums(_mm256_mul_epu32(__m256i(sums), weights)) +
         WideSums(_mm256_mul_epu32(__m256i(WideSums(sums) >> 32U), weights));
#else
  return ((WideSums(sums) & 0xFFFFFFFFU) + (WideSums(sums) >> 32U)) * weight;
#endif
}

/// Sets lane i of out[e] to tables[i][e], for `count` entries, a multiple of eight.
inline void interleave(const std::array<const Entry*, kEntryLanes>& tables, std::size_t count, Entries* out) {
  using Eight = Entry __attribute__((vector_size(16), may_alias));
  constexpr std::size_t kEights = kEntryLanes / 8;
  for (std::size_t first = 0; first < count; first += 8) {
    QUADRILLE_UNROLL
    for (std::size_t part = 0; part < kEights; ++part) {
      std::array<Bytes16, 8> rows;
      QUADRILLE_UNROLL
      for (std::size_t i = 0; i < 8; ++i) std::memcpy(&rows[i], tables[(part * 8) + i] + first, 16);
      // Three perfect shuffles transpose an 8 x 8 square.
      QUADRILLE_UNROLL
      for (int shuffle = 0; shuffle < 3; ++shuffle) {
        const std::array<Bytes16, 8> before = rows;
        QUADRILLE_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
          const auto a = Eight(before[i]);
          const auto b = Eight(before[i + 4]);
          rows[2 * i] = Bytes16(Eight{a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]});
          rows[(2 * i) + 1] = Bytes16(Eight{a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]});
        }
      }
      QUADRILLE_UNROLL
      for (std::size_t i = 0; i < 8; ++i) reinterpret_cast<Eight*>(out + first + i)[part] = Eight(rows[i]);
    }
  }
}

QUADRILLE_KERNEL_END
