#include "run/with_as_items.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace quadrille::run {

CoverProblem with_as_items(const CoverProblem& whole, CoverSettings& settings,
                           const std::function<std::string(Option)>& name_for) {
  const auto is_exact = [&](Use use) {
    const ItemRule& rule = whole.items()[use.item];
    return rule.primary && rule.lower == 1 && rule.upper == 1;
  };
  CoverProblem problem;
  for (const ItemRule& rule : whole.items())
    rule.primary ? problem.add_primary(rule.name, rule.lower, rule.upper) : problem.add_secondary(rule.name);
  std::multimap<Item, Option> takers;
  std::map<Option, Item> own_items;
  for (const Option option : std::exchange(settings.with, {})) {
    const std::vector<Use> uses = whole.uses_of(option);
    for (const Use use : uses | std::views::filter(is_exact)) takers.emplace(use.item, option);
    if (std::ranges::none_of(uses, is_exact) && !own_items.contains(option))
      own_items[option] = problem.add_primary(name_for(option));
  }
  for (Option option = 0; option < whole.option_count(); ++option) {
    std::vector<Use> uses = whole.uses_of(option);
    const auto is_taken = [&](Use use) {
      const auto [first, last] = takers.equal_range(use.item);
      return std::any_of(first, last, [&](const auto& taker) { return taker.second != option; });
    };
    if (std::ranges::any_of(uses, is_taken)) settings.without.push_back(option);
    if (own_items.contains(option)) uses.emplace_back(own_items[option]);
    problem.add_option(uses);
  }
  return problem;
}

}  // namespace quadrille::run
