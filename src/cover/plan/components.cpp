#include "cover/plan/components.hpp"

#include <numeric>

namespace quadrille::cover {
namespace {

/// For each item, the first that options link it to, by union and find.
std::vector<Item> first_linked_items(const Matrix& matrix) {
  std::vector<Item> parent(matrix.item_count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](Item item) {
    for (; parent[item] != item; item = parent[item]) parent[item] = parent[parent[item]];
    return item;
  };
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    for (const Item item : matrix.option(option)) {
      const auto [first, second] = std::minmax({root_of(item), root_of(matrix.option(option).front())});
      parent[second] = first;
    }
  }
  for (Item item = 0; item < matrix.item_count; ++item) parent[item] = parent[parent[item]];
  return parent;
}

}  // namespace

Components::Groups::Groups(std::span<const std::uint32_t> group_of, std::size_t groups)
    : starts(groups + 1), members(group_of.size()) {
  for (const std::uint32_t group : group_of) ++starts[group];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::uint32_t member = group_of.size(); member-- > 0;) members[--starts[group_of[member]]] = member;
}

Components::Components(Matrix whole) : whole_(std::make_shared<Matrix>(std::move(whole))) {
  const Matrix& matrix = *whole_;
  const std::vector<Item> first = first_linked_items(matrix);
  // Primary items come first, so the secondary ones that are in no option get the last numbers.
  std::vector<std::uint32_t> of_item;
  std::vector<std::uint32_t> item_counts;
  for (Item item = 0; item < matrix.item_count; ++item) {
    of_item.push_back(first[item] == item ? item_counts.size() : of_item[first[item]]);
    if (first[item] == item) item_counts.push_back(0);
    if (first[item] == item && item < matrix.primary_count()) order_.push_back(of_item.back());
    number_of_.push_back(item_counts[of_item.back()]++);
  }
  std::vector<std::uint32_t> of_option;
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option)
    of_option.push_back(of_item[matrix.option(option).front()]);
  items_ = Groups(of_item, item_counts.size());
  options_ = Groups(of_option, item_counts.size());
  std::ranges::stable_sort(order_, {}, [&](std::uint32_t group) { return options_.of(group).size(); });
}

std::shared_ptr<const Matrix> Components::at(std::size_t index) const {
  if (size() == 1) return whole_;
  const Matrix& whole = *whole_;
  const auto component = std::make_shared<Matrix>();
  for (const Item item : items_.of(order_[index])) {
    ++component->item_count;
    if (item < whole.primary_count()) component->bounds.push_back(whole.bounds[item]);
    if (item < whole.leading_items) ++component->leading_items;
    if (std::ranges::binary_search(whole.sharp_items, item))
      component->sharp_items.push_back(number_of_[item]);
  }
  for (const std::uint32_t option : options_.of(order_[index])) {
    for (std::uint32_t entry = whole.starts[option]; entry < whole.starts[option + 1]; ++entry)
      component->add_entry(number_of_[whole.items[entry]], whole.colour_at(entry));
    component->end_option(whole.labels[option]);
  }
  return component;
}

}  // namespace quadrille::cover
