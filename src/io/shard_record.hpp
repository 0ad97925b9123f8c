// What one shard of a count leaves behind: a line of JSON that every later release must be able to read.
#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"
#include "quadrille/shards.hpp"

namespace quadrille::io {

inline constexpr int kShardVersion = 1;

/// One record a line. Throws InputError at anything else, or if there is none.
std::vector<ShardRecord> read_shards(Input& input);

}  // namespace quadrille::io
