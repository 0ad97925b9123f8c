// Shows a search on dancing links to a rule of the caller's own, and takes its word.
#pragma once

#include <cmath>
#include <stdexcept>

#include "cover/links/tree.hpp"

namespace quadrille::cover {

/// The tree must not be in plain storage, whose lists keep options that are no longer live.
class OwnRuleAdapter {
 public:
  template <class Storage>
  std::optional<Choice> choose(const OwnRule& rule, const Tree<Storage>& tree) {
    const Position position = position_in(tree);
    if (open_.empty()) return std::nullopt;
    const std::size_t place = rule.choose(position);
    if (place >= open_.size()) throw std::out_of_range("a branching rule chose no open item");
    return open_[place];
  }

  /// Makes the tree try options in the rule's order. Both must stay where they are.
  template <class Storage>
  void steer(const OwnRule& rule, Tree<Storage>& tree) {
    merits_.assign(tree.links().matrix().option_count(), 0);
    tree.order_by(&merits_, [this, &rule, &tree](Item item) { update_merits(rule, tree, item); });
  }

 private:
  template <class Storage>
  static std::vector<std::uint32_t> options_of(const Links<Storage>& links, Item item) {
    std::vector<std::uint32_t> options;
    for (auto node = links.first_node(item); node != item; node = links.next_node(node))
      options.push_back(links.option_of(node));
    return options;
  }

  template <class Storage>
  Position position_in(const Tree<Storage>& tree) {
    const Matrix& matrix = tree.links().matrix();
    open_.clear();
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      if (!tree.is_covered(item)) open_.push_back(tree.choice_of(item));
    }
    return {matrix, open_, [&](Item item) {
              std::vector<Label> labels = options_of(tree.links(), item);
              for (Label& label : labels) label = matrix.labels[label];
              return labels;
            }};
  }

  /// A float could not tell every two ranks apart, so a merit is the number of options that rank after.
  template <class Storage>
  void update_merits(const OwnRule& rule, const Tree<Storage>& tree, Item item) {
    const std::vector<std::uint32_t> options = options_of(tree.links(), item);
    if (options.size() < 2) return;
    const Position position = position_in(tree);
    const std::vector<double> ranks = rule.rank(position, position.live_options(item));
    if (std::ranges::any_of(ranks, [](double rank) { return std::isnan(rank); }))
      throw std::invalid_argument("a rule gave an option a rank that is no number");
    std::vector<double> sorted = ranks;
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < options.size(); ++i)
      merits_[options[i]] = static_cast<float>(sorted.end() - std::ranges::upper_bound(sorted, ranks[i]));
  }

  std::vector<Choice> open_;
  std::vector<float> merits_;
};

}  // namespace quadrille::cover
