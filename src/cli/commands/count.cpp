#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/inputs.hpp"
#include "engines/candidates.hpp"
#include "io/grid_writer.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille::cli {
namespace {

using report::CountDetail;
using report::Subject;

struct Counter {
  const Arguments& arguments;
  engines::Request request;
  std::optional<Sampling> sampling;
  CountDetail detail;
  Searcher searcher;

  void operator()(run::Chunk& chunk, Output& output) {
    const report::Format format = format_from(arguments, chunk.is_whole_input);
    const auto write = [&](const Subject& subject, const report::Counted& counted) {
      write_counted(output.text, format, subject, counted, detail);
    };
    const auto on_invalid = [&](const Subject& subject) { write(subject, {run::Outcome::invalid}); };
    if (sampling) {
      const auto estimate = [&](const Subject& subject, std::size_t /*index*/) {
        write(subject, estimate_count(sudoku::to_matrix(*subject.puzzle), *sampling, request,
                                      chunk.place_of(subject.line), output));
      };
      for_each_record(chunk, output, estimate, on_invalid);
      return;
    }

    searcher.vet(chunk, request);
    const engines::Answers& answers = searcher.search(chunk.puzzles, request);
    const auto count = [&](const Subject& subject, std::size_t index) {
      const Tally& tally = answers.tally(index);
      report::Counted counted{run::count_outcome(tally), tally.solutions};
      output.summary.add(counted.kind, tally);
      if (!engines::has_solution(tally)) explain_clash(chunk, subject, output);
      std::vector<CandidateCount> candidates;
      if (detail == CountDetail::candidates) {
        candidates = engines::count_candidates(searcher.engine(), *subject.puzzle, request);
        counted.candidates = &candidates;
      }
      for (const CandidateCount& candidate : candidates) output.summary.add_search(candidate.tally);
      write(subject, counted);
    };
    for_each_record(chunk, output, count, on_invalid);
  }
};

Status count(const Arguments& arguments, Console& console) {
  const EngineInfo& engine = find_engine(arguments.text("engine", "auto"));
  Cores cores(threads_from(arguments));
  const Job job = job_from(arguments, console, cores);
  const std::optional<Sampling> sampling = sampling_from(arguments);
  if (const std::optional<Shard> shard = shard_from(arguments)) {
    const run::Chunk input = read_one_puzzle(arguments, console, "--shard");
    const Cores::Claim own(cores);
    run::ShardResult result =
        run::count_shard(input.puzzles[0], engine.name, *shard, job, chosen_instruction_set());
    io::write_line(result.record.puzzle, input.puzzles[0], input.notation);
    return write_shard(result, arguments, console);
  }

  CountDetail detail = arguments.has("candidates") ? CountDetail::candidates : CountDetail::plain;
  if (sampling) detail = CountDetail::estimate;
  const engines::Request request{job, 0, {}};
  const auto make_processor = [&]() -> Processor {
    return Counter{arguments, request, sampling, detail, Searcher(engine)};
  };
  run::Summary total;
  return run_pipeline(
      {make_processor, engine.in_bulk && detail == CountDetail::plain, false, count_columns(detail)},
      arguments, console, cores, total);
}

}  // namespace

Command count_command() {
  return {
      "count",
      "[INPUT...]",
      "Count each grid's solutions",
      "A record is COUNT<TAB>KIND: exact, at-least, estimate (followed by its interval) or invalid.",
      join({{{"limit", "N", "Stop at N solutions"},
             {"candidates", "", "Also count the solutions behind each candidate of each empty cell"}},
            counting_options(),
            {engine_option(), format_option({"line", "grid", "csv", "json"})},
            budget_options(),
            input_options(),
            run_options()}),
      {"quadrille count 254......376......981.........874......936......521.........283......916......745",
       "quadrille count --candidates --format grid 1.3..4....4....."},
      count};
}

}  // namespace quadrille::cli
