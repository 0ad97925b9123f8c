// The problem itself, for other solvers.

#include "cli/questions/questions.hpp"
#include "io/problem_writer.hpp"

namespace quadrille::cli {

Status write_statement(const Question& question, io::ProblemFormat format) {
  const PosedProblem& posed = question.posed;
  io::Statement statement{.problem = posed.problem(),
                          .with = question.settings.with,
                          .without = question.settings.without,
                          .number_of = [&](Option option) { return posed.number_of(option); },
                          .last_number = posed.last_number(),
                          .comment = posed.comment()};
  if (!posed.costs().empty())
    statement.cost_of = [&](Option option) { return posed.text_of_cost(posed.costs()[option]); };
  const Meter meter(Job{.budget = question.settings.budget});
  io::write_problem(statement, format, [&](std::string_view line) {
    if (const std::optional<Ending> ending = meter.expired()) throw CutShort(*ending);
    question.console.write(line);
  });
  return Status::done;
}

}  // namespace quadrille::cli
