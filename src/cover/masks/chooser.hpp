// Finds the item to branch on, and looks ahead. This is where a search on masks spends its time.
//
// An item's size is the population count of its column among the live options. In a wide frame that would be
// slow, so the words are ORed together and counted once. That is a lower bound, which is zero only if the
// size is, and mostly exact when it is small. Only the items that might be best are then counted in full.
#pragma once

#include "cover/bookmark.hpp"
#include "cover/brancher.hpp"
#include "cover/masks/frames.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

/// As a template's number of words: the frame says. Any other number, up to kNarrowWords, promises at most 64
/// items.
inline constexpr std::size_t kAnyWidth = 0;

/// A pseudo-item whose column is every option. It is the choice when no item needs anything.
using cover::kAnyItem;

/// Larger sizes are bounded by this at first.
inline constexpr std::int16_t kMostInKey = 126;

struct Pick {
  std::uint32_t item;      ///< In the frame's numbering.
  std::uint32_t branches;  ///< None at a dead end.
  std::uint32_t word;      ///< The first that has a live option of the item.
};

template <std::size_t kWords>
class Chooser {
 public:
  /// `keys` has room for the frame's items, in whole blocks.
  Chooser(Frames& frames, Frame& frame, std::int16_t* keys) : frames_(frames), frame_(frame), keys_(keys) {}

  [[nodiscard]] QUADRILLE_INLINE std::size_t words() const {
    return kWords != kAnyWidth ? kWords : frame_.words;
  }
  [[nodiscard]] QUADRILLE_INLINE std::size_t item_words() const {
    return kWords != kAnyWidth ? 1 : frame_.item_words;
  }
  [[nodiscard]] QUADRILLE_INLINE std::size_t stride() const {
    return kWords != kAnyWidth ? round_up(kWords + 1, 4) : frame_.stride;
  }

  [[nodiscard]] QUADRILLE_INLINE bool any_open(const Word* state) const {
    Word any = 0;
    for (std::size_t w = 0; w < item_words(); ++w) any |= state[words() + w];
    return any != 0;
  }

  /// An item's branches are its live options, less the uses that it needs after the next.
  [[nodiscard]] QUADRILLE_INLINE Pick measure(const Word* state, std::uint32_t item) const {
    const Word* const column = frame_.column(item);
    std::int32_t size = frame_.needy_quotas.empty() ? 0 : -frame_.extra_needs[item];
    std::uint32_t first = 0;
    for (std::size_t w = words(); w-- > 0;) {
      const Word own = state[w] & column[w * kBlock];
      size += std::popcount(own);
      first = own != 0 ? w : first;
    }
    return {item, static_cast<std::uint32_t>(std::max(size, 0)), first};
  }

  /// The first item of the fewest branches. Like the other rules, it needs an open item.
  QUADRILLE_INLINE Pick fewest(const Word* state) {
    const std::uint32_t likely = bound_sizes(state);
    return confirm(state, likely, [](std::uint32_t, std::uint32_t size) { return size; });
  }

  /// The item that fewest() picks, in a narrow frame with no quotas and fewer than kMostInKey live options.
  [[nodiscard]] QUADRILLE_INLINE std::uint32_t smallest(const Word* live, Word open) const {
    Shorts lowest = keys_of(bound_block(live, 0), 0, open);
    for (std::size_t first = kBlock; first < frame_.item_count; first += kBlock)
      lowest = lesser(lowest, keys_of(bound_block(live, first), first, open >> first));
    return least_of(lowest) % kItemsPerByte;
  }

  /// The first of the least score. It uses the bounds that fewest() has left.
  QUADRILLE_INLINE Pick cheapest(const Word* state, const cover::Brancher& rule) {
    const std::uint32_t* const items = frame_.items.data();
    const auto score = [&](std::uint32_t item, std::uint32_t size) { return rule.score(items[item], size); };
    return confirm(state, least(state, [&](std::uint32_t item) { return score(item, bound_of(item)); }),
                   score);
  }

