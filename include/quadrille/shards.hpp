// One count in parts, for many machines, and the adding up of those parts. Link quadrille::tools.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "quadrille/exact_cover.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille {

/// What one shard leaves behind.
struct ShardRecord {
  std::string problem;  ///< A fingerprint of the exact-cover matrix.
  std::string puzzle;   ///< For people. Empty for a general exact-cover problem.
  std::string method;   ///< How the work was divided. Parts of different methods do not add up.
  Shard shard;
  Count count;
  bool finished = false;
  std::string origin;  ///< FILE:LINE, once read.
};

struct ShardResult {
  ShardRecord record;
  Tally tally;
};

/// The parts are the same on every machine. Both throw Unsupported if the engine's work cannot be divided.
ShardResult count_shard(const Grid& puzzle, Shard shard, const SolverSettings& settings = {});
/// The limit plays no part.
ShardResult count_shard(const CoverProblem& problem, Shard shard, const CoverSettings& settings = {});

/// A line of JSON, with its line end, that every later release can read.
std::string format_shard(const ShardRecord& record);
/// One record a line; `-` is standard input. Throws InputError at anything else, or if there is none.
std::vector<ShardRecord> read_shards(const std::string& path);

struct Merged {
  Count total;
  std::vector<std::string> faults;  ///< Missing, repeated, unfinished or foreign shards. Any voids the total.
};

Merged merge_shards(std::span<const ShardRecord> records);

}  // namespace quadrille
