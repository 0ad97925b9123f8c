// Seeded exact-cover problems, and their solutions by methods that share nothing with the engines.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <vector>

#include "cover/searcher.hpp"
#include "cover/verify.hpp"
#include "support/bits.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

using Solutions = std::multiset<std::vector<Label>>;

/// At most ten options.
inline Matrix small_problem(Random& random, bool plain) {
  Matrix matrix;
  for (auto primaries = random.below(6); primaries > 0; --primaries) {
    const auto lower = static_cast<std::uint32_t>(random.below(3));
    const auto upper = static_cast<std::uint32_t>(std::max(lower, 1U) + random.below(3));
    if (random.below(3) == 0) matrix.sharp_items.push_back(matrix.primary_count());
    matrix.bounds.push_back(plain || random.below(2) == 0 ? kExactlyOnce : Bounds{lower, upper});
  }
  matrix.item_count = matrix.primary_count() + random.below(4);
  for (auto options = matrix.bounds.empty() ? 0 : random.below(11); options > 0; --options) {
    const auto surely = random.below(matrix.primary_count());
    for (Item item = 0; item < matrix.item_count; ++item) {
      const bool secondary = item >= matrix.primary_count();
      if (item == surely || random.below(secondary ? 2 : 4) == 0)
        matrix.add_entry(item, secondary && !plain ? random.below(3) : 0);
    }
    matrix.end_option(matrix.option_count());
  }
  return matrix;
}

/// Tries every set of options.
inline Solutions brute_force(const Matrix& matrix) {
  Solutions solutions;
  for (std::uint64_t subset = 0; subset < bit(matrix.option_count()); ++subset) {
    std::vector<Label> chosen;
    for (const unsigned option : Bits(subset)) chosen.push_back(option);
    if (!fault_in(matrix, chosen)) solutions.insert(chosen);
  }
  return solutions;
}

/// Each solution is sorted, and they stay in the order found.
inline std::vector<std::vector<Label>> list(Searcher& solver, const Matrix& matrix, const Job& job = {}) {
  std::vector<std::vector<Label>> found;
  const Tally tally = solver.search(matrix, job, [&](std::span<const Label> solution) {
    std::ranges::sort(found.emplace_back(solution.begin(), solution.end()));
    return true;
  });
  CHECK(tally.solutions == found.size());
  return found;
}

}  // namespace quadrille::cover