  /// For the rules that do not read sizes.
  QUADRILLE_INLINE Pick blind(const Word* state, const cover::Brancher& rule) {
    if (rule.is_priced())
      return measure(state,
                     least(state, [&](std::uint32_t item) { return rule.blind_score(frame_.items[item]); }));
    std::size_t w = 0;
    while (state[words() + w] == 0) ++w;
    return measure(state, (w * 64) + std::countr_zero(state[words() + w]));
  }

  /// Drops each option that clashes with all the options of some small open item. True if there were any.
  /// `doomed` has room for a state.
  [[gnu::noinline]] bool look(Word* state, Word* doomed, std::uint64_t& cycles) {
    bool dropped = false;
    for (std::size_t group = 0; group < item_words(); ++group) {
      for (const unsigned member : Bits(state[words() + group])) {
        if (!find_doomed(state, frame_.column((group * 64) + member), doomed, cycles)) continue;
        for (std::size_t w = 0; w < words(); ++w) state[w] &= ~doomed[w];
        dropped = true;
      }
    }
    return dropped;
  }

 private:
  /// A key is a bound on an item's size above the low byte of its number, so one minimum finds both.
  static constexpr std::size_t kItemsPerByte = 256;
  static constexpr bool kCountsAll = kWords != kAnyWidth;
  static constexpr std::int16_t kClosed = (kMostInKey + 1) << 8;

  [[nodiscard]] QUADRILLE_INLINE std::uint32_t bound_of(std::uint32_t item) const { return keys_[item] >> 8; }

