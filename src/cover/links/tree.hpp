// A cursor in the search tree of Algorithm X, on dancing links.
//
// Each level of the tree takes an item, by default the one with the fewest branches. A branch chooses one of
// the item's options and rules out those before it, so that no solution is met twice. An item whose lower
// bound is already met has one more branch, which closes it without choosing anything (as in Knuth's
// Algorithm M).
//
// Searching, remembering, estimating and splitting are different walks with this one cursor.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <vector>

#include "cover/bookmark.hpp"
#include "cover/links/links.hpp"
#include "cover/modifiers.hpp"
#include "support/bits.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

template <class Storage>
class Tree {
 public:
  using Link = typename Storage::Link;
  using Index = typename Links<Storage>::Index;

  void load(const Matrix& matrix) {
    links_.load(matrix);
    depth_ = 0;
    forced_count_ = 0;
    if constexpr (Storage::kPlain) forced_.resize(matrix.primary_count());
    levels_.resize(std::max<std::size_t>(levels_.size(), matrix.primary_count() + matrix.option_count()));
    plain_ = Storage::kPlain || matrix.is_plain();
    if constexpr (Storage::kQuads) links_.sizes().reserve_snapshots((matrix.item_count / 4) + 1);
    if (!is_plain()) uses_.assign(matrix.item_count, 0);

    // An item's size is its live options, plus one for closing it, less the uses that it still needs.
    const auto sizes = links_.sizes().editor();
    for (std::size_t item = 0; const Bounds& bounds : matrix.bounds) {
      const int needed =
          Storage::kPlain ? 1 : static_cast<int>(std::min(bounds.lower, matrix.option_count() + 1));
      sizes.add(item++, bounds.upper == 0 ? kCoveredOffset : 1 - needed);
    }
    if constexpr (Storage::kQuads) links_.sizes().find_singles();
    if constexpr (kFewItems) load_item_sets(matrix);
  }

  /// While the list is not empty, an item's options are tried from the greatest merit down. `update` is told
  /// the item just before their merits are read. Not for plain storage.
  void order_by(const std::vector<float>* merits, std::function<void(Item)> update = {}) {
    merits_ = merits;
    update_merits_ = std::move(update);
  }

  /// The item to branch on here, or nothing if the chosen options are a solution.
  std::optional<Choice> choose() {
    if constexpr (kFewItems) return smallest_open();
    if (links_.matrix().bounds.empty()) return std::nullopt;
    const Item item = links_.sizes().smallest();
    return is_covered(item) ? std::nullopt : std::optional(choice_of(item));
  }

  /// In plain storage, chooses this item's only option. That needs no level, since no walk returns to it.
  void force(Item item) {
    const Index node = links_.first_node(item);
    forced_[forced_count_++] = node;
    if constexpr (kFewItems) {
      open_ &= spared_by_[links_.option_of(node)];
      if (open_ == 0) return;  // A solution needs no links.
      // The option is only on lists that are about to be covered, so it may stay there.
      links_.for_each_sibling(node, [this](Index own) {
        links_.remove_options(links_.item_of(own), [own](Index other) { return other != own; });
      });
    } else {
      links_.sizes().editor().cover(item);
      links_.template remove_option</*kWithSizes=*/false>(node);
      use_siblings(node);
    }
  }

  [[nodiscard]] Choice choice_of(Item item) const {
    return {item, static_cast<std::uint32_t>(std::max(links_.sizes()[item], 0))};
  }

  /// Adds a level, before its first branch. The choice must have one.
  void open(Choice choice) {
    Level& level = levels_[depth_++];
    level.item = choice.item;
    level.branches = choice.branches;
    level.entered = 0;
    level.node = choice.item;
    level.may_close = !is_plain() && uses_[choice.item] >= links_.matrix().bounds[choice.item].lower;
    level.trail_start = links_.trail_length();
    if (is_ordered() && (is_plain() || uses_[choice.item] + 1 == bounds_of(choice.item).upper))
      remove_in_order(choice.item);
    use(choice.item, kUncoloured);
    level.trail_end = links_.trail_length();
    level.covers = is_plain() || is_covered(choice.item);
    if constexpr (Storage::kQuads) {
      if (choice.branches > 1) links_.sizes().save(depth_);
    }
    if constexpr (Storage::kPlain) level.forced_count = forced_count_;
    if constexpr (kFewItems) level.open = open_;
  }

