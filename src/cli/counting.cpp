#include "cli/counting.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"

namespace quadrille::cli {

report::Counted note_count(const Tally& tally, Output& output) {
  output.summary.add(run::kind_of_count(tally), tally);
  return {run::kind_of_count(tally), tally.solutions};
}

report::Counted note_estimate(const Estimate& estimate, const std::string& place, Output& output) {
  output.summary.add(run::kEstimate, {0, estimate.ending, {}, {}});
  if (!estimate.reliable) {
    output.messages.push_back(
        fmt::format("{}: {} of {} probes reached a solution, and too few of them carry the estimate for its "
                    "interval to mean anything; raise --probes, or count exactly",
                    place, estimate.hits, estimate.probes));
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
