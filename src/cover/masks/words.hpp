// `+words`: counts the last levels of a tight packing, where an option and a state are each one word.
//
// It branches on the first open item of a fixed order. That makes many more nodes than the smallest item
// would, but a node costs a few cycles: the state of a few neighbours leads to a list of the options that may
// fit (as in Busche's polycube), one vector test tries eight of them, and states go through in batches, by
// code that has no branch to mispredict.
#pragma once

#include <optional>
#include <vector>

#include "cover/masks/endgame.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

/// For a matrix without colours or multiplicities. A state is the set of items that are still free.
class WordSearch {
 public:
  /// One bit is never free, so that a word of ones, which fills up the lists, fits no state.
  static constexpr std::size_t kMostItems = 63;

  explicit WordSearch(const cover::Matrix& matrix) : matrix_(&matrix), bit_of_(matrix.item_count) {}

  [[nodiscard]] std::uint64_t cycles() const { return cycles_; }
  [[nodiscard]] bool is_worth_trying(std::size_t items) const {
    return items <= kMostItems && cycles_ >= next_try_[items];
  }

  /// Nothing if the items are too many, or the subtree is too large to be done without a pause. States with
  /// as many open items are then left alone for a while, so that such failures cost a small share of the
  /// work.
  [[gnu::noinline]] std::optional<SubtreeCount> count(const Frame& frame, const Word* state, Quirks quirks) {
    const std::uint64_t most_nodes =
        std::clamp<std::uint64_t>(cycles_ / kNodeCycles / 8, 1U << 15U, 1U << 22U);
    const std::uint64_t before = cycles_;
    std::optional<SubtreeCount> total;
    const auto cycles_to_count = [&](bool reorders) {
      const std::uint64_t start = cycles_;
      if (reorders) reorder();
      deal_options(quirks);
      if (const std::optional<SubtreeCount> own = search(most_nodes)) total = own;
      return static_cast<std::int64_t>(cycles_ - start);
    };
    const bool fits = read_options(frame, state);
    if (fits && trials_ == kTrials) {
      cycles_to_count(saved_by_reordering_ > 0);
    } else if (fits) {  // A file's own order may be better than ours, or a hundred times worse.
      const std::int64_t as_given = cycles_to_count(false);
      const std::int64_t saved = as_given - cycles_to_count(true);
      saved_by_reordering_ += total ? saved : 0;
      trials_ += total ? 1 : 0;
    }
    if (!total) next_try_[std::popcount(primary_)] = cycles_ + (8 * (cycles_ - before));
    return total;
  }

 private:
  static constexpr std::uint64_t kNodeCycles = 18;  // About 12 with AVX-512, and 25 with AVX2.
  static constexpr std::uint64_t kOptionCycles = 80;
  static constexpr unsigned kTrials = 8;
  static constexpr std::size_t kBatch = 256;
  static constexpr std::size_t kEight = 8;
  static constexpr unsigned kMostNeighbours = 8;

  /// A range of `lists_`, in eights. Until it is first needed, `end` is 0.
  struct List {
    std::uint32_t next;
    std::uint32_t end;
  };

  /// The options whose first item this is, and a list for each state of its neighbours.
  struct Lead {
    Sieve neighbours;
    std::uint32_t first_list;
    std::vector<Word> options;
  };

  /// Primary items take the low bits, in the order of the matrix.
  bool read_options(const Frame& frame, const Word* state) {
    items_.clear();
    for (std::size_t w = 0; w < frame.item_words; ++w) {
      for (const unsigned member : Bits(state[frame.words + w]))
        items_.push_back(frame.items[(64 * w) + member]);
    }
    for (unsigned index = 0; index < items_.size(); ++index) bit_of_[items_[index]] = bit(index);
    primary_ = bit(items_.size()) - 1;
    options_.clear();
    for (std::size_t w = 0; w < frame.words && items_.size() <= kMostItems; ++w) {
      for (const unsigned member : Bits(state[w])) {
        options_.push_back(word_of(frame.options[(64 * w) + member]));
        cycles_ += kOptionCycles;
      }
    }
    for (const cover::Item item : items_) bit_of_[item] = 0;
    return items_.size() <= kMostItems;
  }

  /// Secondary items get their bits as they are met.
  QUADRILLE_INLINE Word word_of(std::uint32_t option) {
    Word word = 0;
    for (const cover::Item item : matrix_->option(option)) {
      if (bit_of_[item] == 0) {
        bit_of_[item] = bit(std::min(items_.size(), kMostItems));
        items_.push_back(item);
      }
      word |= bit_of_[item];
    }
    return word;
  }

  /// Numbers the primary items afresh. Next comes the one that earlier items have left with the fewest
  /// options, both in number and as a share of its own.
  void reorder() {
    std::array<float, 64> all{};
    for (const Word option : options_) {
      for (const unsigned item : Bits(option)) ++all[item];
    }
    std::array<float, 64> left = all;
    std::array<Word, 64> new_bits;
    for (unsigned item = 0; item < 64; ++item) new_bits[item] = bit(item);
    auto untaken = options_.begin();
    for (Word open = primary_, next_bit = 1; open != 0; next_bit *= 2) {
      const auto score = [&](unsigned item) { return left[item] * left[item] / all[item]; };
      unsigned best = std::countr_zero(open);
      for (const unsigned item : Bits(open)) best = score(item) < score(best) ? item : best;
      open ^= bit(best);
      new_bits[best] = next_bit;
      const auto taken = std::exchange(untaken, std::partition(untaken, options_.end(), [&](Word option) {
                                         return has_bit(option, best);
                                       }));
      for (const Word option : std::span(taken, untaken)) {
        for (const unsigned item : Bits(option)) --left[item];
      }
    }
    for (Word& option : options_) {
      for (const unsigned item : Bits(std::exchange(option, 0))) option |= new_bits[item];
    }
    cycles_ += 2 * kOptionCycles * options_.size();
  }