  /// Leaves the deepest level's branch, if it is in one, for the next, or for the one `skip` beyond that.
  void advance(std::uint32_t skip = 0) {
    Level& level = levels_[depth_ - 1];
    if (level.entered != 0) {
      leave_branch(level);
      rewind_to_branches(depth_);
    }
    level.entered += skip + 1;
    if constexpr (Storage::kPlain) {
      for (std::uint32_t step = 0; step <= skip; ++step) level.node = links_.next_node(level.node);
    }
    if constexpr (kFewItems) {
      open_ = level.open & spared_by_[links_.option_of(level.node)];
      if (open_ == 0) return;
    }
    const bool closing = is_closing(level);
    if (!is_plain() && !level.covers) {
      // The item stays open for further uses, so its options must be taken off its list one by one.
      const std::uint32_t wanted = level.trail_start + level.entered - (closing ? 1 : 0);
      for (; level.trail_end < wanted; ++level.trail_end) links_.remove_option(next_to_try(level.item));
      if (closing) add_to_size(level.item, kCoveredOffset);
    }
    if (!closing) use_siblings(node_of(level));
  }

  /// Drops the deepest level. The state is void until the next advance() or restore().
  void close() {
    const Level& level = levels_[--depth_];
    leave_branch(level);
    if constexpr (!Storage::kPlain) release(level.item, kUncoloured);
  }

  /// After closing a level of several branches: puts everything back as it was before that level opened.
  /// Only for Needs::remembering.
  void restore() {
    rewind_to_branches(depth_ + 1);
    links_.rewind(levels_[depth_].trail_start);
    if constexpr (Storage::kQuads) {
      release(levels_[depth_].item, kUncoloured);
      links_.sizes().find_singles();
    }
  }

