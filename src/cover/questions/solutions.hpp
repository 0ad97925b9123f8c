// Finds the best way to hold all the solutions of a problem.
#pragma once

#include "cover/searcher.hpp"
#include "cover/solutions/solution_set.hpp"

namespace quadrille::cover {

/// Each component is held as the levels of a sweep where that is quicker than to list it. Throws CutShort.
std::shared_ptr<const SolutionSet> all_solutions(const Matrix& matrix, InstructionSet set, const Job& job);

/// To list more solutions than this would take weeks.
inline constexpr double kMostListed = 1e13;

/// For when there is no diagram: each question makes one pass over the solutions, of which there are `count`.
/// A few are kept, and many are searched for again. Past kMostListed, a question throws Unsupported.
std::shared_ptr<const SolutionSet> listed_solutions(Matrix matrix, Count count, SearcherFactory make_lister,
                                                    const Job& job);

/// The tally's count, if it is exact. Throws CutShort.
inline Count exact_count(const Tally& tally) {
  if (tally.ending != Ending::finished) throw CutShort(tally.ending);
  return tally.solutions;
}

}  // namespace quadrille::cover
