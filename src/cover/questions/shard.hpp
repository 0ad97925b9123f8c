// A *shard* is every Nth part of the tree of `dlx`. Engines are given it as an ordinary problem.
#pragma once

#include <string_view>

#include "cover/residue.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

/// Names how a count is divided. Any change to the tree of `dlx` or to its cut needs a new name.
inline constexpr std::string_view kShardMethod = "subtrees-1";

/// What leads from the root to a part.
struct ShardPart {
  std::vector<OptionIndex> chosen;
  std::vector<OptionIndex> banned;  ///< The dead options that the chosen ones would leave room for.
};

/// Nothing if the job's time runs out.
std::optional<std::vector<ShardPart>> parts_of(const Matrix& whole, Shard shard, const Job& job);

/// Settled, and without those that plainly have no solution.
std::vector<PackedResidue> residues_of(const Columns& columns, std::span<const ShardPart> parts);

/// The problem that has as many solutions as the parts: the whole, and a choice of a part.
Matrix as_one_problem(const Matrix& whole, std::span<const ShardPart> parts);

/// With `uses_symmetry`, if the parts are images of a few, it counts only those.
Tally count_shard(const Matrix& whole, Shard shard, const Job& job, Searcher& engine, bool uses_symmetry);

}  // namespace quadrille::cover
