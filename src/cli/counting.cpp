#include "cli/counting.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/output_file.hpp"
#include "io/checkpoint_file.hpp"

namespace quadrille::cli {
namespace {

ShardResult count_shard_or_checkpoint(const auto& problem, const auto& settings, const Arguments& arguments,
                                      Console& console) {
  const std::optional<Shard> shard = shard_from(arguments);
  if (!arguments.has("checkpoint")) return count_shard(problem, shard.value_or(Shard{}), settings);
  const OutputFile file(arguments.text("checkpoint"),
                        {"--checkpoint", "checkpoint", "count.checkpoint", io::begins_a_checkpoint});
  if (!file.is_plain())
    throw UsageError("--checkpoint needs a file that it can replace, and not a stream or a device");
  return run::count_with_checkpoint(problem, shard, settings,
                                    {.path = file.name(),
                                     .exists = file.holds_an_earlier_one(),
                                     .replace = [&](const OutputFile::Fill& fill) { file.write(fill); },
                                     .on_resuming = [&](double seconds) { console.resume_after(seconds); }});
}

}  // namespace

ShardResult count_at_length(const Grid& puzzle, const SolverSettings& settings, const Arguments& arguments,
                            Console& console) {
  return count_shard_or_checkpoint(puzzle, settings, arguments, console);
}

ShardResult count_at_length(const CoverProblem& problem, const CoverSettings& settings,
                            const Arguments& arguments, Console& console) {
  return count_shard_or_checkpoint(problem, settings, arguments, console);
}

report::Counted note_count(const Tally& tally, Output& output) {
  output.summary.add(run::kind_of_count(tally), tally);
  return {run::kind_of_count(tally), tally.solutions};
}

report::Counted note_estimate(const Estimate& estimate, const std::string& place, Output& output) {
  output.summary.add(run::kEstimate, {0, estimate.ending, {}, {}});
  if (!estimate.reliable) {
    output.messages.push_back(fmt::format(
        "{}: {}, so the interval has no upper end; more --probes may give it one", place,
        estimate.hits == 0 ? std::string("no probe reached a solution") : "the probes disagree too much"));
  }
  return {run::kEstimate, estimate.solutions, estimate.low, estimate.high, estimate.reliable};
}

void write_lone_count(const report::Counted& counted, const Arguments& arguments, Console& console) {
  const report::Format format = format_from(arguments, false);
  const auto detail =
      counted.kind == run::kEstimate ? report::CountDetail::estimate : report::CountDetail::plain;
  std::string text(format == report::Format::csv ? count_columns(detail).header() : "");
  write_counted(text, format, {0, nullptr, {}}, counted, detail);
  console.write(text);
}

Status write_shard(const ShardResult& result, const Arguments& arguments, Console& console) {
  console.write(format_shard(result.record));
  run::Summary summary;
  summary.add(run::kind_of_count(result.tally), result.tally);
  return conclude(summary, arguments, console);
}

}  // namespace quadrille::cli
