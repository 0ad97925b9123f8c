#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "cli/page_file.hpp"
#include "report/trace_output.hpp"
#include "report/trace_page.hpp"

namespace quadrille::cli {
namespace {

constexpr std::uint64_t kMaxEvents = 5'000'000;

/// For each search that the page needs and no trace records: the rest of a cut one, and one for the answer.
constexpr double kUnrecordedSeconds = 2;

/// A puzzle or a problem, with what `trace` asks of either.
struct Traceable {
  std::function<Trace(const TraceSettings&)> trace;
  std::function<Tally(const TraceSettings&)> search;
  std::function<std::optional<std::vector<Option>>(const Budget&)> solve;
  std::function<std::string(const Trace&)> as_json;
  std::function<std::string(const report::Recording&)> as_page;
};

Traceable traceable_of(const Grid& puzzle, const io::Notation& notation) {
  const auto solve = [=](const Budget& budget) -> std::optional<std::vector<Option>> {
    const std::optional<Grid> solution = Solver({.budget = budget}).find_one(puzzle).solution;
    if (!solution) return std::nullopt;
    std::vector<Option> options;
    for (int cell = 0; cell < puzzle.shape().cell_count(); ++cell) {
      if (puzzle.values()[cell] == kBlank)
        options.push_back((cell * puzzle.shape().size()) + solution->values()[cell] - 1);
    }
    return options;
  };
  return {[=](const TraceSettings& settings) { return trace(puzzle, settings); },
          [=](const TraceSettings& settings) {
            return Solver({.engine = settings.engine, .budget = settings.budget, .seed = settings.seed})
                .count(puzzle, settings.first ? 1 : 2);
          },
          solve,
          [=](const Trace& recorded) { return report::trace_as_json(recorded, puzzle.shape(), notation); },
          [=](const report::Recording& recording) { return recording_as_page(recording, puzzle, notation); }};
}

Traceable traceable_of(const CoverFile& file) {
  return {[&](const TraceSettings& settings) { return trace(file.problem, settings); },
          [&](const TraceSettings& settings) {
            return file.problem.count({.engine = settings.engine,
                                       .limit = settings.first ? 1 : kUnlimited,
                                       .budget = settings.budget,
                                       .seed = settings.seed});
          },
          [&](const Budget& budget) { return file.problem.find_one({.budget = budget}).solution; },
          [&](const Trace& recorded) { return report::trace_as_json(recorded, file); },
          [&](const report::Recording& recording) { return recording_as_page(recording, file); }};
}

/// Finds what the traces stop short of, so that the page can end on true totals and on the answer.
void complete(report::Recording& recording, const Traceable& subject, TraceSettings settings) {
  settings.budget.seconds = std::min(settings.budget.seconds, kUnrecordedSeconds);
  for (const Trace& recorded : recording.traces) {
    settings.engine = recorded.engine;
    const Tally again = recorded.cut ? subject.search(settings) : recorded.tally;
    recording.totals.push_back(again.nodes >= recorded.tally.nodes ? again : recorded.tally);
  }
  const auto stops_short = [](const Trace& t) {
    return t.verdict == Verdict::unknown && t.tally.solutions == 0;
  };
  if (std::ranges::any_of(recording.traces, stops_short))
    recording.answer = subject.solve({.seconds = kUnrecordedSeconds, .interrupt = settings.budget.interrupt});
}

Status write_traces(const Arguments& arguments, Console& console) {
  arguments.exclude("engines", {"engine"});
  TraceSettings settings{
      .first = arguments.has("first"),
      .max_events = arguments.integer("max-events", 1, kMaxEvents).value_or(kDefaultTraceEvents),
      .budget = budget_from(arguments, console),
      .seed = arguments.integer("seed", 0).value_or(1)};
  std::optional<PageFile> page;
  if (arguments.has("html")) page.emplace(arguments.text("html"));
  std::optional<CoverFile> file;
  const run::Chunk input = read_one_puzzle(arguments, console, "trace", &file);
  for (const std::string& warning : file ? file->warnings : std::vector<std::string>()) console.say(warning);
  const Traceable subject = file ? traceable_of(*file) : traceable_of(input.grids()[0], input.notation);

  report::Recording recording;
  for (const std::string& name : split_list(arguments.text("engines", arguments.text("engine", "dlx")))) {
    settings.engine = name;
    recording.traces.push_back(subject.trace(settings));
  }
  if (page) {
    complete(recording, subject, settings);
    page->write(subject.as_page(recording), console);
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
      "INPUT is one puzzle, or an exact-cover problem. Without --html it writes JSON events, one a line:\n"
      "choose, reject, place, undo, solution and end.",
      join(
          {{{"engines", "A,B",
             "Any of naive, mrv, propagate and dlx (also as in dlx+first), side by side. Default dlx"},
            {"engine", "NAME", "The same, for one"},
            {"html", "FILE", "Write a self-contained page that replays the search"},
            {"first", "", "Stop at one solution, without looking for another"},
            {"seed", "S", "For +random. Default 1"},
            {"max-events", "N", fmt::format("Cut each search at N events. Default {}", kDefaultTraceEvents)}},
           budget_options(),
           input_options()}),
      {"head -n 1 data/hard.txt | quadrille trace --engines naive,dlx --html trace.html",
       "quadrille trace --engines dlx+first,dlx --html queens.html data/queens-8.dlx"},
      write_traces};
}

}  // namespace quadrille::cli
