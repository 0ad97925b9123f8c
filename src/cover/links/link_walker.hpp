// The cursor and the branching rules on dancing links, which `dlx` and `memo` search with.
#pragma once

#include <bit>
#include <limits>

#include "cover/links/dlx.hpp"
#include "cover/links/look_ahead.hpp"
#include "cover/links/own_rule.hpp"
#include "cover/links/tree.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

class LinkWalker : public Walker {
 public:
  using Walker::Walker;

  void climb_to_root() final {
    const OwnRule& own = modifiers().own_rule;
    trees_.load(matrix(), {.dropping = modifiers().look || modifiers().is_steered() || own,
                           .remembering = remembers()});
    trees_.walk(
        [&](auto& tree) { own.rank ? own_rule_.steer(own, tree) : tree.order_by(&brancher().merits()); });
    charge(kCyclesOfLink * (matrix().items.size() + matrix().item_count));
    forget_search();
  }

  std::optional<Choice> choose(const Job& job) final {
    Unobserved nobody;
    return trees_.walk([&](auto& tree) { return choose_in(tree, Meter(job), nobody); });
  }

  void look_ahead(const Job& job) final {
    Unobserved nobody;
    trees_.walk([&](auto& tree) { look(tree, Meter(job), nobody); });
  }

  void open(Choice choice) final {
    trees_.walk([&](auto& tree) { tree.open(choice); });
  }

  bool advance(std::size_t level, std::uint32_t skip) final {
    forget_search();
    return trees_.walk([&](auto& tree) {
      while (tree.depth() > level + 1) tree.close();
      tree.advance(skip);
      return tree.last_option().has_value();
    });
  }

  double share_passed() final {
    return trees_.walk([](auto& tree) { return tree.share_passed(); });
  }

  Bookmark bookmark() final {
    return trees_.walk([](auto& tree) { return tree.bookmark(); });
  }

  double effort() final {
    const double removals = trees_.walk([](auto& tree) { return tree.links().removals(); }) - old_removals_;
    const double entries = matrix().items.size();
    return cycles_ + (kCyclesOfLink * removals * entries / (matrix().option_count() + 1));
  }

  [[nodiscard]] std::uint64_t bytes() const final { return bytes_of_links(matrix()); }

 protected:
  Trees& trees() { return trees_; }

  /// A node can remove every option, and scan every item.
  [[nodiscard]] Meter meter_for(const Job& job) const {
    return Meter(job, (4 * matrix().items.size()) + matrix().item_count);
  }

  /// Adds work that effort() cannot see in the links.
  void charge(std::uint64_t cycles) { cycles_ += cycles; }

  [[nodiscard]] bool is_unmodified() const { return unmodified_; }

  template <class Storage, class Watcher>
  std::optional<Choice> choose_in(Tree<Storage>& tree, const Meter& meter, Watcher& observer) {
    for (;;) {
      const std::optional<Choice> choice = apply_rule(tree);
      if (choice && choice->branches == 0) brancher().on_dead_end(choice->item);
      // A choice is void once options are dropped, so the time is checked before looking, and never after.
      if (!choice || choice->branches < 2 || !modifiers().look || meter.expired()) return choice;
      if (!look(tree, meter, observer)) return choice;
      note_look();
    }
  }

 private:
  static constexpr std::uint64_t kCyclesOfLink = 10;  // To take a node out of its list and put it back.

  /// The cursor has moved, so the next search starts afresh.
  virtual void forget_search() = 0;
  [[nodiscard]] virtual bool remembers() const { return false; }

  void set_up() final {
    cycles_ = 0;
    climb_to_root();
    unmodified_ =
        !brancher().is_priced() && brancher().reads_sizes() && !modifiers().look && !modifiers().own_rule;
    old_removals_ = trees_.walk([](auto& tree) { return tree.links().removals(); });
  }

  template <class Storage>
  std::optional<Choice> apply_rule(Tree<Storage>& tree) {
    const Brancher& rule = brancher();
    if (modifiers().own_rule.choose) return own_rule_.choose(modifiers().own_rule, tree);
    if (!rule.reads_sizes()) {
      if (!rule.is_priced()) return first_open(tree);
      return cheapest(tree, [&](Choice choice) { return rule.blind_score(choice.item); });
    }
    const std::optional<Choice> smallest = tree.choose();
    if (!smallest || smallest->branches < 2 || !rule.is_priced()) return smallest;
    return cheapest(tree, [&](Choice choice) { return rule.score(choice.item, choice.branches); });
  }

  /// Starts at the last item branched on. Those before it are covered, unless another rule led here.
  template <class Storage>
  [[nodiscard]] std::optional<Choice> first_open(const Tree<Storage>& tree) const {
    const Item count = matrix().primary_count();
    for (const Item start : {tree.depth() != 0 ? tree.deepest_item() : count, Item{0}}) {
      for (Item item = start; item < count; ++item) {
        if (!tree.is_covered(item)) return tree.choice_of(item);
      }
    }
    return std::nullopt;
  }

  template <class Storage, class Score>
  std::optional<Choice> cheapest(const Tree<Storage>& tree, const Score& score_of) {
    // Scores are not negative, so their bits compare as they do, and both loops run in vector lanes.
    constexpr std::int32_t kNoScore = std::numeric_limits<std::int32_t>::max();
    const Item count = matrix().primary_count();
    scores_.resize(count);
    std::int32_t* const scores = scores_.data();
    for (std::size_t item = 0; item < count; ++item) {
      const auto score = std::bit_cast<std::int32_t>(score_of(tree.choice_of(item)));
      scores[item] = score | (tree.is_covered(item) ? kNoScore : 0);
    }
    const std::int32_t least = least_of(scores, count);
    charge(2 * count);
    if (least == kNoScore) return std::nullopt;
    return tree.choice_of(std::ranges::find(scores_, least) - scores_.begin());
  }

  /// True if any option was dropped. It stops early if the time is up.
  template <class Storage, class Watcher>
  bool look(Tree<Storage>& tree, const Meter& meter, Watcher& observer) {
    constexpr std::uint64_t kReadsBetweenChecks = 1U << 20U;
    bool dropped = false;
    for (Item item = 0; item < matrix().primary_count(); ++item) {
      const std::uint64_t before = look_ahead_.reads();
      dropped |= look_ahead_.ask(tree, item, observer);
      charge(3 + (8 * (look_ahead_.reads() - before)));
      if (before / kReadsBetweenChecks != look_ahead_.reads() / kReadsBetweenChecks && meter.expired()) break;
    }
    return dropped;
  }

  Trees trees_;
  LookAhead look_ahead_;
  OwnRuleAdapter own_rule_;
  std::vector<std::int32_t> scores_;
  bool unmodified_ = true;
  std::uint64_t cycles_ = 0;
  std::uint64_t old_removals_ = 0;
};

}  // namespace quadrille::cover
