// One search on many cores, or on many machines.
#pragma once

#include <string_view>

#include "cover/solver.hpp"

namespace quadrille::cover {

/// Spreads a tree search over Job::cores once it proves long. The count, and the order of the solutions, are
/// those of one thread. The visitor is called from one thread at a time. A node budget keeps it on one
/// thread.
std::unique_ptr<Solver> make_parallel(SolverFactory make_tree_search);

/// Names how count_shard divides the work. Any change to the tree or to its cut needs a new name.
inline constexpr std::string_view kShardMethod = "subtrees-1";

Tally count_shard(const Matrix& matrix, Shard shard, const Job& job, const SolverFactory& make_solver);

}  // namespace quadrille::cover
