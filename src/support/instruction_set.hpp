// Chooses, at run time, which build of each vector kernel to use. See kernel.hpp for the other half.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

namespace quadrille {

enum class InstructionSet : std::uint8_t { portable, sse4, avx2, avx512, neon };

std::string_view name_of(InstructionSet set);

constexpr std::size_t vector_bytes(InstructionSet set) {
  switch (set) {
    case InstructionSet::portable: return 8;
    case InstructionSet::avx2: return 32;
    case InstructionSet::avx512: return 64;
    default: return 16;
  }
}

/// Those that this processor can run, best first. `portable` is always the last.
std::vector<InstructionSet> supported_instruction_sets();

/// The one that QUADRILLE_SIMD names, or else the best. Throws std::invalid_argument on a bad name.
InstructionSet chosen_instruction_set();

/// What differs between processors that have the same instruction set.
struct Quirks {
  bool slow_pext = false;        ///< Before Zen 3, AMD's pext and pdep take hundreds of cycles.
  bool vector_popcount = false;  ///< AVX-512's VPOPCNTDQ.
};

Quirks processor_quirks();

/// Turns a run-time choice into a compile-time one: calls `function` with `set` as a constant.
template <class Function>
auto dispatch(InstructionSet set, const Function& function) {
  using enum InstructionSet;
#if defined(QUADRILLE_NO_VECTORS)
  static_cast<void>(set);
#elif defined(__x86_64__)
  if (set == avx512) return function(std::integral_constant<InstructionSet, avx512>());
  if (set == avx2) return function(std::integral_constant<InstructionSet, avx2>());
  if (set == sse4) return function(std::integral_constant<InstructionSet, sse4>());
#elif defined(__aarch64__)
  if (set == neon) return function(std::integral_constant<InstructionSet, neon>());
#endif
  return function(std::integral_constant<InstructionSet, portable>());
}

}  // namespace quadrille
