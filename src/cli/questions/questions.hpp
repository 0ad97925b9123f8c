// The answers to the questions that cover_answers.hpp offers, and what they share.
#pragma once

#include "cli/cover_answers.hpp"
#include "io/problem_writer.hpp"

namespace quadrille::cli {

struct Question {
  const PosedProblem& posed;
  CoverSettings settings;
  const Arguments& arguments;
  Console& console;
  Stopwatch stopwatch = {};
  mutable std::uint64_t solutions_written = 0;  ///< CSV numbers them.

  /// For a further step of the same job.
  [[nodiscard]] CoverSettings with_time_left() const {
    CoverSettings rest = settings;
    rest.budget.seconds -= stopwatch.seconds();
    return rest;
  }
  [[nodiscard]] bool wants_json() const { return arguments.text("format") == "json"; }
  /// `preface` goes before the solution's lines, or before the members of its JSON object. CSV has none.
  void write_solution(std::span<const Option> solution, std::string_view preface = "") const;
  /// Writes what --explain and --stats ask for. `outcome` is one of run::kOutcomes.
  [[nodiscard]] Status conclude(std::string_view outcome, const Tally& tally) const;
  /// The same after a search that showed solutions. It also says why there were no more.
  [[nodiscard]] Status conclude_listing(const Tally& tally) const;
};

/// The options that --with or --without gives by their names or numbers. Throws UsageError if one is unclear.
std::vector<Option> options_from(const Arguments& arguments, const std::string& flag,
                                 const PosedProblem& posed);

/// Throws if --zdd names a file that must not, or cannot, be written.
void check_diagram_file(const Arguments& arguments);
/// --by-option, --sample or --zdd.
Status answer_from_diagram(const Question& question);
Status answer_cheapest(const Question& question);
/// For --to.
Status write_statement(const Question& question, io::ProblemFormat format);
/// For --explain, once it is known that there is no solution.
Status write_reason(const Question& question);

}  // namespace quadrille::cli
