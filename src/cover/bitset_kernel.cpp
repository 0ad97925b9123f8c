// Algorithm X on bit sets. It searches exactly the tree of dancing links.
//
// The live options are a bit set, and so is each item's column. An item's size is a population count, and
// choosing an option clears the columns of its items. Nothing is undone: a branch point keeps its own sets.
// Whenever the live options would fit in half the words, the columns are packed into a narrower frame, so
// the deep levels, which are most of the tree, work on a word or two.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "cover/bitset.hpp"
#include "support/bits.hpp"
#include "support/meter.hpp"
#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using cover::Item;
using cover::Matrix;
using Word = std::uint64_t;

/// As a number of words: known only at run time.
constexpr std::size_t kAny = 0;
/// Up to 128 items, the set of open items is two words that stay in registers.
constexpr std::size_t kFewItemWords = 2;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

void fill_low_bits(Word* set, std::size_t words, std::size_t count) {
  for (std::size_t w = 0; w < words; ++w) set[w] = count > w * 64 ? low_bits(count - (w * 64)) : 0;
}

/// The matrix, restricted to the options that were live at some node.
struct Frame {
  std::size_t words = 0;
  std::size_t option_count = 0;
  std::vector<Word> columns;           // `words` for each item. Only those of open items are filled in.
  std::vector<std::uint32_t> options;  // The matrix's index for each bit.
  std::vector<Word> scratch;           // The current node's sets, when they are too wide for registers.
  std::vector<Word> stack;  // For each branch point: untried options, live options, open items, depth.

  void resize(std::size_t new_option_count, std::size_t item_count) {
    option_count = new_option_count;
    words = std::max<std::size_t>(words_for(option_count), 1);
    if (words == 3) words = 4;
    if (columns.size() < item_count * words) columns.resize(item_count * words);
    if (options.size() < option_count) options.resize(option_count);
  }
};

template <std::size_t kItemWords>
class Search {
 public:
  Search(const Matrix& matrix, const Job& job, const cover::Visitor& visit, std::vector<Frame>& frames)
      : matrix_(matrix), limit_(job.limit), visit_(visit), frames_(frames), meter_(job) {}

