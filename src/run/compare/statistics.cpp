#include "run/compare/statistics.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "support/meter.hpp"

namespace quadrille::run {
namespace {

std::optional<Distribution> distribution_of(const std::vector<Tally>& tallies,
                                            std::optional<std::uint64_t> Tally::* cost,
                                            const Sample& sample) {
  if (tallies.empty() ||
      !std::ranges::all_of(tallies, [&](const Tally& t) { return (t.*cost).has_value(); })) {
    return std::nullopt;
  }
  const auto cost_of = [&](std::size_t puzzle) { return (tallies[puzzle].*cost).value_or(0); };
  std::vector<std::size_t> order(tallies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t puzzle) { return std::pair(cost_of(puzzle), puzzle); });
  // Had a search gone on, it would only have moved up the order, and so changed no figure below its place.
  const std::size_t first_cut =
      std::ranges::find_if(order, [&](std::size_t i) { return gave_up(tallies[i].ending); }) - order.begin();
  const auto percentile = [&](std::size_t percent) {
    const std::size_t rank = ((order.size() * percent) - 1) / 100;
    return Distribution::Figure{cost_of(order[rank]), first_cut <= rank};
  };

  Distribution distribution{
      {0, first_cut < order.size()}, percentile(50), percentile(99), percentile(100), 0, ""};
  for (const std::size_t puzzle : order) distribution.total.value += cost_of(puzzle);
  distribution.worst_line = sample.line(order.back());
  distribution.worst_puzzle = sample.text(order.back());
  return distribution;
}

/// Whoever finds an answer wrong says so at once. Any other outcome follows from the measurement.
Measurement::Outcome outcome_of(const Measurement& m) {
  using Outcome = Measurement::Outcome;
  if (m.outcome == Outcome::wrong) return Outcome::wrong;
  if (m.gave_up != 0) return Outcome::gave_up;
  if (!m.failure.empty()) return Outcome::failed;
  return m.score && m.score->unchecked != 0 ? Outcome::unchecked : Outcome::solved;
}

}  // namespace

std::optional<double> median_of(std::span<const double> ascending) {
  if (ascending.empty()) return std::nullopt;
  return (ascending[(ascending.size() - 1) / 2] + ascending[ascending.size() / 2]) / 2;
}

double spread_of(std::span<const double> ascending) {
  const double median = median_of(ascending).value_or(0);
  return median > 0 ? (ascending.back() - ascending.front()) / median : 0;
}

std::optional<Pruning> pruning_of(Distribution::Figure own, Distribution::Figure other) {
  if (own.value == 0 || (own.is_bound && other.is_bound)) return std::nullopt;
  Pruning pruning{static_cast<double>(other.value) / static_cast<double>(own.value), Pruning::Kind::exact};
  if (other.is_bound) pruning.kind = Pruning::Kind::at_least;
  if (own.is_bound) pruning.kind = Pruning::Kind::at_most;
  return pruning;
}

const Measurement* yardstick_of(std::span<const Measurement> measurements) {
  const auto found = std::ranges::find_if(measurements, [](const Measurement& m) {
    return m.outcome ? m.engine == "dlx+first" : m.engine == "naive";
  });
  return found == measurements.end() ? nullptr : &*found;
}

void add_statistics(std::span<Measurement> measurements, const Sample& sample) {
  for (Measurement& m : measurements) {
    for (auto* times : {&m.microseconds, &m.net_microseconds, &m.startup_microseconds})
      std::ranges::sort(*times);
    std::size_t by_logic = 0;
    for (const Tally& tally : m.tallies) {
      const bool cut = gave_up(tally.ending);
      m.gave_up += cut ? 1 : 0;
      by_logic += tally.guesses == 0U && !cut ? 1 : 0;
      m.share_is_bound = m.share_is_bound || (tally.guesses == 0U && cut);
    }
    m.nodes = distribution_of(m.tallies, &Tally::nodes, sample);
    m.guesses = distribution_of(m.tallies, &Tally::guesses, sample);
    if (m.guesses) m.share_without_guessing = static_cast<double>(by_logic) / static_cast<double>(m.puzzles);
    if (sample.problem == nullptr) continue;
    if (!m.tallies.empty()) m.solutions = m.tallies[0].solutions;
    m.outcome = outcome_of(m);
  }
  const Measurement* const yardstick = yardstick_of(measurements);
  const std::optional<Distribution> to_beat = yardstick != nullptr ? yardstick->nodes : std::nullopt;
  for (Measurement& m : measurements) {
    if (!to_beat || !m.nodes) continue;
    m.pruning =
        &m == yardstick ? Pruning{1, Pruning::Kind::exact} : pruning_of(m.nodes->total, to_beat->total);
  }
}

}  // namespace quadrille::run

std::optional<double> quadrille::Measurement::median_microseconds() const {
  return run::median_of(microseconds);
}

std::string_view quadrille::name_of(Measurement::Outcome outcome) {
  constexpr std::array kNames = {"solved", "wrong", "failed", "gave-up", "unchecked"};
  return kNames.at(static_cast<std::size_t>(outcome));
}
