#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "cli/page_file.hpp"
#include "report/comparison_data.hpp"
#include "report/comparison_text.hpp"
#include "run/compare/sample.hpp"

namespace quadrille::cli {
namespace {

std::vector<std::string> engines_from(const Arguments& arguments) {
  arguments.exclude("engines", {"engine"});
  const std::vector<std::string> named = split_list(arguments.text("engines", arguments.text("engine")));
  for (const std::string& name : named)
    Solver({name}).solve({Shape::sudoku(), {}}, {});  // Refuses one that cannot solve.
  return named.empty() ? ladder_of_engines() : named;
}

std::vector<External> externals_from(const Arguments& arguments) {
  std::vector<External> externals;
  for (const std::string& given : arguments.all("external")) {
    const std::size_t equals = given.find('=', 1);
    if (equals == std::string::npos || equals + 1 == given.size())
      throw UsageError("--external takes NAME=COMMAND");
    const std::string name = given.substr(0, equals);
    if (std::ranges::count(externals, name, &External::name) +
            std::ranges::count(all_engines(), name, &EngineInfo::name) !=
        0) {
      throw UsageError(fmt::format("the name {} is taken", io::quote(name)));
    }
    externals.push_back({name, given.substr(equals + 1)});
  }
  return externals;
}

CompareOptions options_from(const Arguments& arguments, Console& console) {
  const CompareOptions usual;
  Budget budget = budget_from(arguments, console);
  if (!arguments.has("max-nodes") && !arguments.has("timeout")) budget.max_nodes = usual.budget.max_nodes;
  return {.engines = engines_from(arguments),
          .externals = externals_from(arguments),
          .first = arguments.has("first"),
          .sample = arguments.integer("sample", 0).value_or(usual.sample),
          .seed = arguments.integer("seed", 0).value_or(usual.seed),
          .shuffle = arguments.has("shuffle"),
          .repeat = static_cast<unsigned>(arguments.integer("repeat", 1, 10'000).value_or(usual.repeat)),
          .threads = threads_from(arguments, usual.threads),
          .budget = budget,
          .external_seconds = arguments.seconds("external-timeout").value_or(usual.external_seconds),
          .by_depth = arguments.has("html"),
          .progress = &console.progress()};
}

/// Sets `faulty` if anything could not be read.
std::vector<Corpus> read_corpora(const Arguments& arguments, const CompareOptions& options, Console& console,
                                 bool& faulty) {
  const auto complain = [&](const std::string& fault) {
    console.complain(fault);
    faulty = true;
  };
  const run::Inputs inputs = inputs_from(arguments, console);
  std::vector<Corpus> corpora;
  for (const std::string& operand : inputs.operands) {
    Corpus corpus = run::read_corpus({{operand}, inputs.options, inputs.stop}, options, complain);
    if (!corpus.puzzles.empty()) corpora.push_back(std::move(corpus));
  }
  return corpora;
}

std::string render(const Comparison& comparison, const std::string& format) {
  if (format == "json") return report::comparison_as_json(comparison);
  if (format == "csv") return report::comparison_as_csv(comparison);
  return format == "markdown" ? report::comparison_as_markdown(comparison)
                              : report::comparison_as_text(comparison);
}

Status run_comparison(const Arguments& arguments, Console& console) {
  const CompareOptions options = options_from(arguments, console);
  std::optional<PageFile> page;
  if (arguments.has("html")) page.emplace(arguments.text("html"));
  bool faulty = false;
  const std::vector<Corpus> corpora = read_corpora(arguments, options, console, faulty);
  if (corpora.empty()) return Status::faulty;

  const Comparison comparison = compare(corpora, options);
  console.write(render(comparison, arguments.text("format")));
  if (page && !comparison.results.empty()) page->write(report::comparison_as_page(comparison), console);
  for (const std::string& reason : comparison.skipped) console.say(reason);
  faulty = faulty || (!comparison.skipped.empty() && (arguments.has("engines") || arguments.has("engine")));
  for (const Measurement& m : comparison.results) {
    if (m.failure.empty()) continue;
    console.say(fmt::format("{}: {} FAILED: {}", m.corpus, m.engine, m.failure));
    faulty = faulty || !m.external;  // How another solver fares is a result. A failure of ours is a fault.
  }
  return faulty ? Status::faulty : Status::done;
}

}  // namespace

Command compare_command() {
  const CompareOptions usual;
  return {"compare",
          "[INPUT...]",
          "Run engines side by side on corpora: time, nodes, pruning",
          fmt::format("Each INPUT is a corpus. Unless a budget is given, it is {} nodes a puzzle.",
                      usual.budget.max_nodes),
          join({{{"engines", "A,B,...", fmt::format("Default: {}", fmt::join(usual.engines, ", "))},
                 {"engine", "NAME", "The same, for one"},
                 {"external",
                  "NAME=COMMAND",
                  "Add a solver that reads puzzles, one a line, and writes solutions. May be repeated",
                  {},
                  true},
                 {"external-timeout", "SECONDS",
                  fmt::format("For one run of it on a corpus. Default {}", usual.external_seconds)},
                 {"first", "", "Stop at one solution, without proving that it is the only one"},
                 {"sample", "N",
                  fmt::format("Puzzles to draw from each corpus; 0 for all. Default {}", usual.sample)},
                 {"seed", "S", "Of the sample and the shuffle. Default 1"},
                 {"shuffle", "",
                  "Replace each puzzle by a random equivalent, so that its orientation favours no engine"},
                 {"repeat", "R", fmt::format("Timed runs of each engine. Default {}", usual.repeat)},
                 format_option({"table", "csv", "json", "markdown"}, "Default table"),
                 {"html", "FILE", "Also write a self-contained page with plots"},
                 {"threads", "N", "Default 1"}},
                budget_options(),
                input_options()}),
          {"quadrille compare --sample 50 data/easy.txt data/expert.txt --html report.html",
           "quadrille compare --engines dlx,slice --sample 0 data/beyond.txt"},
          run_comparison};
}

}  // namespace quadrille::cli
