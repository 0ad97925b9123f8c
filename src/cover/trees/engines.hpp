// The tree searches as engines of their own. They spread over Job::cores, unless there is a budget of nodes.
// The count, and the order of the solutions, do not depend on the cores.
#pragma once

#include "cover/walker.hpp"

namespace quadrille::cover {

std::unique_ptr<Searcher> make_dlx_engine(const Modifiers& modifiers);
std::unique_ptr<Searcher> make_bitset_engine(InstructionSet set, const Modifiers& modifiers);

/// `memo`: a search that remembers its subproblems, on masks or on links as suits the problem.
std::unique_ptr<Searcher> make_memo(InstructionSet set, const Modifiers& modifiers = {});

}  // namespace quadrille::cover
