#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/inputs.hpp"
#include "io/grid_writer.hpp"

namespace quadrille::cli {
namespace {

using report::CountDetail;
using report::Subject;

struct Counter {
  const Arguments& arguments;
  std::uint64_t limit;
  std::optional<Sampling> sampling;
  CountDetail detail;

  void operator()(run::Chunk& chunk, run::Workspace& workspace, Output& output) const {
    const report::Format format = format_from(arguments, chunk.is_whole_input);
    const auto write = [&](const Subject& subject, const report::Counted& counted) {
      if (output.shows(counted.kind)) write_counted(output.text, format, subject, counted, detail);
    };
    const auto on_invalid = [&](const Subject& subject, std::string_view /*cause*/) {
      write(subject, {run::kInvalid});
    };
    if (sampling) {
      const auto estimate = [&](const Subject& subject, std::size_t /*index*/) {
        write(subject, note_estimate(workspace.solver.estimate(sudoku::to_grid(*subject.puzzle), *sampling),
                                     chunk.place_of(subject.line), output));
      };
      for_each_record(chunk, output, estimate, on_invalid);
      return;
    }

    const std::span<Tally> tallies = workspace.room_for(chunk, false).tallies;
    std::vector<std::vector<CandidateCount>> candidates;
    const auto count_candidates = [&] {
      for (const Grid& puzzle : chunk.grids()) {
        CandidateCounts counts = workspace.solver.count_candidates(puzzle, limit);
        tallies[candidates.size()] = counts.total;
        for (const CandidateCount& candidate : counts.candidates) output.summary.add_search(candidate.tally);
        candidates.push_back(std::move(counts.candidates));
      }
    };
    chunk.reject_if_unsupported([&] {
      detail == CountDetail::candidates ? count_candidates()
                                        : workspace.solver.count(chunk.flat(), tallies, limit);
    });
    const auto count = [&](const Subject& subject, std::size_t index) {
      report::Counted counted = note_count(tallies[index], output);
      if (counted.count == 0) explain_clash(chunk, subject, output);
      if (detail == CountDetail::candidates) counted.candidates = &candidates[index];
      write(subject, counted);
    };
    for_each_record(chunk, output, count, on_invalid);
  }
};

Status count_with_checkpoint(const SolverSettings& settings, const Arguments& arguments, Console& console) {
  arguments.exclude("checkpoint", {"keep", "only"});
  const run::Chunk input = read_one_puzzle(arguments, console, "--checkpoint");
  Output output;
  const report::Counted counted =
      note_count(count_at_length(input.grids()[0], settings, arguments, console).tally, output);
  const report::Format format = format_from(arguments, true);
  if (format == report::Format::csv) output.text = count_columns(CountDetail::plain).header();
  for_each_record(
      input, output,
      [&](const Subject& subject, std::size_t /*index*/) {
        write_counted(output.text, format, subject, counted, CountDetail::plain);
      },
      [](const Subject& /*subject*/, std::string_view /*cause*/) {});
  console.write(output.text);
  return conclude(output.summary, arguments, console);
}

Status count(const Arguments& arguments, Console& console) {
  const SolverSettings settings = solver_settings_from(arguments, console);
  const std::optional<Sampling> sampling = sampling_from(arguments);
  if (shard_from(arguments)) {
    const run::Chunk input = read_one_puzzle(arguments, console, "--shard");
    ShardResult result = count_at_length(input.grids()[0], settings, arguments, console);
    result.record.puzzle.clear();  // To be in the symbols that the user wrote.
    io::write_line(result.record.puzzle, input.puzzles[0], input.notation);
    return write_shard(result, arguments, console);
  }

  if (arguments.has("checkpoint")) return count_with_checkpoint(settings, arguments, console);

  arguments.exclude("keep", {"candidates"});
  CountDetail detail = arguments.has("candidates") ? CountDetail::candidates : CountDetail::plain;
  if (sampling) detail = CountDetail::estimate;
  const Answering answering{.answer = Counter{arguments, limit_from(arguments), sampling, detail},
                            .in_bulk = find_engine(settings.engine).in_bulk && detail == CountDetail::plain,
                            .columns = count_columns(detail),
                            .outcomes = {run::kExact, run::kAtLeast, run::kEstimate}};
  return answer_records(answering, arguments, console).status;
}

}  // namespace

Command count_command() {
  return {
      "count",
      "[INPUT...]",
      "Count each grid's solutions",
      "A record is COUNT<TAB>KIND: exact, at-least, estimate (followed by its interval) or invalid.",
      join({{{"limit", "N", "Stop at N solutions"},
             {"candidates", "", "Also count the solutions behind each candidate of each empty cell"},
             {"size", "N", "Count the empty grid of N rows, and read no input"}},
            counting_options(),
            {engine_option()},
            table_options(format_option({"line", "grid", "csv", "json"})),
            budget_options(),
            input_options(),
            run_options()}),
      {"quadrille count 254......376......981.........874......936......521.........283......916......745",
       "quadrille count --candidates --format grid 1.3..4....4....."},
      count};
}

}  // namespace quadrille::cli
