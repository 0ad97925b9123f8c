#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "cli/command.hpp"
#include "cli/compare_options.hpp"
#include "cli/corpora.hpp"
#include "cli/page_file.hpp"
#include "io/input.hpp"
#include "report/baseline.hpp"
#include "report/comparison_data.hpp"
#include "report/comparison_page.hpp"
#include "report/comparison_text.hpp"

namespace quadrille::cli {
namespace {

using report::ComparisonReport;

/// As a share.
double tolerance_from(const Arguments& arguments) {
  arguments.require("tolerance", "baseline");
  std::string text = arguments.text("tolerance", "10");
  if (text.ends_with('%')) text.pop_back();
  double percent = -1;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), percent).ptr;
  if (end != text.data() + text.size() || !std::isfinite(percent) || percent < 0)
    throw UsageError("--tolerance takes a percentage, not " + io::quote(arguments.text("tolerance")));
  return percent / 100;
}

std::string render(const ComparisonReport& report, const std::string& format) {
  if (format == "json") return report::comparison_as_json(report);
  if (format == "csv") return report::comparison_as_csv(report);
  return format == "markdown" ? report::comparison_as_markdown(report) : report::comparison_as_text(report);
}

/// Also says on standard error what went wrong, since the results may be going to a file.
Status verdict_on(const ComparisonReport& report, const Arguments& arguments, Console& console) {
  const Comparison& comparison = report.comparison;
  const bool strict = arguments.has("strict");
  for (const std::string& reason : comparison.skipped) console.say(reason);
  bool faulty = !comparison.skipped.empty() && (arguments.has("engines") || arguments.has("engine"));
  bool slower = false;
  for (const Measurement& m : comparison.results) {
    if (const std::optional<report::Change> change = report.change_of(m); change && change->slower) {
      console.say(fmt::format("{}: {} is {:.0f}% slower than in the baseline", m.corpus, m.engine,
                              100 * (change->ratio - 1)));
      slower = true;
    }
    if (strict ? m.failure.empty() : !report::has_failed(m)) continue;
    console.say(fmt::format("{}: {} FAILED: {}", m.corpus, m.engine, m.failure));
    faulty =
        faulty || strict || !m.score;  // How an added solver fares is a result. A failure of ours is a fault.
  }
  if (arguments.has("baseline") &&
      std::ranges::none_of(report.changes, [](const auto& c) { return c.has_value(); })) {
    console.say("quadrille: no result could be set beside the baseline");
    faulty = true;
  }
  if (faulty) return Status::faulty;
  return slower ? Status::negative : Status::done;
}

Status run_comparison(const Arguments& arguments, Console& console) {
  const CompareOptions options = compare_options_from(arguments, console);
  const double tolerance = tolerance_from(arguments);
  std::optional<report::Baseline> baseline;
  if (arguments.has("baseline")) baseline.emplace(arguments.text("baseline"));
  const std::optional<PageFile> page = page_from(arguments);
  const auto [corpora, rejected] = read_corpora(arguments, options, console);
  if (corpora.empty()) return Status::faulty;

  ComparisonReport report{compare(corpora, options), command_line_of("compare", arguments), {}};
  if (baseline) baseline->set_beside(report, tolerance);
  for (const std::string& remark : report.remarks) console.say(remark);
  report.remarks.insert(report.remarks.end(), rejected.begin(), rejected.end());
  console.write(render(report, arguments.text("format")));
  if (page && !report.comparison.results.empty()) page->write(report::comparison_as_page(report), console);
  return std::max(verdict_on(report, arguments, console), rejected.empty() ? Status::done : Status::faulty);
}

}  // namespace

Command compare_command() {
  const CompareOptions usual;
  return {"compare",
          "[INPUT...]",
          "Run engines side by side on corpora: time, nodes, pruning",
          fmt::format("Each INPUT is a corpus of puzzles, or an exact-cover problem or *.pack file whose "
                      "solutions are counted,\nor a folder of them. With several problems the output ends "
                      "with a summary.\n"
                      "Unless a budget is given, it is {} nodes a puzzle and {} s a problem.",
                      usual.budget.max_nodes, usual.problem_budget.seconds),
          join({compare_options(),
                {format_option({"table", "csv", "json", "markdown"}, "Default table"),
                 {"html", "FILE", "Also write a self-contained page with plots"},
                 {"baseline", "FILE",
                  "Set the results beside those of an earlier --format json. Status 1 if one is slower"},
                 {"tolerance", "PERCENT",
                  "How much slower it may be, or more if the runs are noisier. Default 10"},
                 {"strict", "", "Status 2 if an added solver fails"}},
                budget_options(),
                input_options()}),
          {"quadrille compare --sample 50 data/easy.txt data/expert.txt --html report.html",
           "quadrille compare --engines dlx,slice --sample 0 data/beyond.txt",
           "quadrille compare --engines dlx+first,dlx data/queens-8.dlx",
           "quadrille compare --first --engines auto,dlx --external 'cadical=cadical -q {cnf}' data/*.pack"},
          run_comparison};
}

}  // namespace quadrille::cli
