#include "report/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "io/input.hpp"
#include "report/comparison_data.hpp"
#include "report/json.hpp"
#include "run/compare/statistics.hpp"

namespace quadrille::report {
namespace {

/// What a time depends on, besides the code and the puzzles.
Json conditions_in(const Json& stored) {
  Json conditions = {{"processor", stored.at("processor")},
                     {"instruction_set", stored.at("instruction_set")}};
  for (const char* option : {"first", "sample", "seed", "shuffle", "threads", "max_nodes", "timeout"})
    conditions[option] = stored.at("options").at(option);
  return conditions;
}

}  // namespace

Baseline::Baseline(const std::string& path) : path_(path) {
  io::Input input = io::Input::open(path);
  std::string text;
  while (const auto line = input.next_line()) text.append(*line).push_back('\n');
  try {
    const Json stored = Json::parse(text);
    if (stored.at("format_version").get<int>() > kComparisonVersion)
      throw InputError(path + ": a later release wrote this comparison");
    conditions_ = dump(conditions_in(stored));
    for (const Json& result : stored.at("results")) {
      if (result.at("us_per_puzzle").is_null() || !result.at("failure").is_null()) continue;
      const double time = result.at("us_per_puzzle");
      if (time <= 0) continue;
      const double range = result.at("us_max").get<double>() - result.at("us_min").get<double>();
      results_.push_back({result.at("corpus"), result.at("engine"), result.at("puzzles"),
                          result.at("gave_up") != 0, time, range / time});
    }
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: a baseline is the output of compare --format json, and this is not: {}",
                                 path, error.what()));
  }
}

/// A corpus may have been given by another path, so failing the whole name, a unique file name will do.
const Baseline::Earlier* Baseline::match_for(const Measurement& m) const {
  std::vector<const Earlier*> namesakes;
  for (const Earlier& earlier : results_) {
    if (earlier.engine != m.engine) continue;
    if (earlier.corpus == m.corpus) return &earlier;
    if (std::filesystem::path(earlier.corpus).filename() == std::filesystem::path(m.corpus).filename())
      namesakes.push_back(&earlier);
  }
  return namesakes.size() == 1 ? namesakes[0] : nullptr;
}

void Baseline::set_beside(ComparisonReport& report, double tolerance) const {
  const Json then = Json::parse(conditions_);
  const Json now = conditions_in(Json::parse(comparison_as_json(report)));
  for (const auto& [name, value] : then.items()) {
    if (value != now[name])
      report.remarks.push_back(
          fmt::format("{}: {} was {}, and is now {}", path_, name, dump(value), dump(now[name])));
  }
  for (const Measurement& m : report.comparison.results) {
    std::optional<Change>& change = report.changes.emplace_back();
    const Earlier* const earlier = match_for(m);
    const std::optional<double> time = m.median_microseconds();
    if (earlier == nullptr)
      report.remarks.push_back(fmt::format("{}: no time for {} on {}", path_, m.engine, m.corpus));
    if (earlier == nullptr || !time || !m.failure.empty()) continue;
    if (earlier->puzzles != m.puzzles) {
      report.remarks.push_back(fmt::format("{}: {} had {} puzzles of {}, and now has {}", path_, m.engine,
                                           earlier->puzzles, m.corpus, m.puzzles));
    }
    const double ratio = *time / earlier->microseconds;
    const double allowed = std::max({tolerance, earlier->spread, run::spread_of(m.microseconds)});
    change = {earlier->microseconds, ratio, earlier->gave_up, ratio - 1 > allowed};
  }
}

}  // namespace quadrille::report
