#include "cli/answers.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "io/doubt.hpp"
#include "io/grid_writer.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::cli {

Answered answer_records(const Answering& answering, const Arguments& arguments, Console& console) {
  const run::Inputs inputs = inputs_from(arguments, console);
  const SolverSettings settings = solver_settings_from(arguments, console);
  if (arguments.text("format") == "csv") console.write(answering.csv_header);
  run::Summary total;
  bool unreadable = false;

  const auto finish = [&](Output& output) {
    if (answering.filter) answering.filter(output.text);
    console.write(output.text);
    for (const std::string& message : output.messages) console.complain(message);
    console.count_done(output.summary.records);
    total.add(output.summary);
  };
  const auto work = [&](run::Chunk& chunk, run::Desk& desk) -> OrderedPool::Finish {
    Output result;
    answering.answer(chunk, desk, result);
    return [&, output = std::move(result)]() mutable { finish(output); };
  };
  const auto on_fault = [&](const std::string& fault) {
    unreadable = true;
    console.say(fault);
  };
  run::run_pipeline(inputs, {work, on_fault, settings, answering.in_bulk, answering.sequential});
  return {std::max(conclude(total, arguments, console), unreadable ? Status::faulty : Status::done), total};
}

Status conclude(const run::Summary& summary, const Arguments& arguments, Console& console) {
  console.sum_up_complaints();
  if (arguments.has("stats")) console.note(report::describe(summary, console.seconds()));
  if (summary.out_of_budget) return Status::out_of_budget;
  return summary.count(run::kInvalid) != 0 ? Status::faulty : Status::done;
}

void explain_clash(const run::Chunk& chunk, const report::Subject& subject, Output& output) {
  const sudoku::Puzzle& puzzle = *subject.puzzle;
  const std::optional<sudoku::Clash> clash = sudoku::find_clash(puzzle.shape, puzzle.givens);
  const std::string advice = io::suggest_tall_boxes(puzzle);
  if (!clash && !advice.empty()) output.messages.push_back(chunk.place_of(subject.line) + ": " + advice);
  if (!clash) return;
  output.messages.push_back(fmt::format(
      "{}: the givens clash: {} and {} are both {}, in {}{}", chunk.place_of(subject.line),
      sudoku::cell_name(puzzle.shape, clash->first), sudoku::cell_name(puzzle.shape, clash->second),
      io::symbol_of(puzzle.givens[clash->first], chunk.notation),
      sudoku::unit_name(puzzle.shape, clash->unit), advice.empty() ? "" : "; " + advice));
}

}  // namespace quadrille::cli
