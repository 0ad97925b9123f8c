#include "setter/rate.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/pipeline.hpp"

namespace quadrille::cli {
namespace {

struct Rater {
  bool explains;
  engines::Request request;
  Searcher searcher;

  void operator()(run::Chunk& chunk, Output& output) {
    if (!sudoku::is_classic(chunk.puzzles.shape()))
      chunk.reject_puzzles("rate takes only classic 9x9 Sudoku");
    const engines::Answers& answers = searcher.search(chunk.puzzles, request);
    const auto on_puzzle = [&](const report::Subject& subject, std::size_t index) {
      const run::Outcome verdict = run::verdict_outcome(answers.tally(index));
      output.summary.add(verdict, answers.tally(index));
      if (verdict == run::Outcome::none) explain_clash(chunk, subject, output);
      output.text += verdict == run::Outcome::unique ? graded(*subject.puzzle)
                                                     : fmt::format("{}\t-\n", name_of(verdict));
    };
    for_each_record(chunk, output, on_puzzle, [&](const report::Subject&) { output.text += "invalid\t-\n"; });
  }

  [[nodiscard]] std::string graded(const sudoku::Puzzle& puzzle) const {
    std::string steps;
    const setter::StepVisitor list_step = [&](std::string_view technique, const setter::Step& step) {
      steps += fmt::format("  {}: {}\n", technique, setter::explain(step));
    };
    const setter::Rating rating = setter::rate(puzzle, explains ? list_step : setter::StepVisitor());
    if (explains && rating.grade == setter::Grade::beyond)
      steps += "  search: no technique makes progress from here\n";
    return fmt::format("{}\t{}\n{}", setter::kGradeNames[static_cast<std::size_t>(rating.grade)],
                       rating.hardest_technique, steps);
  }
};

Status rate(const Arguments& arguments, Console& console) {
  const engines::Request request = engines::solve_request(false, budget_from(arguments, console));
  const auto make_processor = [&]() -> Processor {
    return Rater{arguments.has("explain"), request, Searcher(find_engine("auto"))};
  };
  Cores cores(threads_from(arguments));
  run::Summary total;
  return run_pipeline({make_processor, false}, arguments, console, cores, total);
}

}  // namespace

Command rate_command() {
  return {"rate",
          "[INPUT...]",
          "Grade each 9x9 puzzle by the hardest technique that it needs",
          "A record is GRADE<TAB>TECHNIQUE. The grades are easy, medium, hard, expert and beyond.",
          join({{{"explain", "", "List the steps, indented, below each record"}},
                budget_options(),
                input_options(),
                run_options()}),
          {"head -n 1 data/hard.txt | quadrille rate --explain"},
          rate};
}

}  // namespace quadrille::cli
