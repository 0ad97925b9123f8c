// What `count`, `cover --count` and `merge` share.
#pragma once

#include <string>

#include "cli/pipeline.hpp"
#include "cover/estimate.hpp"
#include "run/shards.hpp"

namespace quadrille::cli {

/// Adds the estimate to the summary, and a warning about `place` if its interval cannot be trusted.
report::Counted estimate_count(const cover::Matrix& matrix, Sampling sampling, const Job& job,
                               const std::string& place, Output& output);

/// A count that has no line or puzzle, in the format asked for.
void write_lone_count(const report::Counted& counted, const Arguments& arguments, Console& console);

Status write_shard(const run::ShardResult& result, const Arguments& arguments, Console& console);

}  // namespace quadrille::cli
