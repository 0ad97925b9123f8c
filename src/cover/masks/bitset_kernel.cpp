// Algorithm X on bit sets: `bitset`, and with a memory `memo`. On a plain problem, `bitset` searches exactly
// the tree of dancing links.
//
// Where enough work lies below a node, its options and items are packed into a narrower frame, so the deep
// levels, which are most of the tree, work on a few words.

#include <utility>

#include "cover/masks/bitset.hpp"
#include "cover/masks/cursor.hpp"
#include "cover/masks/endgame.hpp"
#include "cover/masks/keys.hpp"
#include "cover/masks/words.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {
namespace {

class Search final : public Cursor {
 public:
  Search(const cover::Modifiers& modifiers, std::shared_ptr<cover::CountCache> cache) : Cursor(modifiers) {
    if (cache) cache_ = std::make_unique<cover::CacheUser>(std::move(cache));
  }

  Tally search_on(const Job& job, const cover::Visitor& visit) override {
    const bool is_plain_count = !visit && !has_loose_bounds_ && job.limit > kUsualEndgameNodes;
    Run run{Meter(job, frames_.root()->node_cycles * (modifiers().look ? 32 : 4)), visit, job.limit,
            job.budget.max_nodes,
            is_plain_count && brancher().reads_sizes() && !brancher().is_priced() && !modifiers().look};
    const std::uint64_t visited_before = visited_;
    closings_ = 0;
    for (bool going = pay_for_words(run) != Next::stop; going;) {
      switch (frame_->item_words == 1 ? frame_->words : kAnyWidth) {
        case 1: going = search_frame<1>(run); break;
        case 2: going = search_frame<2>(run); break;
        case 3: going = search_frame<3>(run); break;
        case 4: going = search_frame<4>(run); break;
        default: going = search_frame<kAnyWidth>(run);
      }
    }
    Tally tally{visited_ - visited_before, run.meter.ending(), run.meter.spent() - closings_, run.guesses};
    earlier_nodes_ += run.meter.spent();
    if (cache_) tally.solutions += cache_->take_recalled();
    apply_limit(tally, job);
    return tally;
  }

  [[nodiscard]] std::unique_ptr<Walker> twin() const override {
    auto other = std::make_unique<Search>(modifiers(), cache_ ? cache_->cache() : nullptr);
    other->load(matrix());
    return other;
  }

  [[nodiscard]] std::uint64_t recalls() const override { return cache_ ? cache_->recalls() : 0; }
  void drop_cache() override { cache_.reset(); }

  [[nodiscard]] std::string strategy() const override {
    return (cache_ ? "memo" : "bitset") + spelling_of(modifiers());
  }

 private:
  /// One call of search_on().
  struct Run {
    Meter meter;
    const cover::Visitor& visit;
    std::uint64_t wanted;  ///< Solutions, before the limit is reached.
    std::uint64_t most_nodes;
    bool counts_endgames;
    std::uint64_t guesses = 0;
  };

  static constexpr std::uint64_t kEndgameNodes = 1U << 16U;
  static constexpr std::uint64_t kUsualEndgameNodes = kEndgameNodes / 16;  // So that few outgrow that.
  static constexpr float kTwoWordEndgameNodes = 60;    // With more, it pays to pack into one word on the way.
  static constexpr std::uint64_t kEndgameSaving = 40;  // Cycles a node.
  static constexpr std::size_t kFewestWorthLookingUp = 12;  // Live options.

  enum class Next : std::uint8_t { backtrack, change_frame, stop };

  void set_up() override {
    load_masks();
    forecasts_.reset(matrix().option_count());
    words_.reset();
    if (modifiers().branching == cover::Branching::words && matrix().is_plain())
      words_ = std::make_unique<WordSearch>(matrix());
    cycles_ += words_ ? words_->cycles() : 0;
    if (cache_) keys_.load(matrix(), *frames_.root(), quotas_);
    last_level_counts_ =
        !has_loose_bounds_ && (!brancher().learns() || modifiers().branching == cover::Branching::weighted);
  }

  void forget_search() override {
    keys_.clear();
    unpaid_ = {};
    if (cache_) cache_->abandon();
  }

  [[nodiscard]] bool is_counting_at_once() const override { return unpaid_.nodes != 0; }

