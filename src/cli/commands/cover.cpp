#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/inputs.hpp"

namespace quadrille::cli {
namespace {

Status conclude_cover(const run::Summary& summary, const CoverSettings& settings, const Arguments& arguments,
                      Console& console) {
  const Status status = conclude(summary, arguments, console);
  if (arguments.has("stats") && !settings.strategy_used->empty())
    console.note("strategy: " + *settings.strategy_used + '\n');
  return status;
}

Status show_solutions(const CoverFile& file, CoverSettings settings, const Arguments& arguments,
                      Console& console) {
  if (!arguments.has("all") && !arguments.has("limit")) settings.limit = 1;
  const bool as_json = arguments.text("format") == "json";
  std::string text;
  const auto show = [&](std::span<const Option> solution) {
    text.clear();
    if (as_json) {
      std::vector<std::size_t> numbers;
      for (const Option option : solution) numbers.push_back(file.number_of(option));
      text = fmt::format(R"({{"options":[{}]}})", fmt::join(numbers, ","));
    } else {
      for (const Option option : solution) text += file.text_of(option);
    }
    console.write(text += '\n');
    return true;
  };
  const Tally tally = file.problem.for_each(show, settings);
  const Verdict verdict = run::verdict_of_listing(tally);
  if (verdict == Verdict::none) console.say("quadrille: there is no solution");
  if (tally.ending == Ending::budget) console.say("quadrille: the budget ran out");
  run::Summary summary;
  summary.add(name_of(verdict), tally);
  return std::max(conclude_cover(summary, settings, arguments, console),
                  verdict == Verdict::none ? Status::negative : Status::done);
}

Status cover_file(const Arguments& arguments, Console& console) {
  arguments.exclude("all", {"count", "estimate", "shard"});
  for (const char* option : {"estimate", "shard"}) arguments.require(option, "count");
  if (arguments.text("format") == "csv" && !arguments.has("count"))
    throw UsageError("--format csv needs --count");
  const std::optional<Sampling> sampling = sampling_from(arguments);
  const std::optional<Shard> shard = shard_from(arguments);
  std::string strategy;
  CoverSettings settings = cover_settings_from(arguments, console);
  settings.strategy_used = &strategy;

  const std::vector<std::string> operands = operands_or_standard_input(arguments);
  if (operands.size() != 1) throw UsageError("cover takes one file");
  const CoverFile file = read_cover(operands[0]);
  for (const std::string& warning : file.warnings) console.say(warning);

  if (!arguments.has("count")) return show_solutions(file, settings, arguments, console);
  if (shard) return write_shard(count_shard(file.problem, *shard, settings), arguments, console);

  Output output;
  write_lone_count(sampling ? note_estimate(file.problem.estimate(*sampling, settings),
                                            run::name_of_operand(operands[0]), output)
                            : note_count(file.problem.count(settings), output),
                   arguments, console);
  for (const std::string& message : output.messages) console.say(message);
  return conclude_cover(output.summary, settings, arguments, console);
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
                {engine_option(&EngineInfo::exact_cover),
                 format_option({"line", "csv", "json"},
                               "Default line. json numbers a solution's options from 1; csv is for --count")},
                budget_options(),
                run_options()}),
          {"quadrille cover data/queens-8.dlx", "quadrille cover --count data/queens-8.dlx"},
          cover_file};
}

}  // namespace quadrille::cli
