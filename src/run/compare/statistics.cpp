#include "run/compare/statistics.hpp"

#include <algorithm>
#include <numeric>

#include "io/grid_writer.hpp"
#include "support/meter.hpp"

namespace quadrille::run {
namespace {

void name_worst(const Sample& sample, std::size_t index, Distribution& distribution) {
  for (const Sample::Group& group : sample.groups) {
    if (index < group.lines.size()) {
      distribution.worst_line = group.lines[index];
      io::write_line(distribution.worst_puzzle, group.puzzles[index],
                     io::usual_notation(group.puzzles.shape().size()));
      return;
    }
    index -= group.lines.size();
  }
}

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
  name_worst(sample, order.back(), distribution);
  return distribution;
}

/// If both totals are bounds, their ratio says nothing.
std::optional<Pruning> pruning_of(Distribution::Figure own, Distribution::Figure naive) {
  if (own.value == 0 || (own.is_bound && naive.is_bound)) return std::nullopt;
  Pruning pruning{static_cast<double>(naive.value) / static_cast<double>(own.value), Pruning::Kind::exact};
  if (naive.is_bound) pruning.kind = Pruning::Kind::at_least;
  if (own.is_bound) pruning.kind = Pruning::Kind::at_most;
  return pruning;
}

}  // namespace

void add_statistics(std::span<Measurement> measurements, const Sample& sample) {
  std::optional<Distribution> of_naive;
  for (Measurement& m : measurements) {
    std::ranges::sort(m.microseconds);
    m.gave_up = std::ranges::count_if(m.tallies, [](const Tally& tally) { return gave_up(tally.ending); });
    m.nodes = distribution_of(m.tallies, &Tally::nodes, sample);
    m.guesses = distribution_of(m.tallies, &Tally::guesses, sample);
    const auto by_logic = std::ranges::count_if(
        m.tallies, [](const Tally& t) { return t.guesses == 0U && !gave_up(t.ending); });
    if (m.guesses) m.share_without_guessing = static_cast<double>(by_logic) / static_cast<double>(m.puzzles);
    if (m.engine == "naive") of_naive = m.nodes;
  }
  for (Measurement& m : measurements) {
    if (!of_naive || !m.nodes) continue;
    m.pruning =
        m.engine == "naive" ? Pruning{1, Pruning::Kind::exact} : pruning_of(m.nodes->total, of_naive->total);
  }
}

}  // namespace quadrille::run