  /// The lower bounds of the block that starts at item `first`.
  [[nodiscard]] QUADRILLE_INLINE Shorts bound_block(const Word* live, std::size_t first) const {
    const Word* column = frame_.columns + (first * words());
    const Quirks quirks = frames_.quirks();
    std::array<Lanes, 4> folded{};
    for (std::size_t w = 0; w < words(); ++w, column += kBlock) {
      QUADRILLE_UNROLL
      for (std::size_t i = 0; i < 4; ++i) {
        const Lanes own = load_vector<Lanes>(column + (i * kLanes)) & live[w];
        folded[i] = kCountsAll ? folded[i] + begin_count(own, quirks) : folded[i] | own;
      }
    }
    Lanes counts{};
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 4; ++i)
      counts |= finish_count(kCountsAll ? folded[i] : begin_count(folded[i], quirks), quirks) << (16 * i);
    return Shorts(counts);
  }

  /// `open` has a bit for each item of the block that starts at item `first`.
  QUADRILLE_INLINE static Shorts keys_of(Shorts bounds, std::size_t first, Word open) {
    static constexpr std::array<std::int16_t, 16> kPlaces = {0, 1, 2,  3,  4,  5,  6,  7,
                                                             8, 9, 10, 11, 12, 13, 14, 15};
    static constexpr std::array<std::uint16_t, 16> kFlags = {1,   2,   4,    8,    16,   32,   64,    128,
                                                             256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const Shorts closed = (load_vector<Shorts>(kFlags.data()) & static_cast<std::int16_t>(open)) == 0;
    const Shorts numbers =
        load_vector<Shorts>(kPlaces.data()) + static_cast<std::int16_t>(first % kItemsPerByte);
    return (bounds << 8) | (numbers | (closed & kClosed));
  }

  /// Fills in the keys, and returns the first open item of the least bound.
  QUADRILLE_INLINE std::uint32_t bound_sizes(const Word* state) {
    const bool biased = !frame_.needy_quotas.empty();
    const std::size_t items = frame_.item_count;
    std::uint64_t best = ~std::uint64_t{0};
    for (std::size_t base = 0; base < items; base += kItemsPerByte) {
      Shorts lowest = Shorts{} + kClosed;
      const std::size_t end = kWords != kAnyWidth ? items : std::min(base + kItemsPerByte, items);
      for (std::size_t first = base; first < end; first += kBlock) {
        const Word open = (state[words() + (first / 64)] >> (first % 64)) & low_bits(kBlock);
        if (words() > 8 && open == 0) continue;
        Shorts bounds = bound_block(state, first);
        if (biased) bounds = greater(bounds + load_vector<Shorts>(&frame_.size_biases[first]), Shorts{});
        if (kWords > 1) bounds = lesser(bounds, Shorts{} + kMostInKey);
        const Shorts keys = keys_of(bounds, first, open);
        store_vector(keys, keys_ + first);
        lowest = lesser(lowest, keys);
      }
      const unsigned key = least_of(lowest);
      if (kWords != kAnyWidth) return key & 0xFFU;
      best = std::min(best, (std::uint64_t{key >> 8U} << 32U) | (base + (key & 0xFFU)));
      if (key < 256 && !biased) break;
    }
    return static_cast<std::uint32_t>(best);
  }

  /// The first open item of the least score, with no branch to mispredict.
  template <class Score>
  QUADRILLE_INLINE std::uint32_t least(const Word* state, const Score& score_of) const {
    std::uint64_t best = ~std::uint64_t{0};
    for (std::size_t w = 0; w < item_words(); ++w) {
      for (const unsigned member : Bits(state[words() + w])) {
        const std::uint32_t item = (w * 64) + member;
        best = std::min(best, (std::uint64_t{std::bit_cast<std::uint32_t>(score_of(item))} << 32U) | item);
      }
    }
    return static_cast<std::uint32_t>(best);
  }

  /// Given the best item by its bound, returns the best by its size.
  template <class Score>
  QUADRILLE_INLINE Pick confirm(const Word* state, std::uint32_t likely, const Score& score_of) const {
    const std::uint32_t bound = bound_of(likely);
    if (bound == 0 && (kCountsAll || frame_.needy_quotas.empty())) return {likely, 0, 0};
    Pick best = measure(state, likely);
    if (kCountsAll && bound < kMostInKey) [[likely]]
      return {likely, bound, best.word};
    if (best.branches == bound) [[likely]]
      return best;
    auto lowest = std::pair(score_of(likely, best.branches), likely);
    for (std::size_t w = 0; w < item_words(); ++w) {
      for (const unsigned member : Bits(state[words() + w])) {
        const std::uint32_t item = (w * 64) + member;
        if (score_of(item, bound_of(item)) > lowest.first || item == likely) continue;
        const Pick pick = measure(state, item);
        if (const auto score = std::pair(score_of(item, pick.branches), item); score < lowest) {
          lowest = score;
          best = pick;
        }
      }
    }
    return best;
  }

  QUADRILLE_INLINE bool find_doomed(const Word* live, const Word* column, Word* doomed,
                                    std::uint64_t& cycles) {
    std::uint32_t size = 0;
    for (std::size_t w = 0; w < words(); ++w) {
      size += std::popcount(live[w] & column[w * kBlock]);
      doomed[w] = live[w] & ~column[w * kBlock];
    }
    cycles += 10 + (2 * words());
    if (size > cover::kMostOptionsLookedAt) return false;
    Word any = 0;
    for (std::size_t own = 0; own < words(); ++own) {
      for (const unsigned member : Bits(live[own] & column[own * kBlock])) {
        const Word* const clashes = frames_.option_row(&frame_, (own * 64) + member);
        any = 0;
        for (std::size_t w = 0; w < words(); ++w) any |= doomed[w] &= clashes[w];
        cycles += 25 + words();
        if (any == 0) return false;
      }
    }
    return size != 0 || count_members(doomed, words()) != 0;
  }

  Frames& frames_;
  Frame& frame_;
  std::int16_t* keys_;
};

}  // namespace masks
QUADRILLE_KERNEL_END