  /// Rules out the option of this node, for as long as the cursor stays in its branch. Not for plain storage.
  void drop(Link node) { links_.remove_option(node); }

  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] Item item_at(std::size_t level) const { return levels_[level].item; }
  [[nodiscard]] Item deepest_item() const { return levels_[depth_ - 1].item; }
  [[nodiscard]] bool exhausted() const { return levels_[depth_ - 1].entered == levels_[depth_ - 1].branches; }
  [[nodiscard]] bool in_branch() const { return levels_[depth_ - 1].entered != 0; }
  [[nodiscard]] bool is_guess() const { return levels_[depth_ - 1].branches > 1; }

  /// The option that the deepest level's branch chose. A closing branch has none.
  [[nodiscard]] std::optional<Label> last_option() const { return option_at(levels_[depth_ - 1]); }

  /// Replaces `labels` with all the chosen options.
  void chosen_options(std::vector<Label>& labels) const {
    labels.clear();
    std::size_t forced = 0;
    const auto add_forced = [&](std::size_t count) {
      for (; forced < count; ++forced)
        labels.push_back(links_.matrix().labels[links_.option_of(forced_[forced])]);
    };
    for (const Level& level : std::span(levels_).first(depth_)) {
      add_forced(level.forced_count);
      if (const auto label = option_at(level)) labels.push_back(*label);
    }
    add_forced(forced_count_);
  }

  /// How much of the tree lies before the cursor, if the branches of a level are of equal size.
  [[nodiscard]] double share_passed() const {
    double share = depth_ != 0 && in_branch() ? 1 : 0;  // A walk pauses when it has dealt with a node.
    for (std::size_t depth = depth_; depth-- > 0;) {
      share = (share + std::max(levels_[depth].entered, 1U) - 1) / levels_[depth].branches;
    }
    return share;
  }

  /// A walk pauses when it has dealt with a node, or has opened a level for it.
  [[nodiscard]] Bookmark bookmark() const {
    Bookmark bookmark{.chosen = {}, .forks = {}, .is_counted = depth_ != 0 && in_branch()};
    std::size_t forced = 0;
    for (const Level& level : std::span(levels_).first(depth_)) {
      for (; forced < level.forced_count; ++forced)
        bookmark.chosen.push_back(links_.option_of(forced_[forced]));
      if (level.entered == 0) break;
      bookmark.forks.push_back(
          {level.item, level.branches, level.entered, bookmark.chosen.size(), is_closing(level)});
      if (!is_closing(level)) bookmark.chosen.push_back(links_.option_of(node_of(level)));
    }
    return bookmark;
  }

  [[nodiscard]] const Links<Storage>& links() const { return links_; }
  /// Of a secondary item, only for Needs::remembering.
  [[nodiscard]] bool is_covered(Item item) const {
    return kFewItems ? (open_ & only(item)) == 0 : links_.sizes()[item] >= kCoveredThreshold;
  }
  /// How many chosen options hold this item, while it is not covered.
  [[nodiscard]] std::uint32_t uses(Item item) const { return is_plain() ? 0 : uses_[item]; }

 private:
  /// The open primary items are then a set of bits, and a covered item's size has no offset. Deep in a tree
  /// few are open, and visiting just those is quicker than a vector minimum.
  static constexpr bool kFewItems = Storage::kPlain && !Storage::kQuads;
  using ItemSet = std::conditional_t<kFewItems, __uint128_t, std::uint8_t>;
  static constexpr int kCoveredOffset = Storage::Sizes::kCoveredOffset;
  // Lower bounds can take a size below zero, but by less than half the offset.
  static constexpr int kCoveredThreshold = Storage::kPlain ? kCoveredOffset : kCoveredOffset / 2;

  struct Level {
    Item item;
    std::uint32_t branches;
    std::uint32_t entered;       // Branches entered so far; the cursor is in the last of them.
    std::uint32_t trail_start;   // The item's options were removed from here on the trail,
    std::uint32_t trail_end;     // up to here.
    std::uint32_t node;          // In plain storage: of the branch's option, on the item's list.
    bool covers;                 // This use of the item is the last that its bounds allow.
    bool may_close;              // The last branch chooses no option.
    std::uint32_t forced_count;  // The forced moves above it.
    ItemSet open;                // With kFewItems, before it opened.
  };

  static ItemSet only(Item item) { return ItemSet{1} << item; }

  void load_item_sets(const Matrix& matrix) {
    open_ = 0;
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      if (matrix.bounds[item] != kCovered) open_ |= only(item);
    }
    spared_by_.assign(matrix.option_count(), open_);
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
      for (const Item item : matrix.option(option)) {
        if (item < matrix.primary_count()) spared_by_[option] &= ~only(item);
      }
    }
  }

  [[nodiscard]] std::optional<Choice> smallest_open() const {
    if (open_ == 0) return std::nullopt;
    Choice least{0, ~0U};
    for (unsigned word = 0; word < 2; ++word) {
      for (const unsigned member : Bits(static_cast<std::uint64_t>(open_ >> (64 * word)))) {
        const Item item = (64 * word) + member;
        const std::uint32_t size = links_.sizes()[item];
        if (size >= least.branches) continue;
        least = {item, size};
        if (size == 0) return least;
      }
    }
    return least;
  }

  [[nodiscard]] bool is_ordered() const {
    return !Storage::kPlain && merits_ != nullptr && !merits_->empty();
  }
  [[nodiscard]] float merit_of(Link node) const { return (*merits_)[links_.option_of(node)]; }

  [[nodiscard]] Link next_to_try(Item item) const {
    if (update_merits_) update_merits_(item);
    Link best = links_.first_node(item);
    for (Link node = best; is_ordered() && node != item; node = links_.next_node(node)) {
      if (merit_of(node) > merit_of(best)) best = node;
    }
    return best;
  }

  /// A level's branches are its item's options as the trail has them.
  void remove_in_order(Item item) {
    if (update_merits_) update_merits_(item);
    sorted_.clear();
    for (Link node = links_.first_node(item); node != item; node = links_.next_node(node))
      sorted_.emplace_back(-merit_of(node), node);
    std::ranges::sort(sorted_);
    for (const auto& [merit, node] : sorted_) links_.remove_option(node);
  }

  [[nodiscard]] bool is_plain() const { return Storage::kPlain || plain_; }
  [[nodiscard]] Colour colour_of(Link node) const {
    return is_plain() ? kUncoloured : links_.colour_of(node);
  }
  [[nodiscard]] Link node_of(const Level& level) const {
    return Storage::kPlain ? level.node : links_.removed(level.trail_start + level.entered - 1);
  }
  [[nodiscard]] bool is_closing(const Level& level) const {
    return !is_plain() && level.may_close && level.entered == level.branches;
  }
  [[nodiscard]] std::optional<Label> option_at(const Level& level) const {
    if (is_closing(level)) return std::nullopt;
    return links_.matrix().labels[links_.option_of(node_of(level))];
  }
  [[nodiscard]] Bounds bounds_of(Item item) const {
    const Matrix& matrix = links_.matrix();
    return item < matrix.primary_count() ? matrix.bounds[item] : Bounds{0, 1};
  }

  void add_to_size(Item item, int change) { links_.sizes().editor().add(item, change); }

  void use_siblings(Index node) {
    const auto for_each_item = [&](const auto& visit) {
      links_.for_each_sibling(node, [&](Index other) { visit(links_.item_of(other), colour_of(other)); });
    };
    if constexpr (Storage::kQuads) {
      // All are covered first, so that none is taken for a dead end as it loses its options.
      for_each_item([this](Item item, Colour) { links_.sizes().editor().cover(item); });
      for_each_item([this](Item item, Colour) { links_.remove_options(item, [](Index) { return true; }); });
    } else {
      for_each_item([this](Item item, Colour colour) { use(item, colour); });
    }
  }

  void use(Item item, Colour colour) {
    if (!is_plain()) {
      const std::uint32_t uses = ++uses_[item];
      if (colour != kUncoloured) {
        if (uses == 1)
          links_.remove_options(item, [&](Link node) { return links_.colour_of(node) != colour; });
        return;
      }
      if (uses <= bounds_of(item).lower) add_to_size(item, +1);
      if (uses < bounds_of(item).upper) return;
    }
    if constexpr (!kFewItems) links_.sizes().editor().cover(item);
    links_.remove_options(item, [](Link) { return true; });
  }

  /// Undoes use(), except for the removals, which the trail undoes.
  void release(Item item, Colour colour) {
    if (!is_plain()) {
      const std::uint32_t uses = uses_[item]--;
      if (colour != kUncoloured) return;
      if (uses <= bounds_of(item).lower) add_to_size(item, -1);
      if (uses < bounds_of(item).upper) return;
    }
    add_to_size(item, -kCoveredOffset);
  }

  /// To the state from which the branches of the level at this depth start.
  void rewind_to_branches(std::size_t depth) {
    links_.template rewind<!Storage::kQuads>(levels_[depth - 1].trail_end);
    if constexpr (Storage::kQuads) links_.sizes().restore(depth);
    if constexpr (Storage::kPlain) forced_count_ = levels_[depth - 1].forced_count;
  }

  void leave_branch(const Level& level) {
    if (Storage::kPlain || level.entered == 0) return;
    if (!is_closing(level)) {
      links_.for_each_sibling(node_of(level),
                              [this](Link node) { release(links_.item_of(node), colour_of(node)); });
    } else if (!level.covers) {
      add_to_size(level.item, -kCoveredOffset);
    }
  }

  Links<Storage> links_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::vector<Link> forced_;
  std::size_t forced_count_ = 0;
  ItemSet open_ = 0;
  std::vector<ItemSet> spared_by_;  // For each option, the primary items that it leaves open.
  bool plain_ = true;
  std::vector<std::uint32_t> uses_;
  const std::vector<float>* merits_ = nullptr;
  std::function<void(Item)> update_merits_;
  std::vector<std::pair<float, Link>> sorted_;
};