  /// An item's neighbours are the other items that its options use most.
  void deal_options(Quirks quirks) {
    for (Lead& lead : leads_) lead.options.clear();
    for (const Word option : options_) leads_[std::countr_zero(option)].options.push_back(option);
    std::uint32_t lists = 0;
    for (Lead& lead : leads_) {
      Word neighbours = 0;
      if (lead.options.size() > kEight) {
        std::array<std::uint32_t, 64> uses{};
        for (const Word option : lead.options) {
          for (const unsigned item : Bits(option & (option - 1))) uses[item] += 64;
        }
        for (unsigned item = 0; item < 64; ++item) uses[item] += item;
        const unsigned wanted = std::min<unsigned>(std::bit_width(lead.options.size()), kMostNeighbours);
        for (unsigned found = 0; found < wanted; ++found) {
          std::uint32_t most = 0;  // A vector maximum, which has no branch to mispredict.
          for (const std::uint32_t key : uses) most = std::max(most, key);
          neighbours |= bit(most % 64);
          uses[most % 64] = 0;
        }
      }
      lead.neighbours.reset(neighbours, quirks);
      lead.first_list = lists;
      lists += 1U << lead.neighbours.count();
      lead.options.resize(round_up(lead.options.size(), kEight), ~Word{0});
    }
    table_.assign(lists, {});
    eights_ = 1;
  }

  [[gnu::noinline]] List make_list(const Lead& lead, Word state) {
    const Word free = state | ~lead.neighbours.deposit(~Word{0});
    if (const std::size_t room = (kEight * (eights_ + 1)) + lead.options.size(); lists_.size() < room)
      lists_.resize(2 * room);
    Word* const first = &lists_[kEight * eights_];
    Word* end = first;
    for (std::size_t at = 0; at < lead.options.size(); at += kEight)
      end += store_fitting(&lead.options[at], free & ~bit(kMostItems), 0, end);
    std::fill_n(end, kEight, ~Word{0});
    const std::uint32_t begin = eights_;
    eights_ += round_up(end - first, kEight) / kEight;
    cycles_ += 40 + lead.options.size();
    return {begin, eights_};
  }

  std::optional<SubtreeCount> search(std::uint64_t most_nodes) {
    SubtreeCount total;
    std::array<Word, kBatch + 1> states;
    std::array<List, kBatch + 1> lists;
    const Word primary = primary_;
    stack_[0] = bit(items_.size()) - 1;
    for (std::size_t height = 1; height != 0 && total.nodes <= most_nodes;) {
      const std::size_t size = std::min(height, kBatch);
      height -= size;
      std::size_t busy = 0;
      for (const Word state : std::span(&stack_[height], size)) {
        const List list = list_for(state, primary);
        total.solutions += (state & primary) == 0 ? 1 : 0;
        states[busy] = state;
        lists[busy] = list;
        busy += list.next != list.end ? 1 : 0;
      }
      // Each state tries eight options, and stays for another round if it has more.
      while (busy != 0 && total.nodes <= most_nodes) {
        if (stack_.size() < height + (kEight * kBatch)) stack_.resize(2 * (height + (kEight * kBatch)));
        Word* top = &stack_[height];
        const Word* const options = lists_.data();
        const std::size_t round = std::exchange(busy, 0);
        for (std::size_t index = 0; index < round; ++index) {
          const Word state = states[index];
          const List list = lists[index];
          top += store_fitting(options + (kEight * list.next), state, state, top);
          states[busy] = state;
          lists[busy] = {list.next + 1, list.end};
          busy += list.next + 1 != list.end ? 1 : 0;
        }
        total.nodes += top - &stack_[height];
        height = top - stack_.data();
      }
    }
    cycles_ += kNodeCycles * total.nodes;
    return total.nodes <= most_nodes ? std::optional(total) : std::nullopt;
  }

  QUADRILLE_INLINE List list_for(Word state, Word primary) {
    // With no primary item open, this is the last lead, which has no options.
    const Lead& lead = leads_[std::countr_zero((state & primary) | bit(kMostItems))];
    List& list = table_[lead.first_list + lead.neighbours.extract(state)];
    if (list.end == 0) [[unlikely]]
      list = make_list(lead, state);
    return list;
  }

  const cover::Matrix* matrix_;
  std::uint64_t cycles_ = 0;
  unsigned trials_ = 0;
  std::int64_t saved_by_reordering_ = 0;
  std::array<std::uint64_t, kMostItems + 1> next_try_{};  // In cycles, by the number of open items.

  std::vector<cover::Item> items_;  // By bit.
  std::vector<Word> bit_of_;        // Zero between calls.
  Word primary_ = 0;
  std::vector<Word> options_;
  std::array<Lead, kMostItems + 1> leads_;
  std::vector<List> table_;
  std::vector<Word> lists_;
  std::uint32_t eights_ = 1;
  std::vector<Word> stack_ = std::vector<Word>(1);
};

}  // namespace masks
QUADRILLE_KERNEL_END
