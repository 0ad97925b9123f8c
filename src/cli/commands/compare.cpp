#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "report/comparison_data.hpp"
#include "report/comparison_text.hpp"

namespace quadrille::cli {
namespace {

constexpr std::size_t kDefaultSample = 500;
constexpr unsigned kDefaultRepeat = 3;
/// In nodes rather than seconds, so that the figures repeat exactly.
constexpr std::uint64_t kDefaultMaxNodes = 500'000;
constexpr double kDefaultExternalSeconds = 20;

std::vector<const EngineInfo*> engines_from(const Arguments& arguments) {
  arguments.exclude("engines", {"engine"});
  std::vector<const EngineInfo*> chosen;
  for (const std::string& name : split_list(arguments.text("engines", arguments.text("engine")))) {
    chosen.push_back(&find_engine(name));
    if (const auto objection =
            engines::objection(*chosen.back(), sudoku::Batch(), engines::solve_request(true))) {
      throw Unsupported(*objection);
    }
  }
  if (!chosen.empty()) return chosen;
  for (const EngineInfo& engine : all_engines()) {
    if (engine.on_ladder) chosen.push_back(&find_engine(engine.name));
  }
  return chosen;
}

std::vector<run::External> externals_from(const Arguments& arguments) {
  std::vector<run::External> externals;
  for (const std::string& given : arguments.all("external")) {
    const std::size_t equals = given.find('=', 1);
    if (equals == std::string::npos || equals + 1 == given.size())
      throw UsageError("--external takes NAME=COMMAND");
    const std::string name = given.substr(0, equals);
    if (std::ranges::count(externals, name, &run::External::name) +
            std::ranges::count(all_engines(), name, &EngineInfo::name) !=
        0) {
      throw UsageError(fmt::format("the name {} is taken", io::quote(name)));
    }
    externals.push_back({name, given.substr(equals + 1)});
  }
  return externals;
}

run::CompareOptions options_from(const Arguments& arguments, const Console& console) {
  Budget budget = budget_from(arguments, console);
  if (!arguments.has("max-nodes") && !arguments.has("timeout")) budget.max_nodes = kDefaultMaxNodes;
  return {.engines = engines_from(arguments),
          .externals = externals_from(arguments),
          .first = arguments.has("first"),
          .sample = arguments.integer("sample", 0).value_or(kDefaultSample),
          .seed = arguments.integer("seed", 0).value_or(1),
          .shuffle = arguments.has("shuffle"),
          .repeat = static_cast<unsigned>(arguments.integer("repeat", 1, 10'000).value_or(kDefaultRepeat)),
          .threads = threads_from(arguments, 1),
          .budget = budget,
          .external_seconds = arguments.seconds("external-timeout").value_or(kDefaultExternalSeconds),
          .by_depth = arguments.has("html")};
}

/// Sets `faulty` if anything could not be read.
std::vector<run::Corpus> read_corpora(const Arguments& arguments, const run::CompareOptions& options,
                                      Console& console, bool& faulty) {
  const io::ReadOptions reading = read_options_from(arguments);
  const auto complain = [&](const std::string& fault) {
    console.complain(fault);
    faulty = true;
  };
  std::vector<run::Corpus> corpora;
  for (const std::string& operand : operands_or_standard_input(arguments)) {
    run::Sampler sampler(options.sample, options.seed);
    const auto sample = [&](const run::Chunk& chunk) {
      sampler.add(chunk);
      for (const run::Record& record : chunk.records) {
        if (!record.valid) complain(chunk.place_of(record.line) + ": " + chunk.causes[record.index]);
      }
    };
    read_operands({operand}, reading, console, true, sample, complain);
    run::Corpus corpus = sampler.take(operand == "-" ? "(standard input)" : operand, options.shuffle);
    if (corpus.available != 0) corpora.push_back(std::move(corpus));
  }
  return corpora;
}

std::string render(const run::Comparison& comparison, const std::string& format) {
  if (format == "json") return report::comparison_as_json(comparison);
  if (format == "csv") return report::comparison_as_csv(comparison);
  return format == "markdown" ? report::comparison_as_markdown(comparison)
                              : report::comparison_as_text(comparison);
}

Status compare(const Arguments& arguments, Console& console) {
  const run::CompareOptions options = options_from(arguments, console);
  bool faulty = false;
  const std::vector<run::Corpus> corpora = read_corpora(arguments, options, console, faulty);
  if (corpora.empty()) return Status::faulty;

  const run::Comparison comparison = run::compare(corpora, options, &console.progress());
  console.write(render(comparison, arguments.text("format")));
  if (arguments.has("html")) write_file(arguments.text("html"), report::comparison_as_page(comparison));
  for (const std::string& reason : comparison.skipped) console.say(reason);
  faulty = faulty || (!comparison.skipped.empty() && (arguments.has("engines") || arguments.has("engine")));
  for (const run::Measurement& m : comparison.results) {
    if (m.failure.empty()) continue;
    console.say(fmt::format("{}: {} FAILED: {}", m.corpus, m.engine, m.failure));
    faulty = faulty || !m.external;  // How another solver fares is a result. A failure of ours is a fault.
  }
  return faulty ? Status::faulty : Status::done;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "[INPUT...]",
          "Run engines side by side on corpora: time, nodes, pruning",
          fmt::format("Each INPUT is a corpus. Unless a budget is given, it is {} nodes a puzzle.",
                      kDefaultMaxNodes),
          join({{{"engines", "A,B,...", "Default: naive, mrv, propagate, dlx, bitset, slice, sat"},
                 {"engine", "NAME", "The same, for one"},
                 {"external",
                  "NAME=COMMAND",
                  "Add a solver that reads puzzles, one a line, and writes solutions. May be repeated",
                  {},
                  true},
                 {"external-timeout", "SECONDS",
                  fmt::format("For one run of it on a corpus. Default {}", kDefaultExternalSeconds)},
                 {"first", "", "Stop at one solution, without proving that it is the only one"},
                 {"sample", "N",
                  fmt::format("Puzzles to draw from each corpus; 0 for all. Default {}", kDefaultSample)},
                 {"seed", "S", "Of the sample and the shuffle. Default 1"},
                 {"shuffle", "",
                  "Replace each puzzle by a random equivalent, so that its orientation favours no engine"},
                 {"repeat", "R", fmt::format("Timed runs of each engine. Default {}", kDefaultRepeat)},
                 format_option({"table", "csv", "json", "markdown"}, "Default table"),
                 {"html", "FILE", "Also write a self-contained page with plots"},
                 {"threads", "N", "Default 1"}},
                budget_options(),
                input_options()}),
          {"quadrille compare --sample 50 data/easy.txt data/expert.txt --html report.html",
           "quadrille compare --engines dlx,slice --sample 0 data/beyond.txt"},
          compare};
}

}  // namespace quadrille::cli
