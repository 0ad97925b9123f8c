#include "cli/pipeline.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "io/grid_writer.hpp"
#include "run/ordered_pool.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::cli {

Status run_pipeline(const Pipeline& pipeline, const Arguments& arguments, Console& console, Cores& cores,
                    run::Summary& total) {
  const std::vector<std::string> operands = operands_or_standard_input(arguments);
  const io::ReadOptions options = read_options_from(arguments);
  std::vector<Processor> processors(pipeline.sequential ? 1 : cores.count());
  processors[0] = pipeline.make_processor();
  if (arguments.text("format") == "csv") console.write(pipeline.csv_header);
  bool unreadable = false;

  const auto finish = [&](Output& output) {
    if (pipeline.filter) pipeline.filter(output.text);
    console.write(output.text);
    for (const std::string& message : output.messages) console.complain(message);
    console.count_done(output.summary.records);
    total.add(output.summary);
  };
  run::OrderedPool pool(cores, processors.size());
  const auto submit_chunk = [&](run::Chunk read) {
    pool.submit([&, chunk = std::move(read)](unsigned thread) mutable {
      if (!processors[thread]) processors[thread] = pipeline.make_processor();
      Output result;
      if (!console.stopped()) processors[thread](chunk, result);
      return run::OrderedPool::Finish([&, output = std::move(result)]() mutable { finish(output); });
    });
  };
  const auto submit_fault = [&](const std::string& fault) {
    unreadable = true;
    pool.submit([&console, fault](unsigned) {
      return run::OrderedPool::Finish([&console, fault] { console.say(fault); });
    });
  };
  read_operands(operands, options, console, pipeline.in_bulk, submit_chunk, submit_fault);
  pool.wait();
  return std::max(conclude(total, arguments, console), unreadable ? Status::faulty : Status::done);
}

Status conclude(const run::Summary& summary, const Arguments& arguments, Console& console) {
  console.sum_up_complaints();
  if (arguments.has("stats")) console.note(report::describe(summary, console.seconds()));
  if (summary.out_of_budget) return Status::out_of_budget;
  return summary.any(run::Outcome::invalid) ? Status::faulty : Status::done;
}

void Searcher::vet(run::Chunk& chunk, const engines::Request& request) const {
  if (const auto objection = engines::objection(info_, chunk.puzzles, request))
    chunk.reject_puzzles(*objection);
}

const engines::Answers& Searcher::search(const sudoku::Batch& batch, const engines::Request& request) {
  if (batch.size() != 0) engine_->search(batch, request, *answers_);
  return *answers_;
}

void explain_clash(const run::Chunk& chunk, const report::Subject& subject, Output& output) {
  const sudoku::Puzzle& puzzle = *subject.puzzle;
  const std::optional<sudoku::Clash> clash = sudoku::find_clash(puzzle.shape, puzzle.givens);
  if (!clash) return;
  output.messages.push_back(fmt::format(
      "{}: the givens clash: {} and {} are both {}, in {}", chunk.place_of(subject.line),
      sudoku::cell_name(puzzle.shape, clash->first), sudoku::cell_name(puzzle.shape, clash->second),
      io::symbol_of(puzzle.givens[clash->first], chunk.notation),
      sudoku::unit_name(puzzle.shape, clash->unit)));
}

}  // namespace quadrille::cli
