#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "cli/packing_file.hpp"
#include "cli/page_file.hpp"
#include "report/pages.hpp"
#include "report/traceable.hpp"

namespace quadrille::cli {
namespace {

constexpr std::uint64_t kMaxEvents = 5'000'000;

report::Traceable read_traceable(const Arguments& arguments, Console& console) {
  if (arguments.operands().size() == 1 && names_a_packing(arguments.operands()[0]))
    return report::traceable_of(read_packing(arguments.operands()[0], arguments, console));
  if (arguments.has("leave")) throw UsageError("--leave is for a packing, in a file named *.pack");
  std::optional<CoverFile> file;
  const run::Chunk input = read_one_puzzle(arguments, console, "trace", &file);
  if (!file) return report::traceable_of(input.grids()[0], input.notation);
  for (const std::string& warning : file->warnings) console.say(warning);
  return report::traceable_of(std::move(*file));
}

Status write_traces(const Arguments& arguments, Console& console) {
  arguments.exclude("engines", {"engine"});
  TraceSettings settings{
      .first = arguments.has("first"),
      .max_events = arguments.integer("max-events", 1, kMaxEvents).value_or(kDefaultTraceEvents),
      .budget = budget_from(arguments, console),
      .seed = arguments.integer("seed", 0).value_or(1)};
  const std::optional<PageFile> page = page_from(arguments);
  const report::Traceable subject = read_traceable(arguments, console);

  report::Recording recording;
  recording.command = command_line_of("trace", arguments);
  for (const std::string& name : split_list(arguments.text("engines", arguments.text("engine", "dlx")))) {
    settings.engine = name;
    recording.traces.push_back(subject.trace(settings));
  }
  if (page) {
    complete(recording, subject, settings);
    page->write(fill_page(report::Page::trace, subject.as_page_data(recording)), console);
  }
  Status status = Status::done;
  for (const Trace& recorded : recording.traces) {
    if (!page) console.write(subject.as_json(recorded));
    if (recorded.cut) {
      console.say(fmt::format("quadrille: the trace of {} is cut at {} events; --max-events raises that",
                              recorded.engine, settings.max_events));
    } else if (recorded.tally.ending == Ending::budget) {
      status = Status::out_of_budget;
    }
  }
  return status;
}

}  // namespace

Command trace_command() {
  return {
      "trace",
      "[INPUT]",
      "Record one search, to replay in a browser",
      "INPUT is one puzzle, an exact-cover problem, or a file named *.pack. Without --html it writes JSON\n"
      "events, one a line: choose, reject, place, undo, solution and end.",
      join(
          {{{"engines", "A,B",
             "Any of naive, mrv, propagate and dlx (also as in dlx+first), side by side. Default dlx"},
            {"engine", "NAME", "The same, for one"},
            {"html", "FILE", "Write a self-contained page that replays the search"},
            {"first", "", "Stop at one solution, without looking for another"},
            leave_option(),
            {"seed", "S", "For +random, +restarts and +belief. Default 1"},
            {"max-events", "N", fmt::format("Cut each search at N events. Default {}", kDefaultTraceEvents)}},
           budget_options(),
           input_options()}),
      {"head -n 1 data/hard.txt | quadrille trace --engines naive,dlx --html trace.html",
       "quadrille trace --engines dlx+first,dlx --html queens.html data/queens-8.dlx"},
      write_traces};
}

}  // namespace quadrille::cli
