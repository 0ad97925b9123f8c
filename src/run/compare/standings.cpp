#include "run/compare/standings.hpp"

#include <algorithm>
#include <cmath>

namespace quadrille::run {

Standings::Entry& Standings::entry_of(const std::string& engine) {
  const auto found = std::ranges::find(entries_, engine, [](const Entry& e) { return e.standing.engine; });
  return found != entries_.end() ? *found : entries_.emplace_back(Entry{{engine}});
}

void Standings::add(const Field& field) {
  using Outcome = Measurement::Outcome;
  ++problems_;
  for (const std::string& engine : field.entrants) entry_of(engine);
  std::optional<std::pair<double, Standing*>> quickest;
  for (const Measurement& m : field.measurements) {
    auto& [standing, seconds] = entry_of(m.engine);
    standing.wrong += m.outcome == Outcome::wrong ? 1 : 0;
    standing.failed += m.outcome == Outcome::failed ? 1 : 0;
    standing.gave_up += m.outcome == Outcome::gave_up ? 1 : 0;
    standing.unchecked += m.outcome == Outcome::unchecked ? 1 : 0;
    if (m.outcome != Outcome::solved) continue;
    const double time = m.median_microseconds().value_or(0) / 1e6;
    ++standing.solved;
    seconds += time;
    if (!quickest || time < quickest->first) quickest = {time, &standing};
  }
  if (quickest) ++quickest->second->best_on;
}

std::vector<Standing> Standings::summary() const {
  std::vector<Standing> summary;
  if (problems_ < 2) return summary;
  for (auto [standing, seconds] : entries_) {
    const std::size_t unsolved = problems_ - standing.solved;
    standing.problems = problems_;
    standing.refused = unsolved - standing.wrong - standing.failed - standing.gave_up - standing.unchecked;
    if (unsolved != 0) seconds += 2 * timeout_ * static_cast<double>(unsolved);
    if (std::isfinite(seconds)) standing.par2 = seconds / static_cast<double>(problems_);
    summary.push_back(standing);
  }
  return summary;
}

}  // namespace quadrille::run