/// Walks down from the root, telling `on_level` the branches of each level. True if it reaches a solution.
template <class Storage, class OnLevel>
bool descend_at_random(Tree<Storage>& tree, Random& random, const OnLevel& on_level) {
  while (const std::optional<Choice> choice = tree.choose()) {
    if (choice->branches == 0) return false;
    on_level(choice->branches);
    tree.open(*choice);
    tree.advance(choice->branches == 1 ? 0 : random.below(choice->branches));
  }
  return true;
}

/// What a walk needs that not every storage offers.
struct Needs {
  bool dropping = false;
  bool remembering = false;
};

/// One tree for each storage, so that any matrix gets the smallest that fits.
class Trees {
 public:
  /// Calls `walk` with the tree that was loaded last.
  template <class Walk>
  auto walk(const Walk& walk) {
    if (loaded_ == Loaded::quads) return walk(quads_);
    if (loaded_ == Loaded::plain) return walk(plain_);
    return loaded_ == Loaded::small ? walk(small_) : walk(large_);
  }

  void load(const Matrix& matrix, Needs needs = {}) {
    if (!needs.dropping && QuadStorage::fits(matrix)) {
      loaded_ = Loaded::quads;
    } else if (!needs.dropping && !needs.remembering && PlainStorage::fits(matrix)) {
      loaded_ = Loaded::plain;
    } else {
      loaded_ = SmallStorage::fits(matrix) ? Loaded::small : Loaded::large;
    }
    walk([&](auto& tree) { tree.load(matrix); });
  }

  template <class Walk>
  auto walk(const Matrix& matrix, const Walk& with_tree) {
    load(matrix);
    return walk(with_tree);
  }

 private:
  enum class Loaded : std::uint8_t { quads, plain, small, large };

  Loaded loaded_ = Loaded::large;
  Tree<QuadStorage> quads_;
  Tree<PlainStorage> plain_;
  Tree<SmallStorage> small_;
  Tree<LargeStorage> large_;
};

}  // namespace quadrille::cover
