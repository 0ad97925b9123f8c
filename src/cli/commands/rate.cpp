#include <fmt/format.h>

#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "quadrille/setter.hpp"

namespace quadrille::cli {
namespace {

void rate_chunk(run::Chunk& chunk, const RateSettings& settings, Output& output) {
  std::vector<Rating> ratings;
  chunk.reject_if_unsupported([&] { ratings = rate(chunk.grids(), settings); });
  const auto on_puzzle = [&](const report::Subject& subject, std::size_t index) {
    const Rating& rating = ratings[index];
    output.summary.add(name_of(rating.verdict), rating.tally);
    if (rating.verdict == Verdict::none) explain_clash(chunk, subject, output);
    output.text += rating.grade ? fmt::format("{}\t{}\n", name_of(*rating.grade), rating.technique)
                                : fmt::format("{}\t-\n", name_of(rating.verdict));
    for (const Deduction& step : rating.steps)
      output.text += fmt::format("  {}: {}\n", step.technique, step.explanation);
  };
  for_each_record(chunk, output, on_puzzle, [&](const report::Subject&) { output.text += "invalid\t-\n"; });
}

Status rate_puzzles(const Arguments& arguments, Console& console) {
  const RateSettings settings{arguments.has("explain"), budget_from(arguments, console)};
  const auto answer = [&](run::Chunk& chunk, run::Desk& /*desk*/, Output& output) {
    rate_chunk(chunk, settings, output);
  };
  return answer_records({.answer = answer, .in_bulk = false}, arguments, console).status;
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
          rate_puzzles};
}

}  // namespace quadrille::cli
