#include "report/comparison_page.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/comparison_summary.hpp"
#include "report/comparison_text.hpp"
#include "report/comparison_words.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "run/compare/statistics.hpp"
#include "support/meter.hpp"

namespace quadrille::report {
namespace {

/// The plots have log scales, so a puzzle that needed no node stands with those that needed one.
std::uint64_t nodes_of(const Tally& tally) { return std::max<std::uint64_t>(tally.nodes.value_or(0), 1); }

int bin_of(const Tally& tally, int bins_in_a_decade) {
  return static_cast<int>(std::log10(nodes_of(tally)) * bins_in_a_decade);
}

/// Every puzzle is in a bin, so the page is small however many there are.
Json histogram_of(const Measurement& m) {
  constexpr int kBinsInADecade = 10;
  std::map<int, std::array<std::size_t, 2>> bins;
  for (const Tally& tally : m.tallies) ++bins[bin_of(tally, kBinsInADecade)][gave_up(tally.ending) ? 1 : 0];
  const auto edge = [](int bin) { return std::pow(10, static_cast<double>(bin) / kBinsInADecade); };
  Json histogram = Json::array();
  for (const auto& [bin, counts] : bins)
    histogram.push_back(
        {{"from", edge(bin)}, {"to", edge(bin + 1)}, {"finished", counts[0]}, {"cut", counts[1]}});
  return histogram;
}

Json scatter_of(std::span<const Measurement> results) {
  constexpr std::size_t kMostPoints = 2000;
  constexpr int kSpotsInADecade = 40;
  const Measurement* const x = run::yardstick_of(results);
  const auto y = std::ranges::find(results, "dlx", &Measurement::engine);
  if (x == nullptr || y == results.end() || x->outcome || !x->failure.empty() || !y->failure.empty())
    return {};
  const bool merged = x->puzzles > kMostPoints;
  std::set<std::tuple<int, int, bool>> spots;
  Json points = Json::array();
  for (std::size_t i = 0; i < x->puzzles; ++i) {
    const Tally& across = x->tallies[i];
    const Tally& up = y->tallies[i];
    const bool cut = gave_up(across.ending) || gave_up(up.ending);
    if (!merged || spots.emplace(bin_of(across, kSpotsInADecade), bin_of(up, kSpotsInADecade), cut).second)
      points.push_back({nodes_of(across), nodes_of(up), cut});
  }
  return {{"x", x->engine}, {"y", y->engine}, {"points", points}, {"merged", merged}};
}

Json series_of(const Measurement& m) {
  const std::optional<Distribution>& cost = m.nodes ? m.nodes : m.guesses;
  Json worst;
  if (cost && !m.outcome)
    worst = {{"line", cost->worst_line}, {"puzzle", cost->worst_puzzle}, {"gaveUp", m.gave_up}};
  return {{"name", m.engine},
          {"net", goes_by_net_time(m)},
          {"times", std::vector(fair_times(m).begin(), fair_times(m).end())},
          {"median", or_null(run::median_of(fair_times(m)))},
          {"cut", m.gave_up != 0},
          {"nodes", m.nodes ? Json(m.nodes->total.value) : Json()},
          {"histogram", m.nodes ? histogram_of(m) : Json::array()},
          {"byDepth", m.nodes_by_depth},
          {"depthsCut", m.depths_are_bounds},
          {"worst", worst}};
}

/// A rung of the ladder has the same look in every report. The others take the looks that are left.
Json engines_of(const Comparison& comparison) {
  std::vector<std::string> owners = ladder_of_engines();
  for (std::string& owner : owners) {
    if (std::ranges::count(comparison.results, owner, &Measurement::engine) == 0) owner.clear();
  }
  std::set<std::string> listed;
  Json engines = Json::array();
  for (const Measurement& m : comparison.results) {
    if (!listed.insert(m.engine).second) continue;
    auto owner = std::ranges::find(owners, m.engine);
    if (owner == owners.end()) owner = std::ranges::find(owners, "");
    if (owner == owners.end()) owner = owners.emplace(owner);
    *owner = m.engine;
    engines.push_back({{"name", m.engine}, {"strategy", m.strategy}, {"look", owner - owners.begin()}});
  }
  return engines;
}

/// The summary, and for each problem a cell for each of its rows. The cell of an engine that refused is null.
Json experiment_of(const Comparison& comparison, std::span<const Section> sections) {
  if (comparison.summary.empty()) return {};
  Json problems = Json::array();
  for (const Section& section : sections) {
    if (!section.results[0].outcome) continue;
    Json cells = Json::array();
    for (const Standing& standing : comparison.summary) {
      const auto m = std::ranges::find(section.results, standing.engine, &Measurement::engine);
      Json& cell = cells.emplace_back();
      if (m == section.results.end()) continue;
      if (const auto outcome = m->outcome)
        cell = {{"outcome", name_of(*outcome)}, {"time", or_null(m->median_microseconds())}};
    }
    problems.push_back({{"name", section.results[0].corpus}, {"cells", cells}});
  }
  return {{"finding", finding_of_standings(comparison.summary)},
          {"summary", Json(table_of_standings(comparison.summary).rows)},
          {"problems", problems}};
}

}  // namespace

std::string comparison_as_page(const ComparisonReport& report) {
  const Comparison& comparison = report.comparison;
  const std::vector<Section> parts = sections_of(report);
  Json sections = Json::array();
  for (const Section& section : parts) {
    Json series = Json::array();
    Json failed = Json::array();
    for (const Measurement& m : section.results) {
      has_failed(m) ? failed.push_back(m.engine) : series.push_back(series_of(m));
    }
    sections.push_back({{"title", section.title},
                        {"corpus", section.results[0].corpus},
                        {"isProblem", section.results[0].outcome.has_value()},
                        {"finding", finding_of(section.results)},
                        {"summary", Json(section.summary.rows)},
                        {"detail", Json(section.detail.rows)},
                        {"failures", section.failures},
                        {"notes", section.notes},
                        {"failed", failed},
                        {"series", series},
                        {"scatter", scatter_of(section.results)}});
  }
  std::vector<std::string> remarks = comparison.skipped;
  remarks.insert(remarks.end(), report.remarks.begin(), report.remarks.end());
  return fill_page(Page::compare, dump({{"command", report.command},
                                        {"shuffled", comparison.options.shuffle},
                                        {"method", method_of(comparison)},
                                        {"remarks", remarks},
                                        {"engines", engines_of(comparison)},
                                        {"experiment", experiment_of(comparison, parts)},
                                        {"sections", sections}}));
}

}  // namespace quadrille::report
