// Seeded randomness that is the same on every machine, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace quadrille {

class Random {
 public:
  /// Streams of one seed are independent, so that tasks can run in any order on any thread.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : engine_(seeded(seed, stream)) {}

  /// A number from 0 to bound-1. The bias, bound / 2^64, is too small to observe.
  std::uint64_t below(std::uint64_t bound) { return engine_() % bound; }

  template <class Range>
  void shuffle(Range&& range) {
    for (std::size_t rest = std::size(range); rest > 1; --rest)
      std::swap(range[rest - 1], range[below(rest)]);
  }

 private:
  static std::mt19937_64 seeded(std::uint64_t seed, std::uint64_t stream) {
    std::seed_seq words{seed, seed >> 32U, stream, stream >> 32U};
    return std::mt19937_64(words);
  }

  std::mt19937_64 engine_;
};

/// A number from 0 to 1 that looks random, and is the same for the same salt and index.
inline float noise(std::uint64_t salt, std::uint32_t index) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio.
  const std::uint64_t bits = (salt + index) * kOdd;
  return static_cast<float>(static_cast<std::int32_t>(((bits ^ (bits >> 32U)) * kOdd) >> 41U)) * 0x1p-23F;
}

}  // namespace quadrille
