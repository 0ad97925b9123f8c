// A place in the search tree, on masks, and the moves from it.
//
// Nothing is undone but the uses of quotas: each level that has a branch to come back to, a *fork*, keeps
// its own state. A branch chooses an option and rules out those before it. When no item needs anything, the
// options still live are optional: there is a branch for each, and a last one that takes none.
#pragma once

#include "cover/masks/bitset.hpp"
#include "cover/masks/chooser.hpp"
#include "cover/masks/forecast.hpp"
#include "support/meter.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

class Cursor : public cover::Walker {
 public:
  using Walker::Walker;

  void climb_to_root() final {
    retract_to(0);
    fork_count_ = 0;
    stand_at(frames_.start());
  }

  std::optional<cover::Choice> choose(const Job& job) final {
    Chooser<kAnyWidth> chooser = chooser_for<kAnyWidth>();
    const Pick pick = apply_rule(chooser, state_, Meter(job));
    cycles_ += frame_->node_cycles;
    return is_solution(pick) ? std::nullopt : std::optional(cover::Choice{pick.item, pick.branches});
  }

  void look_ahead(const Job& /*job*/) final {
    chooser_for<kAnyWidth>().look(state_, state_ + frame_->stride, cycles_);
  }

  void open(cover::Choice choice) final { push_fork(state_, {choice.item, choice.branches, 0}); }

  bool advance(std::size_t level, std::uint32_t skip) final {
    frame_ = frames_.root();
    fork_count_ = level + 1;
    Fork& fork = forks_[level];
    for (; skip > 0; --skip) next_option(fork, frame_->words);
    stand_at(enter_branch(chooser_for<kAnyWidth>(), fork));
    return depth_ > fork.depth;
  }

  double share_passed() final {
    const Fork* const last = fork_count_ != 0 ? &forks_[fork_count_ - 1] : nullptr;
    const bool branch_is_done = state_ == nullptr && last != nullptr && last->untried != last->branches;
    double share = branch_is_done ? 1 : 0;
    for (std::size_t level = fork_count_; level-- > 0;) {
      const Fork& fork = forks_[level];
      share = (share + std::max(fork.branches - fork.untried, 1U) - 1) / fork.branches;
    }
    return share;
  }

  cover::Bookmark bookmark() final {
    cover::Bookmark bookmark{.chosen = {path_.begin(), path_.begin() + static_cast<std::ptrdiff_t>(depth_)},
                             .forks = {},
                             .is_counted = state_ == nullptr && !is_counting_at_once()};
    for (const Fork& fork : std::span(forks_).first(fork_count_)) {
      const bool is_closing = fork.item == kAnyItem && fork.untried == 0;
      if (fork.untried == fork.branches) {
        bookmark.is_counted = false;
      } else {
        bookmark.forks.push_back(
            {fork.item, fork.branches, fork.branches - fork.untried, fork.depth, is_closing});
      }
    }
    return bookmark;
  }

  double effort() final { return static_cast<double>(cycles()); }
  [[nodiscard]] std::uint64_t bytes() const final { return cover::bytes_of_masks(matrix()); }

 protected:
  static constexpr std::uint32_t kNoOption = ~std::uint32_t{0};

  struct Fork {
    Word* state;
    const Word* column;  ///< Null for kAnyItem.
    cover::Item item;    ///< The matrix's.
    std::uint32_t word;  ///< No untried option lies before this one.
    Word rest;           ///< Those in it.
    std::uint32_t branches;
    std::uint32_t untried;
    std::uint32_t depth;        ///< The options chosen above it.
    bool remembered;            ///< Its key is on the stack.
    cover::Forecast* forecast;  ///< To be told of its subtree, if not null.
    std::uint64_t nodes_before;
    std::uint64_t cycles_before;
  };

  static bool is_solution(Pick pick) { return pick.item == kAnyItem && pick.branches == 1; }

  [[nodiscard]] std::uint64_t cycles() const { return cycles_ + frames_.cycles(); }

