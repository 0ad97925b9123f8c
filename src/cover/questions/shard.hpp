// A *shard* is every Nth part of the tree of `dlx`. Engines are given it as an ordinary problem.
#pragma once

#include <string_view>

#include "cover/bookmark.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

/// Names how a count is divided. Any change to the tree of `dlx` or to its cut needs a new name.
inline constexpr std::string_view kShardMethod = "subtrees-1";

/// Nothing if the job's time runs out.
std::optional<std::vector<Bookmark>> parts_of(const Matrix& whole, Shard shard, const Job& job);

/// With `uses_symmetry`, if the parts are images of a few, it counts only those.
Tally count_shard(const Matrix& whole, Shard shard, const Job& job, Searcher& engine, bool uses_symmetry);

}  // namespace quadrille::cover
