// A count in parts, for many machines, and the adding up of those parts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"
#include "io/shard_record.hpp"
#include "sudoku/batch.hpp"
#include "support/instruction_set.hpp"

namespace quadrille::run {

struct ShardResult {
  io::ShardRecord record;
  Tally tally;
};

/// Both throw Unsupported if the engine's work cannot be divided.
ShardResult count_shard(const cover::Matrix& matrix, std::string_view engine, Shard shard, const Job& job,
                        InstructionSet set);
ShardResult count_shard(const sudoku::Puzzle& puzzle, std::string_view engine, Shard shard, const Job& job,
                        InstructionSet set);

struct Merged {
  Count total;
  std::vector<std::string> faults;  ///< If there is any, the total means nothing.
};

/// There must be a record.
Merged merge_shards(const std::vector<io::ShardRecord>& records);

}  // namespace quadrille::run
