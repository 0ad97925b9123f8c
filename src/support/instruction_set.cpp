#include "support/instruction_set.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace quadrille {

std::string_view name_of(InstructionSet set) {
  constexpr std::array kNames = {"portable", "sse4", "avx2", "avx512", "neon"};
  return kNames[static_cast<std::size_t>(set)];
}

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets;
#if defined(QUADRILLE_NO_VECTORS)
#elif defined(__x86_64__)
  // Each test matches the features that kernel.hpp enables.
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  if (avx512) sets.push_back(InstructionSet::avx512);
  if (avx2) sets.push_back(InstructionSet::avx2);
  if (sse4) sets.push_back(InstructionSet::sse4);
#elif defined(__aarch64__)
  sets.push_back(InstructionSet::neon);
#endif
  sets.push_back(InstructionSet::portable);
  return sets;
}

Quirks processor_quirks() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  return {.slow_pext = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"),
          .vector_popcount = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("avx512vpopcntdq")};
#else
  return {};
#endif
}

InstructionSet chosen_instruction_set() {
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  const char* const forced = std::getenv("QUADRILLE_SIMD");
  if (forced == nullptr || *forced == '\0') return sets.front();
  std::string names;
  for (const InstructionSet set : sets) {
    if (name_of(set) == forced) return set;
    names.append(names.empty() ? "" : ", ").append(name_of(set));
  }
  throw std::invalid_argument("QUADRILLE_SIMD is '" + std::string(forced) + "', but this processor has " +
                              names);
}

}  // namespace quadrille
