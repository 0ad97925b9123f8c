// A solution that a symmetry fixes has each cycle of options whole or not at all, and covers all the items of
// a cycle equally often. So the quotient has an option for each cycle of options, and an item for each cycle
// of items. One thing is new: a cycle may hold several copies of a piece, and so use its item several times.

#include "packing/quotient.hpp"

#include <algorithm>
#include <map>

namespace quadrille::packing {
namespace {

/// Empty unless `first` is the least of its cycle.
std::vector<std::uint32_t> cycle_from(std::uint32_t first, const std::vector<std::uint32_t>& images) {
  std::vector cycle = {first};
  for (std::uint32_t next = images[first]; next != first; next = images[next]) {
    if (next < first) return {};
    cycle.push_back(next);
  }
  return cycle;
}

/// An item each of whose uses counts as `times` uses of `item`.
///
/// It must be covered once for each of a row of switches. A switch that is off does that itself, so as many
/// are on as there are real uses, and each of those covers `item` by `times` options. The switches that are
/// on come first, so that no solution is counted twice.
Item add_multiple_of(Item item, std::uint32_t times, CoverProblem& problem) {
  constexpr std::uint32_t kOn = 1;
  constexpr std::uint32_t kOff = 2;
  const std::uint32_t switches = problem.items()[item].upper / times;
  const Item multiple = problem.add_primary(switches, switches);
  std::optional<Item> previous;
  for (std::uint32_t i = 0; i < switches; ++i) {
    const Item position = problem.add_secondary();
    for (std::uint32_t time = 0; time < times; ++time) {
      const Item step = problem.add_primary();
      std::vector<Use> on = {step, {position, kOn}, item};
      std::vector<Use> off = {step, {position, kOff}};
      if (time == 0) off.emplace_back(multiple);
      if (time == 0 && previous) on.emplace_back(*previous, kOn);
      problem.add_option(on);
      problem.add_option(off);
    }
    previous = position;
  }
  return multiple;
}

}  // namespace

CoverProblem quotient_of(const CoverProblem& problem, const Symmetry& symmetry, const Allowance& allowance) {
  const std::span<const ItemRule> rules = problem.items();
  CoverProblem quotient;
  std::map<std::pair<Item, std::uint32_t>, Item> standing_for;  // So many uses of the first item of a cycle.
  for (Item item = 0; item < rules.size(); ++item) {
    if (cycle_from(item, symmetry.items).empty()) continue;
    const ItemRule& rule = rules[item];
    standing_for[{item, 1}] =
        rule.primary ? quotient.add_primary(rule.lower, rule.upper) : quotient.add_secondary();
  }
  for (Option first = 0; first < problem.option_count(); ++first) {
    allowance.check();
    std::map<Item, std::uint32_t> times_used;
    for (const Option option : cycle_from(first, symmetry.options)) {
      for (const Use use : problem.uses_of(option)) {
        if (standing_for.contains({use.item, 1})) ++times_used[use.item];
      }
    }
    const auto is_overused = [&](const auto& entry) { return entry.second > rules[entry.first].upper; };
    if (times_used.empty() || std::ranges::any_of(times_used, is_overused)) continue;
    std::vector<Use> uses;
    for (const auto& [item, times] : times_used) {
      if (!standing_for.contains({item, times}))
        standing_for[{item, times}] = add_multiple_of(standing_for[{item, 1}], times, quotient);
      uses.emplace_back(standing_for[{item, times}]);
    }
    quotient.add_option(uses);
  }
  return quotient;
}

}  // namespace quadrille::packing