  void load_masks() {
    if (!cover::bitset_can_do(matrix()))
      throw Unsupported("the problem is too large for engine 'bitset'; 'dlx' can do it");
    quotas_.load(matrix());
    frames_.load(matrix());
    size_keys_.resize(round_up(matrix().primary_count(), kBlock));
    path_.resize(matrix().option_count());
    has_loose_bounds_ = std::ranges::any_of(matrix().bounds, [](cover::Bounds bounds) {
      return bounds != cover::kExactlyOnce && bounds != cover::kCovered;
    });
    depth_ = 0;
    cycles_ = 0;
    climb_to_root();
  }

  template <std::size_t kWords>
  QUADRILLE_INLINE Chooser<kWords> chooser_for() {
    return {frames_, *frame_, size_keys_.data()};
  }

  template <std::size_t kWords>
  QUADRILLE_INLINE Pick apply_rule(Chooser<kWords>& chooser, Word* state, const Meter& meter) {
    if (!chooser.any_open(state))
      return {kAnyItem, static_cast<std::uint32_t>(count_members(state, chooser.words()) + 1), 0};
    if (!frame_->needy_quotas.empty()) note_needs();
    cover::Brancher& rule = brancher();
    for (;;) {
      const Pick pick = rule.reads_sizes() ? chooser.fewest(state) : chooser.blind(state, rule);
      if (pick.branches == 0 && rule.learns()) rule.on_dead_end(frame_->items[pick.item]);
      if (pick.branches < 2) return pick;
      if (modifiers().look && chooser.look(state, state + chooser.stride(), cycles_)) {
        cycles_ += frame_->node_cycles;
        note_look();
        if (frame_->node_cycles < 10'000 || !meter.expired()) continue;
        return chooser.fewest(state);  // The next node will end the search.
      }
      if (!rule.is_priced() || !rule.reads_sizes()) return pick;
      cycles_ += 20 + (2 * frame_->item_count);
      return chooser.cheapest(state, rule);
    }
  }

  QUADRILLE_INLINE Fork& push_fork(Word* state, Pick pick) {
    if (fork_count_ == fork_room_) [[unlikely]]
      forks_.resize(fork_room_ = (2 * fork_room_) + 64);
    Fork& fork = forks_[fork_count_++];
    fork.state = state;
    fork.column = pick.item == kAnyItem ? nullptr : frame_->column(pick.item);
    fork.item = pick.item == kAnyItem ? kAnyItem : frame_->items[pick.item];
    fork.word = pick.word;
    fork.rest = options_in(fork, pick.word);
    fork.branches = fork.untried = pick.branches;
    fork.depth = depth_;
    fork.remembered = false;
    fork.forecast = nullptr;
    return fork;
  }

  /// Returns the state of the fork's next branch.
  template <std::size_t kWords>
  QUADRILLE_INLINE Word* enter_branch(const Chooser<kWords>& chooser, Fork& fork) {
    retract_to(fork.depth);
    const std::uint32_t option = next_option(fork, chooser.words());
    if (option == kNoOption) [[unlikely]] {
      ++closings_;
      return fork.state;  // This is the last branch, so the fork has no more need of it.
    }
    Word* const child = fork.state + chooser.stride();
    take(chooser, fork.state, option, child);
    return child;
  }

  template <std::size_t kWords>
  QUADRILLE_INLINE void take(const Chooser<kWords>& chooser, const Word* state, std::uint32_t option,
                             Word* child) {
    const std::uint32_t index = path_[depth_++] = frame_->options[option];
    subtract(state, frames_.option_row(frame_, option), chooser.stride(), child);
    if (quotas_.any()) use_quotas(index, child);
  }

  // The search in bitset_kernel.cpp works on all of these.
  cover::Quotas quotas_;
  Frames frames_{quotas_};
  bool has_loose_bounds_ = false;  ///< Some item is to be used other than just once.
  Frame* frame_ = nullptr;
  Word* state_ = nullptr;  ///< Of the node to examine next. Null if the search must backtrack first.
  std::vector<Fork> forks_;
  std::size_t fork_count_ = 0;
  std::vector<std::uint32_t> path_;  ///< The chosen options, by the matrix's index.
  std::size_t depth_ = 0;
  std::uint64_t closings_ = 0;  ///< Branches that chose no option.
  std::uint64_t cycles_ = 0;

 private:
  /// The cursor has moved, so the next search starts afresh.
  virtual void forget_search() = 0;
  /// The search has paused at a node whose subtree it counts without forks.
  [[nodiscard]] virtual bool is_counting_at_once() const = 0;

  void stand_at(Word* state) {
    frame_ = frames_.root();
    frame_->first_fork = fork_count_;
    state_ = state;
    forget_search();
  }

  QUADRILLE_INLINE static void subtract(const Word* state, const Word* row, std::size_t stride, Word* rest) {
    for (std::size_t w = 0; w < stride; w += kLanes)
      store_vector(load_vector<Lanes>(state + w) & ~load_vector<Lanes>(row + w), rest + w);
  }

  /// The live options of the fork's item, in one word.
  QUADRILLE_INLINE static Word options_in(const Fork& fork, std::size_t word) {
    return fork.state[word] & (fork.column != nullptr ? fork.column[word * kBlock] : ~Word{0});
  }

  /// Takes the fork's first untried option.
  QUADRILLE_INLINE std::uint32_t next_option(Fork& fork, std::size_t words) {
    --fork.untried;
    if (!brancher().merits().empty()) [[unlikely]]
      return best_option(fork, words);
    while (fork.rest == 0) {
      if (++fork.word >= words) return kNoOption;
      fork.rest = options_in(fork, fork.word);
    }
    const unsigned member = std::countr_zero(fork.rest);
    fork.rest &= fork.rest - 1;
    // Otherwise any later branch rules it out anyway, and this store would stall the load that follows.
    if (has_loose_bounds_) fork.state[fork.word] &= ~bit(member);
    return (fork.word * 64) + member;
  }

  /// Takes the fork's untried option of the greatest merit.
  [[gnu::noinline]] std::uint32_t best_option(Fork& fork, std::size_t words) {
    std::uint32_t best = kNoOption;
    float most = -1;
    for (std::size_t word = fork.word; word < words; ++word) {
      for (const unsigned member : Bits(options_in(fork, word))) {
        const float merit = brancher().merits()[frame_->options[(word * 64) + member]];
        if (best == kNoOption || merit > most) std::tie(most, best) = std::pair(merit, (word * 64) + member);
      }
    }
    if (best != kNoOption) fork.state[best / 64] &= ~bit(best % 64);
    return best;
  }

  QUADRILLE_INLINE void use_quotas(std::uint32_t index, Word* state) {
    for (const std::uint32_t number : quotas_.of(index)) {
      cover::Quotas::Quota& quota = quotas_[number];
      const std::uint32_t uses = ++quota.uses;
      if (uses <= quota.bounds.lower) {
        const std::uint32_t item = frame_->item_of_quota[number];
        state[frame_->words + (item / 64)] &= ~(Word{uses == quota.bounds.lower} << (item % 64));
      }
      if (uses == quota.bounds.upper)
        subtract(state, frames_.quota_row(frame_, number), frame_->stride, state);
    }
    cycles_ += 8 * quotas_.of(index).size();
  }

  QUADRILLE_INLINE void retract_to(std::size_t depth) {
    for (std::size_t level = depth; quotas_.any() && level < depth_; ++level) {
      for (const std::uint32_t number : quotas_.of(path_[level])) --quotas_[number].uses;
    }
    depth_ = depth;
  }

  QUADRILLE_INLINE void note_needs() {
    for (const std::uint32_t number : frame_->needy_quotas) {
      const cover::Quotas::Quota& quota = quotas_[number];
      const std::uint32_t item = frame_->item_of_quota[number];
      const auto extra =
          static_cast<std::int32_t>(std::max(quota.bounds.lower, quota.uses + 1) - quota.uses - 1);
      frame_->extra_needs[item] = extra;
      frame_->size_biases[item] = static_cast<std::int16_t>(-std::min(extra, 1024));
    }
  }

  std::size_t fork_room_ = 0;
  std::vector<std::int16_t> size_keys_;
};

}  // namespace masks
QUADRILLE_KERNEL_END
