// What one shard of a count leaves behind: a line of JSON that every later release must be able to read.
#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"
#include "support/job.hpp"

namespace quadrille::io {

inline constexpr int kShardVersion = 1;

struct ShardRecord {
  std::string problem;  ///< A fingerprint of the exact-cover matrix.
  std::string puzzle;   ///< For people. Empty for a general exact-cover problem.
  std::string method;   ///< How the work was divided. Parts of different methods do not add up.
  Shard shard;
  Count count;
  bool finished = false;
  std::string origin;  ///< FILE:LINE, once read.
};

/// With its line end.
std::string format_shard(const ShardRecord& record);

/// One record a line. Throws InputError at anything else, or if there is none.
std::vector<ShardRecord> read_shards(Input& input);

}  // namespace quadrille::io
