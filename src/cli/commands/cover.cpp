#include <algorithm>

#include "api/internals.hpp"
#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/inputs.hpp"
#include "engines/catalogue.hpp"
#include "io/cover_format.hpp"

namespace quadrille::cli {
namespace {

Status show_solutions(const CoverFile& file, cover::Solver& solver, Job job, const Arguments& arguments,
                      Console& console) {
  if (!arguments.has("all") && !arguments.has("limit")) job.limit = 1;
  std::vector<cover::Label> sorted;
  std::string text;
  const Tally tally =
      solver.search(Internals::matrix_of(file.problem), job, [&](std::span<const cover::Label> solution) {
        sorted.assign(solution.begin(), solution.end());
        std::ranges::sort(sorted);
        text.clear();
        for (const cover::Label option : sorted) text += file.text_of(option);
        console.write(text += '\n');
        return true;
      });
  const bool none = tally.ending == Ending::finished && tally.solutions == 0;
  if (none) console.say("quadrille: there is no solution");
  if (tally.ending == Ending::budget) console.say("quadrille: the budget ran out");
  run::Summary summary;
  const run::Outcome settled = none ? run::Outcome::none : run::Outcome::solved;
  summary.add(gave_up(tally.ending) ? run::Outcome::unknown : settled, tally);
  return std::max(conclude(summary, arguments, console), none ? Status::negative : Status::done);
}

Status cover_file(const Arguments& arguments, Console& console) {
  arguments.exclude("all", {"count", "estimate", "shard"});
  for (const char* option : {"estimate", "shard", "format"}) arguments.require(option, "count");
  const std::optional<Sampling> sampling = sampling_from(arguments);
  const std::optional<Shard> shard = shard_from(arguments);
  const std::string engine = arguments.text("engine", "auto");
  const std::unique_ptr<cover::Solver> solver = engines::make_cover_solver(engine);
  Cores cores(threads_from(arguments));
  const Cores::Claim own(cores);
  const Job job = job_from(arguments, console, cores);

  const std::vector<std::string> operands = operands_or_standard_input(arguments);
  if (operands.size() != 1) throw UsageError("cover takes one file");
  io::Input input = io::Input::open(operands[0]);
  const CoverFile file = io::read_cover(input);
  for (const std::string& warning : file.warnings) console.say(warning);

  if (!arguments.has("count")) return show_solutions(file, *solver, job, arguments, console);
  if (shard)
    return write_shard(
        run::count_shard(Internals::matrix_of(file.problem), engine, *shard, job, chosen_instruction_set()),
        arguments, console);

  Output output;
  report::Counted counted{};
  if (sampling) {
    counted = estimate_count(Internals::matrix_of(file.problem), *sampling, job, input.name(), output);
  } else {
    const Tally tally = solver->search(Internals::matrix_of(file.problem), job, {});
    counted = {run::count_outcome(tally), tally.solutions};
    output.summary.add(counted.kind, tally);
  }
  write_lone_count(counted, arguments, console);
  for (const std::string& message : output.messages) console.say(message);
  return conclude(output.summary, arguments, console);
}

}  // namespace

Command cover_command() {
  return {"cover",
          "[FILE]",
          "Solve any exact-cover problem",
          "FILE is in Knuth's format. A solution is its options, one a line, and then an empty line.",
          join({{{"all", "", "Write every solution"},
                 {"count", "", "Count the solutions"},
                 {"limit", "N", "Stop at N solutions"}},
                counting_options(),
                {{"engine", "NAME", "Default auto", {"textbook", "dlx", "bitset", "sat", "memo", "auto"}},
                 format_option({"line", "csv", "json"}, "With --count. Default line")},
                budget_options(),
                run_options()}),
          {"quadrille cover data/queens-8.dlx", "quadrille cover --count data/queens-8.dlx"},
          cover_file};
}

}  // namespace quadrille::cli
