// One count, whole or a shard, that can be stopped and taken up again.
#pragma once

#include <functional>
#include <iosfwd>

#include "quadrille/shards.hpp"

namespace quadrille::run {

struct CheckpointFile {
  std::string path;
  bool exists;
  /// Replaces the file, whole or not at all, by what its argument writes.
  std::function<void(const std::function<void(std::ostream&)>&)> replace;
  /// Is told how long the earlier runs took, if the count goes on from them.
  std::function<void(double seconds)> on_resuming;
};

/// Without a shard, only the tally means anything. Both throw std::invalid_argument, and leave the file as it
/// is, if that is damaged or of another count, or if the engine can keep nothing.
ShardResult count_with_checkpoint(const Grid& puzzle, std::optional<Shard> shard,
                                  const SolverSettings& settings, const CheckpointFile& file);
ShardResult count_with_checkpoint(const CoverProblem& problem, std::optional<Shard> shard,
                                  const CoverSettings& settings, const CheckpointFile& file);

}  // namespace quadrille::run
