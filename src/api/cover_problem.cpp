// The public exact-cover API, on top of the solvers.

#include <algorithm>

#include "engines/catalogue.hpp"
#include "quadrille/exact_cover.hpp"

namespace quadrille {

Item CoverProblem::add_primary(std::uint32_t lower, std::uint32_t upper) {
  if (upper == 0 || lower > upper)
    throw std::invalid_argument("an upper bound is at least 1, and at least the lower");
  items_.push_back({true, lower, upper});
  return items_.size() - 1;
}

Item CoverProblem::add_secondary() {
  items_.push_back({false, 0, 1});
  return items_.size() - 1;
}

Option CoverProblem::add_option(const std::vector<Use>& uses) {
  std::vector<Item> items;
  bool any_primary = false;
  for (const Use use : uses) {
    if (use.item >= items_.size())
      throw std::invalid_argument("an option names an item that was never added");
    if (items_[use.item].primary && use.colour != 0)
      throw std::invalid_argument("a primary item has no colour");
    any_primary = any_primary || items_[use.item].primary;
    items.push_back(use.item);
  }
  if (!any_primary) throw std::invalid_argument("an option needs a primary item");
  std::ranges::sort(items);
  if (std::ranges::adjacent_find(items) != items.end())
    throw std::invalid_argument("an option names an item twice");
  uses_.insert(uses_.end(), uses.begin(), uses.end());
  option_ends_.push_back(uses_.size());
  return option_ends_.size() - 1;
}

Tally CoverProblem::for_each(const std::function<bool(std::span<const Option>)>& visit,
                             const CoverSettings& settings) const {
  if (settings.limit == 0) throw std::invalid_argument("a limit is at least 1");
  cover::Matrix matrix;
  std::vector<cover::Item> renumbered(items_.size());  // A matrix has its primary items first.
  for (const bool primary : {true, false}) {
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (items_[item].primary != primary) continue;
      renumbered[item] = matrix.item_count++;
      if (primary) matrix.bounds.push_back({items_[item].lower, items_[item].upper});
    }
  }
  std::size_t next = 0;
  for (const std::size_t end : option_ends_) {
    for (; next < end; ++next) matrix.add_entry(renumbered[uses_[next].item], uses_[next].colour);
    matrix.end_option(matrix.option_count());
  }

  Cores cores(settings.threads != 0 ? settings.threads : available_cores());
  const Cores::Claim own(cores);
  const Job job{
      .limit = settings.limit, .budget = settings.budget, .cores = cores.count() > 1 ? &cores : nullptr};
  std::vector<Option> sorted;
  const cover::Visitor visit_sorted = [&](std::span<const Option> solution) {
    sorted.assign(solution.begin(), solution.end());
    std::ranges::sort(sorted);
    return visit(sorted);
  };
  return engines::make_cover_solver(settings.engine)
      ->search(matrix, job, visit ? visit_sorted : cover::Visitor());
}

CoverProblem::Found CoverProblem::find_one(const CoverSettings& settings) const {
  Found found;
  const auto keep = [&](std::span<const Option> solution) {
    found.solution.emplace(solution.begin(), solution.end());
    return false;
  };
  found.tally = for_each(keep, settings);
  return found;
}

Tally CoverProblem::count(const CoverSettings& settings) const { return for_each({}, settings); }

}  // namespace quadrille
