#include "cli/compare_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadrille::cli {
namespace {

std::vector<std::string> engines_from(const Arguments& arguments) {
  arguments.exclude("engines", {"engine"});
  const std::string list = arguments.text("engines", arguments.text("engine"));
  if (list != "none") return list.empty() ? ladder_of_engines() : split_list(list);
  if (!arguments.has("external") && !arguments.has("library"))
    throw UsageError("--engines none leaves nothing to run without --external or --library");
  return {};
}

std::vector<External> externals_from(const Arguments& arguments) {
  std::vector<External> externals;
  for (const std::string& given : arguments.all("external")) {
    const std::size_t equals = given.find('=', 1);
    if (equals == std::string::npos || equals + 1 == given.size())
      throw UsageError("--external takes NAME=COMMAND");
    externals.push_back({given.substr(0, equals), given.substr(equals + 1)});
  }
  return externals;
}

std::vector<SharedSolver> libraries_from(const Arguments& arguments) {
  std::vector<SharedSolver> libraries;
  for (const std::string& given : arguments.all("library")) {
    const std::size_t equals = given.find('=', 1);
    const std::size_t colon = given.rfind(':');
    if (std::max(equals, colon) >= given.size() - 1 || colon <= equals + 1)
      throw UsageError("--library takes NAME=FILE:SYMBOL");
    libraries.push_back(
        {given.substr(0, equals), given.substr(equals + 1, colon - equals - 1), given.substr(colon + 1)});
  }
  return libraries;
}

}  // namespace

Options compare_options() {
  const CompareOptions usual;
  return {
      {"engines", "A,B,...",
       fmt::format("Each may have modifiers, as in dlx+first; none for only the added solvers. Default: {}",
                   fmt::join(usual.engines, ", "))},
      {"engine", "NAME", "The same, for one"},
      {"external",
       "NAME=COMMAND",
       "Add a program, which reads puzzles or a problem; {dlx}, {cnf} or {lp} stands for a problem's file. "
       "May be repeated",
       {},
       true},
      {"library",
       "NAME=FILE:SYMBOL",
       "Add a solver in a shared object, with the C signature of tdoku's harness. May be repeated",
       {},
       true},
      {"external-timeout", "SECONDS",
       fmt::format("For one run of an added solver on a corpus, and for checking it. Default {}, or "
                   "--timeout if that is longer",
                   usual.external_seconds)},
      {"first", "", "Stop at one solution, without proving that it is the only one"},
      {"sample", "N", fmt::format("Puzzles to draw from each corpus; 0 for all. Default {}", usual.sample)},
      {"seed", "S", "Of the sample, the shuffle and the strategies. Default 1"},
      {"shuffle", "",
       "Replace each puzzle by a random equivalent, so that its orientation favours no engine"},
      {"repeat", "R",
       fmt::format("Timed runs of each engine. Default {}, or 1 for the slow ones among several problems",
                   usual.repeat)},
      {"min-time", "SECONDS",
       fmt::format("Each timed run lasts at least this long. Default {}", usual.least_seconds)},
      {"threads", "N", "Default 1"}};
}

CompareOptions compare_options_from(const Arguments& arguments, Console& console) {
  CompareOptions options;
  options.engines = engines_from(arguments);
  options.libraries = libraries_from(arguments);
  options.externals = externals_from(arguments);
  options.first = arguments.has("first");
  options.sample = arguments.integer("sample", 0).value_or(options.sample);
  options.seed = arguments.integer("seed", 0).value_or(options.seed);
  options.shuffle = arguments.has("shuffle");
  options.repeat = arguments.integer("repeat", 1, 10'000).value_or(options.repeat);
  if (arguments.has("repeat")) options.slow_seconds = std::numeric_limits<double>::infinity();
  options.least_seconds = arguments.seconds("min-time").value_or(options.least_seconds);
  options.threads = threads_from(arguments, options.threads);
  if (arguments.has("max-nodes") || arguments.has("timeout"))
    options.budget = options.problem_budget = budget_from(arguments, console);
  options.budget.interrupt = &console.stop_flag();
  options.external_seconds =
      arguments.seconds("external-timeout")
          .value_or(std::max(options.external_seconds, arguments.seconds("timeout").value_or(0)));
  options.by_depth = arguments.has("html");
  options.progress = &console.progress();
  return options;
}

}  // namespace quadrille::cli
