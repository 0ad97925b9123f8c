// The vector type of a kernel, and the few operations that the compiler's vector extension lacks.
// Everything that differs between instruction sets is in this file.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "support/bits.hpp"
#include "support/kernel.hpp"

#if defined(QUADRILLE_FEATURES)
#include <immintrin.h>
#elif defined(QUADRILLE_NEON)
#include <arm_neon.h>
#endif

QUADRILLE_KERNEL_BEGIN

/// kVectorBytes of bits, with the operators of an unsigned integer. Shifts stay within each 64-bit word.
#if defined(QUADRILLE_FEATURES) || defined(QUADRILLE_NEON)
using Vector = std::uint64_t __attribute__((vector_size(kVectorBytes)));
#else
using Vector = std::uint64_t;
#endif

/// Byte shuffles stay within a block of this many bytes, which is what processors do quickly.
inline constexpr std::size_t kBlockBytes = kVectorBytes < 16 ? kVectorBytes : 16;

#define QUADRILLE_INLINE [[gnu::always_inline]] inline

/// Takes each bit from `there` where `mask` has it, and from `elsewhere` if not.
QUADRILLE_INLINE Vector select(Vector mask, Vector there, Vector elsewhere) {
#if defined(QUADRILLE_AVX512)
  return Vector(_mm512_ternarylogic_epi64(__m512i(elsewhere), __m512i(there), __m512i(mask), 0xD8));
#else
  return (there & mask) | (elsewhere & ~mask);
#endif
}

/// Gives each 64-bit word the value of the next, and the last that of the first.
QUADRILLE_INLINE Vector rotate_words(Vector words) {
#if defined(QUADRILLE_AVX512)
  return __builtin_shufflevector(words, words, 1, 2, 3, 4, 5, 6, 7, 0);
#elif defined(QUADRILLE_AVX2)
  return __builtin_shufflevector(words, words, 1, 2, 3, 0);
#elif defined(QUADRILLE_SSE4) || defined(QUADRILLE_NEON)
  return __builtin_shufflevector(words, words, 1, 0);
#else
  return words;
#endif
}

/// Swaps the high `kBits` of each group of 2 * kBits in `a` with the low `kBits` of that group in `b`.
template <unsigned kBits>
QUADRILLE_INLINE void swap_halves(Vector& a, Vector& b) {
  constexpr std::uint64_t kLowHalves = ~std::uint64_t{0} / (bit(kBits) + 1);
#if defined(QUADRILLE_AVX512)
  const Vector high = a >> kBits;
  a = select(Vector{} + kLowHalves, a, b << kBits);
  b = select(Vector{} + kLowHalves, high, b);
#else
  const Vector differences = ((a >> kBits) ^ b) & kLowHalves;
  a ^= differences << kBits;
  b ^= differences;
#endif
}

/// Transposes 8 x 8 matrices of `kBits`-bit elements: row i of each is a group of eight elements in rows[i].
template <unsigned kBits>
QUADRILLE_INLINE void transpose_eights(std::array<Vector, 8>& rows) {
  QUADRILLE_UNROLL
  for (int i = 0; i < 4; ++i) swap_halves<4 * kBits>(rows[i], rows[i + 4]);
  QUADRILLE_UNROLL
  for (int i = 0; i < 4; ++i) swap_halves<2 * kBits>(rows[i + (i & 2)], rows[i + (i & 2) + 2]);
  QUADRILLE_UNROLL
  for (int i = 0; i < 8; i += 2) swap_halves<kBits>(rows[i], rows[i + 1]);
}

#if defined(QUADRILLE_FEATURES) || defined(QUADRILLE_NEON)

