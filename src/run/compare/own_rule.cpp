#include "run/compare/own_rule.hpp"

#include <algorithm>
#include <stdexcept>

#include "api/matrix_order.hpp"

namespace quadrille::run {
namespace {

/// A matrix has a problem's primary items first, and a puzzle's as they are. Each thread's search has a copy.
class Renumbering {
 public:
  explicit Renumbering(const CoverProblem* problem) {
    if (problem == nullptr) return;
    own_ = items_in_matrix_order(*problem);
    in_matrix_.resize(own_.size());
    for (Item item = 0; item < own_.size(); ++item) in_matrix_[own_[item]] = item;
  }

  SearchNode node_at(const cover::Position& position) {
    open_.clear();
    for (const auto [item, branches] : position.open) open_.push_back({own_number(item), branches});
    return {{open_},
            [this, &position](Item item) { return options_of(position, item); },
            [this, &position](Option option) { return items_of(position.matrix, option); }};
  }

 private:
  [[nodiscard]] Item own_number(Item item) const { return own_.empty() ? item : own_[item]; }

  [[nodiscard]] std::vector<Option> options_of(const cover::Position& position, Item item) const {
    if (item >= position.matrix.item_count)
      throw std::out_of_range("a rule asked for an item that does not exist");
    return position.live_options(own_.empty() ? item : in_matrix_[item]);
  }

  [[nodiscard]] std::vector<Item> items_of(const cover::Matrix& matrix, Option option) const {
    const auto label = std::ranges::lower_bound(matrix.labels, option);
    if (label == matrix.labels.end() || *label != option)
      throw std::out_of_range("a rule asked for an option that is not live");
    const std::span<const Item> in_matrix = matrix.option(label - matrix.labels.begin());
    std::vector<Item> items(in_matrix.begin(), in_matrix.end());
    for (Item& item : items) item = own_number(item);
    return items;
  }

  std::vector<Item> own_;
  std::vector<Item> in_matrix_;
  std::vector<OpenItem> open_;
};

}  // namespace

cover::OwnRule for_engines(const OwnRule& rule, const CoverProblem* problem) {
  cover::OwnRule adapted;
  if (rule.choose) {
    adapted.choose = [&rule, numbers = Renumbering(problem)](const cover::Position& position) mutable {
      return rule.choose(numbers.node_at(position));
    };
  }
  if (rule.rank) {
    adapted.rank = [&rule, numbers = Renumbering(problem)](const cover::Position& position,
                                                           std::span<const Option> options) mutable {
      const SearchNode node = numbers.node_at(position);
      std::vector<double> ranks;
      for (const Option option : options) ranks.push_back(rule.rank(node, option));
      return ranks;
    };
  }
  return adapted;
}

}  // namespace quadrille::run