  /// Searches until it must change frames, and returns true, or until the run is over.
  template <std::size_t kWords>
  [[gnu::noinline]] bool search_frame(Run& run) {
    Chooser<kWords> chooser = chooser_for<kWords>();
    const std::size_t first_fork = frame_->first_fork;
    for (Word* state = std::exchange(state_, nullptr);;) {
      if (state != nullptr) {
        if (const Next next = examine(chooser, state, run); next != Next::backtrack)
          return next != Next::stop;
      }
      while (fork_count_ != first_fork && forks_[fork_count_ - 1].untried == 0) close_fork(run);
      if (fork_count_ == first_fork) {
        if (frame_ == frames_.root()) return false;
        --frame_;
        return true;
      }
      if (!run.meter.spend()) return false;
      Fork& fork = forks_[fork_count_ - 1];
      if (brancher().learns() && fork.item != kAnyItem) brancher().on_guess(fork.item);
      state = enter_branch(chooser, fork);
    }
  }

  /// Makes the forced moves from this node, as far as a solution, a dead end or a fork.
  template <std::size_t kWords>
  QUADRILLE_INLINE Next examine(Chooser<kWords>& chooser, Word* state, Run& run) {
    for (;;) {
      cycles_ += frame_->node_cycles;
      const Pick pick = apply_rule(chooser, state, run.meter);
      if (pick.branches == 0) return Next::backtrack;
      if (pick.branches > 1) return branch(chooser, state, pick, run);
      if (is_solution(pick)) return accept_solution(run);
      if (!run.meter.spend()) {
        state_ = state;
        return Next::stop;
      }
      const Word own = state[pick.word] & frame_->column(pick.item)[pick.word * kBlock];
      take(chooser, state, (pick.word * 64) + std::countr_zero(own), state);
    }
  }

  template <std::size_t kWords>
  QUADRILLE_INLINE Next branch(const Chooser<kWords>& chooser, Word* state, Pick pick, Run& run) {
    const Word* const open = state + chooser.words();
    const std::size_t items = count_members(open, chooser.item_words());
    if (items == 1 && count_last_level(pick.branches, run)) return Next::backtrack;

    if (words_ && !run.visit && words_->is_worth_trying(items) && count_by_words(state))
      return pay_for_words(run);

    const std::size_t options = count_members(state, chooser.words());
    cover::Forecast& forecast = forecasts_.for_options(options);
    const bool remembered =
        cache_ && options >= kFewestWorthLookingUp && forecast.worth_looking_up(keys_.price());
    if (remembered) {
      if (const std::optional<Next> next = recall(state, forecast, run)) return *next;
    } else if (cache_) {
      forecast.note_no_look_up();
    }

    ++run.guesses;
    const std::uint64_t cycles_before = cycles();
    const bool packs = worth_packing(options, items, forecast);
    if (packs) {
      if (pick.item != kAnyItem) pick.item = Frames::packed_number(open, pick.item);
      pick.word = 0;
      state = frames_.pack(frame_++, state, options, items);
      frame_->first_fork = fork_count_;
    }
    if (!remembered && run.counts_endgames && options < kMostInKey &&
        count_endgame(state, pick.item, forecast, run)) {
      frame_ -= packs ? 1 : 0;
      return Next::backtrack;
    }
    Fork& fork = push_fork(state, pick);
    fork.remembered = remembered;
    fork.forecast = &forecast;
    fork.nodes_before = earlier_nodes_ + run.meter.spent();
    fork.cycles_before = cycles_before;
    return packs ? Next::change_frame : Next::backtrack;
  }

  QUADRILLE_INLINE void close_fork(const Run& run) {
    const Fork& fork = forks_[--fork_count_];
    if (fork.forecast == nullptr) return;
    fork.forecast->note_subtree(earlier_nodes_ + run.meter.spent() - fork.nodes_before,
                                cycles() - fork.cycles_before);
    if (fork.remembered) cache_->remember(keys_.pop(), visited_);
  }

  [[nodiscard]] QUADRILLE_INLINE bool worth_packing(std::size_t options, std::size_t items,
                                                    const cover::Forecast& forecast) const {
    const std::uint64_t now = frame_->node_cycles;
    const std::uint64_t then = node_cycles_for(options, items);
    if (8 * then > 7 * now) return false;
    const float rows = std::min(forecast.nodes, static_cast<float>(options));
    const float price =
        Frames::packing_cycles(*frame_, options, items) + (rows * Frames::row_cycles(*frame_));
    return forecast.nodes * static_cast<float>(now - then) > price &&
           frames_.has_room(frame_, options, items);
  }

  /// With one item left, each of its options completes a solution, so a count need not visit them.
  QUADRILLE_INLINE bool count_last_level(std::uint32_t options, Run& run) {
    if (!last_level_counts_ || run.visit || options >= run.wanted || !run.meter.spend_at_once(options))
      return false;
    ++run.guesses;
    visited_ += options;
    if (run.wanted != kUnlimited) run.wanted -= options;
    return true;
  }

