// Counts the solutions of a 9x9 grid without visiting them. docs/counting.md explains the method.
#pragma once

#include <span>
#include <string_view>

#include "engines/bands/plan.hpp"
#include "support/instruction_set.hpp"
#include "support/job.hpp"

namespace quadrille::bands {

/// Names how shards divide the sum. Any change to a shard's plan or to the order of orbits needs a new name.
inline constexpr std::string_view kShardMethod = "bands-1";

/// `bands` has no nodes, so Budget::max_nodes bounds the pairs (a1, a2) that it sums over.
Tally count(std::span<const Value> givens, Shard shard, const Job& job, InstructionSet set);

/// Counts are below 2^73.
__extension__ using Total = unsigned __int128;

struct Contraction {
  Total total;
  Ending ending;
};

/// Defined in each build of the kernel.
template <InstructionSet kSet>
Contraction contract(const Plans& plans, Shard shard, const Job& job);

}  // namespace quadrille::bands
