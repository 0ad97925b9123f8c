// Take an item that is covered once and that no symmetry moves, such as the X pentomino or the middle of a
// cube. Any solution can be turned so that this item has the first option of an orbit, so the item is
// *pinned* to those. Where such an option is itself symmetric, some symmetries are left, and may pin another
// item.

#include "packing/shares.hpp"

#include <algorithm>
#include <map>

namespace quadrille::packing {
namespace {

bool is_first_of_orbit(Option option, const Group& group) {
  return std::ranges::all_of(group, [&](const Symmetry* g) { return g->options[option] >= option; });
}

Group stabiliser_of(Option option, Group group) {
  std::erase_if(group, [&](const Symmetry* g) { return g->options[option] != option; });
  return group;
}

/// The options of the item that pinning leaves with the smallest share of them. Among equals it is the one
/// with the fewest, which a search meets soonest.
std::vector<Option> options_to_pin(const CoverProblem& problem, const Share& share,
                                   const Allowance& allowance) {
  std::map<Item, std::vector<Option>> candidates;
  for (Item item = 0; item < problem.items().size(); ++item) {
    const ItemRule& rule = problem.items()[item];
    const bool is_fixed =
        std::ranges::all_of(share.group, [&](const Symmetry* g) { return g->items[item] == item; });
    if (is_fixed && rule.lower == 1 && rule.upper == 1) candidates[item];
  }
  if (candidates.empty()) return {};
  for (const Option option : share.options) {
    allowance.check();
    for (const Use use : problem.uses_of(option)) {
      if (const auto found = candidates.find(use.item); found != candidates.end())
        found->second.push_back(option);
    }
  }
  std::vector<Option> best;
  std::pair<double, std::size_t> least = {1, 0};
  for (auto& [item, options] : candidates) {
    allowance.check();
    const auto is_kept = [&](Option option) { return is_first_of_orbit(option, share.group); };
    const auto kept = static_cast<double>(std::ranges::count_if(options, is_kept));
    const std::pair left = {kept / static_cast<double>(options.size()), options.size()};
    if (options.empty() || left >= least) continue;
    least = left;
    best = std::move(options);
  }
  return best;
}

void add_shares(const CoverProblem& problem, const Share& share, int pins_left, std::vector<Share>& shares,
                Allowance& allowance) {
  const std::vector<Option> pinned = pins_left > 0 && share.group.size() > 1
                                         ? options_to_pin(problem, share, allowance)
                                         : std::vector<Option>();
  if (pinned.empty()) {
    allowance.hold(share.options.size() * sizeof(Option), "its symmetries");
    shares.push_back(share);
    return;
  }
  std::map<Group, std::vector<Option>> by_stabiliser;
  for (const Option option : pinned) {
    if (is_first_of_orbit(option, share.group))
      by_stabiliser[stabiliser_of(option, share.group)].push_back(option);
  }
  std::vector<Option> others;
  std::ranges::set_difference(share.options, pinned, std::back_inserter(others));
  for (const auto& [group, kept] : by_stabiliser) {
    Share part{{}, group, share.weight * share.group.size() / group.size()};
    std::ranges::merge(others, kept, std::back_inserter(part.options));
    add_shares(problem, part, pins_left - 1, shares, allowance);
  }
}

}  // namespace

std::vector<Share> shares_of(const CoverProblem& problem, const Share& whole, Allowance& allowance) {
  // What two pins leave symmetric is a sliver of the whole, and each further share is a search to set up.
  constexpr int kMostPins = 2;
  std::vector<Share> shares;
  add_shares(problem, whole, kMostPins, shares, allowance);
  return shares;
}

}  // namespace quadrille::packing
