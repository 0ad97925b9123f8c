// The frame of a kernel: a source file that the build compiles once for each instruction set.
//
// Code between QUADRILLE_KERNEL_BEGIN and QUADRILLE_KERNEL_END may use that set's instructions, and lives in
// a namespace named after it. Compiler flags such as -mavx2 would not do: they would also reach the standard
// library's inline functions, whose copies the linker shares with code that must run on any processor.
// (The idea is simdjson's and Highway's.)
#pragma once

#include <cstddef>

#include "support/instruction_set.hpp"

#if defined(QUADRILLE_AVX512)
#define QUADRILLE_SET avx512
#define QUADRILLE_FEATURES "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi,bmi2,popcnt"
#elif defined(QUADRILLE_AVX2)
#define QUADRILLE_SET avx2
#define QUADRILLE_FEATURES "avx2,bmi,bmi2,popcnt"
#elif defined(QUADRILLE_SSE4)
#define QUADRILLE_SET sse4
#define QUADRILLE_FEATURES "sse4.2,popcnt"
#elif defined(QUADRILLE_NEON)
#define QUADRILLE_SET neon
#else
#define QUADRILLE_SET portable
#endif

#define QUADRILLE_PRAGMA_TEXT(text) _Pragma(#text)
#define QUADRILLE_PRAGMA(text) QUADRILLE_PRAGMA_TEXT(text)

#if !defined(QUADRILLE_FEATURES)
#define QUADRILLE_ENABLE_FEATURES
#define QUADRILLE_RESTORE_FEATURES
#elif defined(__clang__)
#define QUADRILLE_ENABLE_FEATURES \
  QUADRILLE_PRAGMA(clang attribute push(__attribute__((target(QUADRILLE_FEATURES))), apply_to = function))
#define QUADRILLE_RESTORE_FEATURES QUADRILLE_PRAGMA(clang attribute pop)
#else
#define QUADRILLE_ENABLE_FEATURES \
  QUADRILLE_PRAGMA(GCC push_options) QUADRILLE_PRAGMA(GCC target(QUADRILLE_FEATURES))
#define QUADRILLE_RESTORE_FEATURES QUADRILLE_PRAGMA(GCC pop_options)
#endif

#define QUADRILLE_KERNEL_BEGIN \
  QUADRILLE_ENABLE_FEATURES    \
  namespace quadrille::QUADRILLE_SET {
#define QUADRILLE_KERNEL_END \
  }                          \
  QUADRILLE_RESTORE_FEATURES

/// Unrolls the loop that follows, so that its arrays can live in registers.
#define QUADRILLE_UNROLL QUADRILLE_PRAGMA(GCC unroll 16)

namespace quadrille::QUADRILLE_SET {

inline constexpr InstructionSet kSet = InstructionSet::QUADRILLE_SET;
inline constexpr std::size_t kVectorBytes = vector_bytes(kSet);

}  // namespace quadrille::QUADRILLE_SET