  Tally run() {
    Frame& root = frames_.front();
    root.resize(matrix_.option_count(), matrix_.item_count);
    std::fill(root.columns.begin(), root.columns.end(), 0);
    std::iota(root.options.begin(), root.options.end(), 0);
    if (kItemWords != kAny) item_sets_.resize(matrix_.option_count());
    for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
      for (const Item item : matrix_.option(option)) {
        root.columns[(item * root.words) + (option / 64)] |= bit(option % 64);
        if (kItemWords != kAny) item_sets_[option][item / 64] |= bit(item % 64);
      }
    }
    std::vector<Word> open(item_words());
    fill_low_bits(open.data(), item_words(), matrix_.item_count);
    fill_low_bits(primary_.data(), item_words(), matrix_.primary_count());
    for (Item item = 0; item < matrix_.primary_count(); ++item) {
      if (matrix_.bounds[item] == cover::kCovered) open[item / 64] &= ~bit(item % 64);
    }
    if (any_primary(open.data())) {
      search_frame(&root, open.data(), 0);
    } else {
      accept_solution(0);
    }
    return {solutions_, meter_.ending(), meter_.spent(), guesses_};
  }

 private:
  [[nodiscard]] std::size_t item_words() const {
    return kItemWords != kAny ? kItemWords : words_for(matrix_.item_count);
  }

  bool any_primary(const Word* open) const {
    Word any = 0;
    for (std::size_t w = 0; w < item_words(); ++w) any |= open[w] & primary_[w];
    return any != 0;
  }

  /// Searches all of a frame's options. Like the functions below, it returns false to stop the search.
  bool search_frame(Frame* frame, const Word* open, std::size_t depth) {
    switch (frame->words) {
      case 1: return search_words<1>(frame, open, depth);
      case 2: return search_words<2>(frame, open, depth);
      case 4: return search_words<4>(frame, open, depth);
      default: return search_words<kAny>(frame, open, depth);
    }
  }

  template <std::size_t kWords>
  bool search_words(Frame* frame, const Word* open_at_start, std::size_t depth) {
    const std::size_t words = kWords != kAny ? kWords : frame->words;
    const std::size_t stride = (2 * words) + item_words() + 1;
    const Word* const columns = frame->columns.data();
    std::array<Word, kWords> fixed_live{};
    std::array<Word, kItemWords> fixed_open{};
    if (kWords == kAny || kItemWords == kAny) frame->scratch.resize(words + item_words());
    Word* const live = kWords != kAny ? fixed_live.data() : frame->scratch.data();
    Word* const open = kItemWords != kAny ? fixed_open.data() : frame->scratch.data() + words;
    fill_low_bits(live, words, frame->option_count);
    copy(open_at_start, item_words(), open);

    for (std::size_t top = 0;;) {
      if (!any_primary(open)) {
        if (!accept_solution(depth)) return false;
      } else if (const auto [item, size] = smallest_item(columns, words, live, open); size != 0) {
        if (frame->stack.size() < top + stride) frame->stack.resize(2 * (top + stride));
        Word* const saved = &frame->stack[top];
        copy(live, words, saved + words);
        copy(open, item_words(), saved + (2 * words));
        if (kWords != 1 && worth_packing(words, live, open, size)) {
          pack(frame[0], saved + words, saved + (2 * words), frame[1]);
          if (!search_frame(frame + 1, saved + (2 * words), depth)) return false;
        } else {
          intersect(live, columns + (item * words), words, saved);
          saved[stride - 1] = depth;
          top += stride;
          guesses_ += size > 1 ? 1 : 0;
        }
      }

      if (top == 0) return true;
      if (!meter_.spend()) return false;
      Word* const saved = &frame->stack[top - stride];
      const auto [position, was_last] = take_first(saved, words);
      top -= was_last ? stride : 0;
      copy(saved + words, words, live);
      copy(saved + (2 * words), item_words(), open);
      depth = saved[stride - 1];
      const std::uint32_t option = frame->options[position];
      path_[depth++] = option;
      choose_option(option, columns, words, live, open);
    }
  }

  [[gnu::always_inline]] static void copy(const Word* from, std::size_t words, Word* to) {
    for (std::size_t w = 0; w < words; ++w) to[w] = from[w];
  }

  [[gnu::always_inline]] static void intersect(const Word* a, const Word* b, std::size_t words, Word* both) {
    for (std::size_t w = 0; w < words; ++w) both[w] = a[w] & b[w];
  }

  /// The first open primary item with the fewest live options, and their number.
  [[gnu::always_inline]] std::pair<Item, std::size_t> smallest_item(const Word* columns, std::size_t words,
                                                                    const Word* live,
                                                                    const Word* open) const {
    Word best = ~Word{0};  // The size above the item, so that one comparison orders both.
    for (std::size_t group = 0; group < item_words(); ++group) {
      for (const unsigned member : Bits(open[group] & primary_[group])) {
        const std::size_t item = (group * 64) + member;
        Word size = 0;
        for (std::size_t w = 0; w < words; ++w) size += std::popcount(live[w] & columns[(item * words) + w]);
        if (size == 0) return {item, 0};
        best = std::min(best, size << 32U | item);
      }
    }
    return {static_cast<Item>(best), best >> 32U};
  }

  /// Removes a set's first member. Returns it, and whether the set is now empty.
  [[gnu::always_inline]] static std::pair<std::size_t, bool> take_first(Word* set, std::size_t words) {
    std::size_t first = 0;
    while (first + 1 < words && set[first] == 0) ++first;
    const std::size_t position = (first * 64) + std::countr_zero(set[first]);
    set[first] &= set[first] - 1;
    Word rest = 0;
    for (std::size_t w = 0; w < words; ++w) rest |= set[w];
    return {position, rest == 0};
  }

  [[gnu::always_inline]] void choose_option(std::uint32_t option, const Word* columns, std::size_t words,
                                            Word* live, Word* open) const {
    if constexpr (kItemWords != kAny) {
      for (std::size_t w = 0; w < kItemWords; ++w) open[w] &= ~item_sets_[option][w];
      if (!any_primary(open)) return;
    }
    for (const Item item : matrix_.option(option)) {
      if constexpr (kItemWords == kAny) open[item / 64] &= ~bit(item % 64);
      for (std::size_t w = 0; w < words; ++w) live[w] &= ~columns[(item * words) + w];
    }
  }

  [[gnu::always_inline]] static std::size_t count(const Word* set, std::size_t words) {
    std::size_t members = 0;
    for (std::size_t w = 0; w < words; ++w) members += std::popcount(set[w]);
    return members;
  }

  /// Packing pays only if a fair subtree lies below: many items are open, or the smallest is large.
  [[gnu::always_inline]] bool worth_packing(std::size_t words, const Word* live, const Word* open,
                                            std::size_t smallest_size) const {
    if (smallest_size < 2 || 2 * words_for(count(live, words)) > words) return false;
    return smallest_size >= 8 || count(open, item_words()) >= 12;
  }

  void pack(const Frame& wide, const Word* live, const Word* open, Frame& narrow) const {
    narrow.resize(count(live, wide.words), matrix_.item_count);
    std::uint32_t* option = narrow.options.data();
    for (std::size_t w = 0; w < wide.words; ++w) {
      for (const unsigned member : Bits(live[w])) *option++ = wide.options[(w * 64) + member];
    }
    for (std::size_t group = 0; group < item_words(); ++group) {
      for (const unsigned member : Bits(open[group])) {
        const std::size_t item = (group * 64) + member;
        pack_column(&wide.columns[item * wide.words], live, wide.words, &narrow.columns[item * narrow.words]);
      }
    }
  }

  /// Bits beyond the last live option are left as they were, and are never live.
  static void pack_column(const Word* column, const Word* live, std::size_t words, Word* packed) {
    Word pending = 0;
    unsigned filled = 0;
    for (std::size_t w = 0; w < words; ++w) {
      const Word bits = extract_bits(column[w], live[w]);
      const unsigned total = filled + std::popcount(live[w]);
      pending |= bits << filled;
      if (total >= 64) {
        *packed++ = pending;
        pending = filled == 0 ? 0 : bits >> (64 - filled);
      }
      filled = total % 64;
    }
    if (filled != 0) *packed = pending;
  }

  bool accept_solution(std::size_t depth) {
    ++solutions_;
    if ((!visit_ || show_solution(depth)) && solutions_ < limit_) return true;
    meter_.reach_limit();
    return false;
  }

  [[gnu::noinline]] bool show_solution(std::size_t depth) {
    labels_.resize(depth);
    for (std::size_t level = 0; level < depth; ++level) labels_[level] = matrix_.labels[path_[level]];
    return visit_(labels_);
  }

  const Matrix& matrix_;
  std::uint64_t limit_;
  const cover::Visitor& visit_;
  std::vector<Frame>& frames_;
  Meter meter_;
  std::uint64_t solutions_ = 0;
  std::uint64_t guesses_ = 0;
  std::vector<Word> primary_ = std::vector<Word>(item_words());
  std::vector<std::array<Word, kFewItemWords>> item_sets_;  // Each option's items, if there are few items.
  std::vector<std::uint32_t> path_ = std::vector<std::uint32_t>(matrix_.primary_count());
  std::vector<cover::Label> labels_;
};

class Bitset final : public cover::Solver {
 public:
  Tally search(const Matrix& matrix, const Job& job, const cover::Visitor& visit) override {
    if (!cover::bitset_can_do(matrix)) {
      throw Unsupported(matrix.is_plain() ? "the problem is too large for engine 'bitset'; 'dlx' can do it"
                                          : "engine 'bitset' takes no colours or multiplicities; 'dlx' does");
    }
    return words_for(matrix.item_count) <= kFewItemWords
               ? Search<kFewItemWords>(matrix, job, visit, frames_).run()
               : Search<kAny>(matrix, job, visit, frames_).run();
  }

 private:
  // Each frame is narrower than the last by half, or nearly, so this many are never all used.
  std::vector<Frame> frames_ = std::vector<Frame>(32);
};

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::cover {

template <>
std::unique_ptr<Solver> make_bitset_kernel<QUADRILLE_SET::kSet>() {
  return std::make_unique<QUADRILLE_SET::Bitset>();
}

}  // namespace quadrille::cover