  /// False if the frame is too wide, or the subtree is too large to be done without a pause.
  QUADRILLE_INLINE bool count_endgame(const Word* state, std::uint32_t item, cover::Forecast& forecast,
                                      Run& run) {
    if (frame_->words > 2 || frame_->item_words > 1 || forecast.nodes > kUsualEndgameNodes) return false;
    if (frame_->words == 2 && forecast.nodes > kTwoWordEndgameNodes) return false;
    // There are no more solutions than nodes, so it cannot reach the limit.
    const std::uint64_t most = std::min({kEndgameNodes, run.wanted - 1, run.most_nodes - run.meter.spent()});
    const std::optional<SubtreeCount> count = frame_->words == 1
                                                  ? one_word_.count(frames_, *frame_, state, item, most)
                                                  : two_words_.count(frames_, *frame_, state, item, most);
    const std::uint64_t nodes = count ? count->nodes : most;
    const std::uint64_t cycles = nodes * (frame_->node_cycles - kEndgameSaving);
    cycles_ += cycles;
    if (count || most == kEndgameNodes) forecast.note_subtree(count ? nodes : 2 * nodes, cycles);
    if (!count) return false;
    run.meter.spend_at_once(nodes);
    run.guesses += count->guesses;
    visited_ += count->solutions;
    if (run.wanted != kUnlimited) run.wanted -= count->solutions;
    return true;
  }

  [[gnu::noinline]] bool count_by_words(const Word* state) {
    const std::uint64_t before = words_->cycles();
    const std::optional<SubtreeCount> count = words_->count(*frame_, state, frames_.quirks());
    cycles_ += words_->cycles() - before;
    unpaid_ = count.value_or(SubtreeCount{});
    return count.has_value();
  }

  /// A subtree's solutions count once its nodes are paid for, which may take several runs.
  [[gnu::noinline]] Next pay_for_words(Run& run) {
    const std::uint64_t nodes = std::min(unpaid_.nodes, run.most_nodes - run.meter.spent());
    run.meter.spend_at_once(nodes);
    unpaid_.nodes -= nodes;
    if (unpaid_.nodes != 0 && !run.meter.spend()) return Next::stop;
    const SubtreeCount paid = std::exchange(unpaid_, {});
    visited_ += paid.solutions;
    return paid.solutions == 0 ? Next::backtrack : count_towards_limit(paid.solutions, run);
  }

  /// Nothing if the subproblem is new. Its key then stays on the stack.
  [[gnu::noinline]] std::optional<Next> recall(const Word* state, cover::Forecast& forecast, Run& run) {
    cycles_ += keys_.price();
    const std::optional<std::uint64_t> known =
        cache_->recall(keys_.push(frames_.root(), frame_, state, quotas_), visited_);
    forecast.note_look_up(known.has_value());
    if (!known) return std::nullopt;
    keys_.pop();
    return count_towards_limit(*known, run);
  }

  QUADRILLE_INLINE Next accept_solution(Run& run) {
    ++visited_;
    if (run.visit && !show_solution(run.visit)) run.wanted = 1;
    return count_towards_limit(1, run);
  }

  QUADRILLE_INLINE static Next count_towards_limit(std::uint64_t solutions, Run& run) {
    if (run.wanted != kUnlimited) run.wanted -= std::min(solutions, run.wanted);
    if (run.wanted != 0) return Next::backtrack;
    run.meter.reach_limit();
    return Next::stop;
  }

  [[gnu::noinline]] bool show_solution(const cover::Visitor& visit) {
    labels_.resize(depth_);
    for (std::size_t level = 0; level < depth_; ++level) labels_[level] = matrix().labels[path_[level]];
    return visit(labels_);
  }

  cover::Forecasts forecasts_;
  std::unique_ptr<cover::CacheUser> cache_;
  Keys keys_;
  Endgame<1> one_word_;
  Endgame<2> two_words_;
  std::unique_ptr<WordSearch> words_;
  SubtreeCount unpaid_;
  bool last_level_counts_ = false;  // No option is optional, and the rule learns nothing from that level.
  std::uint64_t visited_ = 0;       // Solutions, apart from those that were recalled.
  std::uint64_t earlier_nodes_ = 0;
  std::vector<cover::Label> labels_;
};

}  // namespace
}  // namespace masks
QUADRILLE_KERNEL_END

namespace quadrille::cover {

template <>
std::unique_ptr<Walker> make_bitset_kernel<QUADRILLE_SET::kSet>(const Modifiers& modifiers,
                                                                std::shared_ptr<CountCache> cache) {
  return std::make_unique<QUADRILLE_SET::masks::Search>(modifiers, std::move(cache));
}

}  // namespace quadrille::cover
