#include "cli/common_options.hpp"
#include "cli/pipeline.hpp"

namespace quadrille::cli {
namespace {

using report::Format;
using report::Subject;
using run::Outcome;

void solve_chunk(Searcher& searcher, const engines::Request& request, Format format, const run::Chunk& chunk,
                 Output& output) {
  const engines::Answers& answers = searcher.search(chunk.puzzles, request);
  output.text.reserve(chunk.records.size() * (chunk.puzzles.shape().cell_count() + 10));
  const auto on_puzzle = [&](const Subject& subject, std::size_t index) {
    const Tally& tally = answers.tally(index);
    report::Solved solved{.verdict = run::verdict_outcome(tally), .costs = &tally};
    if (engines::has_solution(tally)) solved.solution = answers.solution(index);
    if (solved.verdict == Outcome::multiple) solved.another = answers.solution(index, 1);
    if (solved.verdict == Outcome::none) explain_clash(chunk, subject, output);
    output.summary.add(solved.verdict, tally);
    write_solved(output.text, format, subject, solved);
  };
  for_each_record(chunk, output, on_puzzle, [&](const Subject& subject) {
    write_solved(output.text, format, subject, {Outcome::invalid});
  });
}

/// There may be no end to the solutions, so they go to the console as they come.
void list_chunk(Searcher& searcher, engines::Request request, Format format, const run::Chunk& chunk,
                Output& output, Console& console) {
  std::string text;
  const auto show = [&](const Subject& subject, const report::Solved& solved) {
    text.clear();
    write_solved(text, format, subject, solved);
    console.write(text);
  };
  const auto on_puzzle = [&](const Subject& subject, std::size_t /*index*/) {
    if (console.stopped()) return;
    request.visit = [&](std::span<const Value> solution) {
      show(subject, {Outcome::solved, solution});
      return true;
    };
    const Tally& tally = searcher.search(sudoku::Batch(*subject.puzzle), request).tally(0);
    Outcome verdict = engines::has_solution(tally) ? Outcome::solved : Outcome::none;
    if (gave_up(tally.ending)) verdict = Outcome::unknown;
    if (verdict == Outcome::none) explain_clash(chunk, subject, output);
    if (verdict != Outcome::solved) show(subject, {.verdict = verdict, .costs = &tally});
    output.summary.add(verdict, tally);
  };
  for_each_record(chunk, output, on_puzzle,
                  [&](const Subject& subject) { show(subject, {Outcome::invalid}); });
}

Status solve(const Arguments& arguments, Console& console) {
  arguments.exclude("first", {"all"});
  arguments.require("limit", "all");
  const bool all = arguments.has("all");
  const EngineInfo& engine = find_engine(arguments.text("engine", "auto"));
  Cores cores(threads_from(arguments));
  const engines::Request proof =
      engines::solve_request(arguments.has("first"), budget_from(arguments, console));
  const engines::Request request = all ? engines::Request{job_from(arguments, console, cores), 0, {}} : proof;
  if (const auto objection = engines::objection(engine, sudoku::Batch(), proof))
    throw Unsupported(*objection);

  const auto make_processor = [&]() -> Processor {
    return [&, searcher = Searcher(engine)](run::Chunk& chunk, Output& output) mutable {
      searcher.vet(chunk, request);
      const Format format = format_from(arguments, chunk.is_whole_input);
      if (all) {
        list_chunk(searcher, request, format, chunk, output, console);
      } else {
        solve_chunk(searcher, request, format, chunk, output);
      }
    };
  };
  run::Summary total;
  const Status status = run_pipeline({make_processor, engine.in_bulk, all, report::kSolveColumns}, arguments,
                                     console, cores, total);
  return std::max(status,
                  total.any(Outcome::multiple) || total.any(Outcome::none) ? Status::negative : Status::done);
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "[INPUT...]",
      "Solve each puzzle and prove whether the solution is the only one",
      "A record is SOLUTION<TAB>VERDICT: unique, multiple, none, solved, unknown or invalid.",
      join({{{"first", "", "Stop at one solution, without proving that it is the only one"},
             {"all", "", "Write every solution"},
             {"limit", "N", "With --all, stop at N solutions for each puzzle"},
             engine_option(),
             format_option({"line", "grid", "csv", "json", "board"})},
            budget_options(),
            input_options(),
            run_options()}),
      {"quadrille solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
       "quadrille solve --stats data/hard.txt"},
      solve};
}

}  // namespace quadrille::cli
