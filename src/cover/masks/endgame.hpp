// Counts a small subtree many nodes at a time. It is the same tree, in another order.
//
// In a frame of a word or two, a depth-first search mostly waits: each node needs the last one's result, and
// no processor can guess which are dead ends. Here a batch of unrelated nodes goes through code that has no
// such branch, so their work overlaps.
#pragma once

#include <optional>
#include <vector>

#include "cover/masks/chooser.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

struct SubtreeCount {
  std::uint64_t solutions = 0;
  std::uint64_t nodes = 0;
  std::uint64_t guesses = 0;
};

/// For the plain rule, where every item is to be used just once. The frame has one word of items.
template <std::size_t kWords>
class Endgame {
 public:
  /// What lies below a state that branches on `item`. Nothing if that is more than `most_nodes`.
  [[gnu::noinline]] std::optional<SubtreeCount> count(Frames& frames, Frame& frame, const Word* state,
                                                      std::uint32_t item, std::uint64_t most_nodes) {
    const Chooser<kWords> chooser(frames, frame, nullptr);
    SubtreeCount total;
    const Set live = set_at(state, 1);
    stack_[0] = {live, live & set_at(frame.column(item), kBlock), state[kWords]};
    for (std::size_t height = 1; height != 0;) {
      const std::size_t size = std::min(height, kBatch);
      total.nodes += size;
      if (total.nodes > most_nodes) return std::nullopt;
      if (stack_.size() < height + kBatch) stack_.resize(2 * (height + kBatch));
      Fork* top = stack_.data() + height - size;
      // The children wait here, since a store whose place hung on the last node could hold up every load.
      std::array<Fork, kBatch> children;
      std::array<std::uint32_t, kBatch> items;
      Word alive = 0;
      const Fork* const batch = top;
      for (std::size_t i = 0; i < size; ++i) {
        const Fork fork = batch[i];
        const Word* const row = frames.option_row(&frame, first_of(fork.untried));
        const Set untried = fork.untried & (fork.untried - 1);
        *top = {fork.live, untried, fork.open};
        top += untried != 0 ? 1 : 0;

        const Set rest = fork.live & ~set_at(row, 1);
        const Word open = fork.open & ~row[kWords];
        const std::array<Word, 2> words = {static_cast<Word>(rest), static_cast<Word>(rest >> 63U >> 1U)};
        children[i].live = rest;
        children[i].open = open;
        items[i] = chooser.smallest(words.data(), open);
      }
      for (std::size_t i = 0; i < size; ++i) {
        // With no item open no option is live, so any column will do.
        Fork& child = children[i];
        child.untried = child.live & set_at(frame.column(items[i]), kBlock);
        total.solutions += child.open == 0 ? 1 : 0;
        total.guesses += (child.untried & (child.untried - 1)) != 0 ? 1 : 0;
        alive |= Word{child.untried != 0} << i;
      }
      for (const unsigned i : Bits(alive)) *top++ = children[i];
      height = top - stack_.data();
    }
    return total;
  }

 private:
  static constexpr std::size_t kBatch = 32;

  using Set = std::conditional_t<kWords == 1, Word, __uint128_t>;

  struct Fork {
    Set live;
    Set untried;
    Word open;
  };

  QUADRILLE_INLINE static Set set_at(const Word* words, std::size_t step) {
    if constexpr (kWords == 1) {
      return words[0];
    } else {
      return (Set{words[step]} << 64U) | words[0];
    }
  }

  QUADRILLE_INLINE static unsigned first_of(Set set) {
    const unsigned low = std::countr_zero(static_cast<Word>(set));
    if constexpr (kWords == 1) {
      return low;
    } else {
      return low + (low / 64 * std::countr_zero(static_cast<Word>(set >> 64U)));
    }
  }

  std::vector<Fork> stack_ = std::vector<Fork>(1);
};

}  // namespace masks
QUADRILLE_KERNEL_END
