#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "cli/page_file.hpp"
#include "report/trace_output.hpp"

namespace quadrille::cli {
namespace {

constexpr std::uint64_t kMaxEvents = 5'000'000;

Status write_traces(const Arguments& arguments, Console& console) {
  arguments.exclude("engines", {"engine"});
  const std::vector<std::string> names =
      split_list(arguments.text("engines", arguments.text("engine", "dlx")));
  const std::uint64_t max_events =
      arguments.integer("max-events", 1, kMaxEvents).value_or(kDefaultTraceEvents);
  const Budget budget = budget_from(arguments, console);
  std::optional<PageFile> page;
  if (arguments.has("html")) page.emplace(arguments.text("html"));
  const run::Chunk input = read_one_puzzle(arguments, console, "trace");

  std::vector<Trace> traces;
  for (const std::string& name : names)
    traces.push_back(trace(input.grids()[0], {name, arguments.has("first"), max_events, budget}));
  if (page) page->write(report::traces_as_page(traces, input.puzzles[0], input.notation), console);
  Status status = Status::done;
  for (const Trace& recorded : traces) {
    if (!page) console.write(report::trace_as_json(recorded, input.puzzles[0], input.notation));
    if (recorded.cut) {
      console.say(fmt::format("quadrille: the trace of {} is cut at {} events; --max-events raises that",
                              recorded.engine, max_events));
    } else if (recorded.tally.ending == Ending::budget) {
      status = Status::out_of_budget;
    }
  }
  return status;
}

}  // namespace

Command trace_command() {
  return {"trace",
          "[PUZZLE]",
          "Record one search, to replay in a browser",
          "Without --html it writes JSON events, one a line: choose, reject, place, undo, solution and end.",
          join({{{"engines", "A,B", "Any of naive, mrv, propagate and dlx, side by side. Default dlx"},
                 {"engine", "NAME", "The same, for one"},
                 {"html", "FILE", "Write a self-contained page that replays the search"},
                 {"first", "", "Stop at one solution, without proving that it is the only one"},
                 {"max-events", "N",
                  fmt::format("Cut each search at N events. Default {}", kDefaultTraceEvents)}},
                budget_options(),
                input_options()}),
          {"head -n 1 data/hard.txt | quadrille trace --engines naive,dlx --html trace.html"},
          write_traces};
}

}  // namespace quadrille::cli
