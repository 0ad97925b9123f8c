// What `count`, `cover --count` and `merge` share.
#pragma once

#include <string>

#include "cli/answers.hpp"
#include "run/long_count.hpp"

namespace quadrille::cli {

/// Both add to the output's summary. An estimate whose interval has no upper end gets a message about
/// `place`.
report::Counted note_count(const Tally& tally, Output& output);
report::Counted note_estimate(const Estimate& estimate, const std::string& place, Output& output);

/// A count that has no line or puzzle, in the format asked for.
void write_lone_count(const report::Counted& counted, const Arguments& arguments, Console& console);

/// Under --shard or --checkpoint.
ShardResult count_at_length(const Grid& puzzle, const SolverSettings& settings, const Arguments& arguments,
                            Console& console);
ShardResult count_at_length(const CoverProblem& problem, const CoverSettings& settings,
                            const Arguments& arguments, Console& console);

Status write_shard(const ShardResult& result, const Arguments& arguments, Console& console);

}  // namespace quadrille::cli
