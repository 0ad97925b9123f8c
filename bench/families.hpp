// The corpus for `auto`: seeded families of exact-cover problems.
//
// Tune on one half, and judge on the other. A change stays only if it also wins on the judging half.
#pragma once

#include <functional>
#include <string_view>

#include "cover/matrix.hpp"
#include "support/random.hpp"

namespace quadrille::bench {

enum class Half : std::uint8_t { tuning, judging };
enum class Goal : std::uint8_t { count, first };

struct Family {
  std::string_view name;
  Half half;
  Goal goal;
  std::function<cover::Matrix(Random&)> make;

  /// Its items and options are in a random order, unless the seed is odd.
  [[nodiscard]] cover::Matrix member(std::uint64_t seed) const;
};

std::vector<Family> families();

}  // namespace quadrille::bench