/// In each block: `low` alternates the bytes of the low halves of `a` and `b`, and `high` of the high halves.
QUADRILLE_INLINE void interleave_bytes(Vector a, Vector b, Vector& low, Vector& high) {
#if defined(QUADRILLE_AVX512)
  low = Vector(_mm512_unpacklo_epi8(__m512i(a), __m512i(b)));
  high = Vector(_mm512_unpackhi_epi8(__m512i(a), __m512i(b)));
#elif defined(QUADRILLE_AVX2)
  low = Vector(_mm256_unpacklo_epi8(__m256i(a), __m256i(b)));
  high = Vector(_mm256_unpackhi_epi8(__m256i(a), __m256i(b)));
#elif defined(QUADRILLE_SSE4)
  low = Vector(_mm_unpacklo_epi8(__m128i(a), __m128i(b)));
  high = Vector(_mm_unpackhi_epi8(__m128i(a), __m128i(b)));
#else
  low = Vector(vzip1q_u8(uint8x16_t(a), uint8x16_t(b)));
  high = Vector(vzip2q_u8(uint8x16_t(a), uint8x16_t(b)));
#endif
}

/// Transposes, in place and in each block, the square of bytes that rows[0] to rows[kBlockBytes-1] hold.
QUADRILLE_INLINE void transpose_bytes(Vector* rows) {
  // A perfect shuffle rotates the eight bits of a byte's address (row, column) by one; four swap the halves.
  // The first is done for all rows, and the other three for eight rows at a time, which fit the registers.
  std::array<std::array<Vector, 8>, 2> halves;
  QUADRILLE_UNROLL
  for (int i = 0; i < 8; ++i) interleave_bytes(rows[i], rows[i + 8], halves[0][i], halves[1][i]);
  QUADRILLE_UNROLL
  for (std::array<Vector, 8>& half : halves) {
    QUADRILLE_UNROLL
    for (int shuffle = 0; shuffle < 3; ++shuffle) {
      const std::array<Vector, 8> before = half;
      QUADRILLE_UNROLL
      for (std::size_t i = 0; i < 4; ++i)
        interleave_bytes(before[i], before[i + 4], half[2 * i], half[(2 * i) + 1]);
    }
    QUADRILLE_UNROLL
    for (const Vector row : half) *rows++ = row;
  }
}

#else

QUADRILLE_INLINE void transpose_bytes(Vector* rows) {
  std::array<Vector, 8> square;
  std::memcpy(square.data(), rows, sizeof square);
  transpose_eights<8>(square);
  std::memcpy(rows, square.data(), sizeof square);
}

#endif

using Bytes16 = std::uint8_t __attribute__((vector_size(16)));

QUADRILLE_INLINE Bytes16 load_bytes(const std::uint8_t* from) {
  Bytes16 bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

QUADRILLE_INLINE void store_bytes(Bytes16 bytes, std::uint8_t* to) { std::memcpy(to, &bytes, sizeof bytes); }

/// table[index] for each index, which must be below 16.
QUADRILLE_INLINE Bytes16 look_up(const std::array<std::uint8_t, 16>& table, Bytes16 indices) {
#if defined(QUADRILLE_FEATURES)
  return Bytes16(_mm_shuffle_epi8(__m128i(load_bytes(table.data())), __m128i(indices)));
#elif defined(QUADRILLE_NEON)
  return Bytes16(vqtbl1q_u8(vld1q_u8(table.data()), uint8x16_t(indices)));
#else
  for (int i = 0; i < 16; ++i) indices[i] = table[indices[i]];
  return indices;
#endif
}

/// The top bit of each byte.
QUADRILLE_INLINE std::uint64_t top_bits(std::uint64_t bytes) {
  // The multiplier shifts each byte's top bit to its own place in the product's top byte.
  return (bytes & 0x8080808080808080U) * 0x0002040810204081U >> 56U;
}

QUADRILLE_INLINE std::uint16_t top_bits(Bytes16 bytes) {
#if defined(QUADRILLE_FEATURES)
  return _mm_movemask_epi8(__m128i(bytes));
#else
  const auto words = std::bit_cast<std::array<std::uint64_t, 2> >(bytes);
  return top_bits(words[0]) | (top_bits(words[1]) << 8U);
#endif
}

#if defined(QUADRILLE_FEATURES) || defined(QUADRILLE_NEON)
QUADRILLE_INLINE std::uint64_t top_bits(Vector bytes) {
#if defined(QUADRILLE_AVX512)
  return _mm512_movepi8_mask(__m512i(bytes));
#elif defined(QUADRILLE_AVX2)
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(__m256i(bytes)));
#else
  return top_bits(Bytes16(bytes));
#endif
}
#endif

QUADRILLE_KERNEL_END
