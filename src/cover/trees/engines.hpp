// The tree searches as engines of their own. They spread over Job::cores, unless there is a budget of nodes.
// The count, and the order of the solutions, do not depend on the cores.
#pragma once

#include "cover/walker.hpp"

namespace quadrille::cover {

/// `dlx` or `bitset`, as the walker is.
std::unique_ptr<Searcher> make_tree_engine(std::unique_ptr<Walker> walker);

/// `memo`: a search that remembers its subproblems, on masks or on links as suits the problem.
std::unique_ptr<Searcher> make_memo(InstructionSet set, const Modifiers& modifiers = {});

}  // namespace quadrille::cover
