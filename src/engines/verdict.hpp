// What the tally of a solve_request means.
#pragma once

#include "quadrille/sudoku.hpp"

namespace quadrille::engines {

inline Verdict verdict_of(const Tally& tally) {
  const bool one = tally.solutions.to_uint64() == 1U;
  switch (tally.ending) {
    case Ending::finished: return one ? Verdict::unique : Verdict::none;
    case Ending::limit: return one ? Verdict::solved : Verdict::multiple;
    default: return Verdict::unknown;
  }
}

inline bool has_solution(const Tally& tally) { return tally.solutions.to_uint64() != 0U; }

}  // namespace quadrille::engines
