// A frame is the problem as it stood at some node, with its live options and open items numbered afresh.
//
// A *state* is a node within a frame: the set of live options, followed by the set of open items. An option's
// *row* has the same shape, and holds what choosing it takes away. So a move is one AND NOT, whatever the
// option's length or colours. An item's *column* is the set of its options.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/masks/lanes.hpp"
#include "support/large_buffer.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

/// Items are sized a block at a time.
inline constexpr std::size_t kBlock = 4 * kLanes;

/// A frame of up to this many words, and one word of items, has code of its own.
inline constexpr std::size_t kNarrowWords = 4;

constexpr std::size_t words_for(std::size_t bits) { return std::max<std::size_t>((bits + 63) / 64, 1); }
constexpr std::size_t round_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit * unit;
}

QUADRILLE_INLINE std::size_t count_members(const Word* set, std::size_t words) {
  std::size_t members = 0;
  for (std::size_t w = 0; w < words; ++w) members += std::popcount(set[w]);
  return members;
}

/// Uninitialised words that are allocated again only to grow.
class Words {
 public:
  Word* at_least(std::size_t count) {
    if (!buffer_ || count > capacity_) buffer_.emplace(capacity_ = count + (count / 4));
    return buffer_->data();
  }

 private:
  std::optional<LargeBuffer<Word>> buffer_;
  std::size_t capacity_ = 0;
};

/// The members that a frame kept of a set of its parent, and the translation between the two numberings.
class Selection {
 public:
  void reset(const Word* kept, std::size_t words, Quirks quirks) {
    if (pieces_.size() < words) pieces_.resize(words);
    wide_words_ = words;
    used_ = 0;
    std::uint32_t start = 0;
    for (std::uint32_t w = 0; w < words; ++w) {
      Piece& piece = pieces_[used_];
      piece.sieve.reset(kept[w], quirks);
      piece.word = w;
      piece.start = start;
      start += piece.sieve.count();
      used_ += kept[w] != 0 ? 1 : 0;
    }
  }

  /// Renumbers a set. Its words lie kStep apart, before and after. It may write zero to one word too many.
  template <std::size_t kStep>
  QUADRILLE_INLINE void narrow(const Word* wide, Word* packed) const {
    Word pending = 0;
    for (const Piece& piece : std::span(pieces_.data(), used_)) {
      const Word bits = piece.sieve.extract(wide[piece.word * kStep]);
      const unsigned shift = piece.start % 64;
      *packed = pending |= bits << shift;
      const bool full = shift + piece.sieve.count() >= 64;
      pending = full ? bits >> 1U >> (63 - shift) : pending;
      packed += full ? kStep : 0;
    }
    *packed = pending;
  }

  /// The reverse. It may read one word too many.
  QUADRILLE_INLINE void widen(const Word* packed, Word* wide) const {
    if (used_ != wide_words_) std::fill_n(wide, wide_words_, 0);
    for (const Piece& piece : std::span(pieces_.data(), used_)) {
      const Word* const from = packed + (piece.start / 64);
      const unsigned shift = piece.start % 64;
      wide[piece.word] = piece.sieve.deposit((from[0] >> shift) | (from[1] << 1U << (63 - shift)));
    }
  }

  struct Piece {
    Sieve sieve;
    std::uint32_t word;   ///< Of the wide set.
    std::uint32_t start;  ///< The new number of its first member.
  };
  [[nodiscard]] std::span<const Piece> pieces() const { return {pieces_.data(), used_}; }

 private:
  std::vector<Piece> pieces_;
  std::size_t used_ = 0;
  std::size_t wide_words_ = 0;
};

struct Frame {
  std::size_t option_count = 0;
  std::size_t item_count = 0;
  std::size_t words = 0;       ///< In a set of options.
  std::size_t item_words = 0;  ///< In a set of items.
  std::size_t stride = 0;      ///< In a state or a row, with padding to whole vectors.
  std::uint64_t node_cycles = 0;

  Word* columns = nullptr;     ///< By block, then word, then item, so that one vector serves several items.
  Word* states = nullptr;      ///< A stack.
  std::size_t first_fork = 0;  ///< The forks before this one belong to wider frames, or to the cursor.

  // Rows are made on first use, and kept in a direct-mapped cache. They are numbered quotas first, then
  // options. A tag is that number plus `first_tag`, which no earlier use of this frame has had.
  Word* rows = nullptr;
  std::vector<std::uint64_t> tags;
  std::uint64_t first_tag = 0;
  std::size_t slot_mask = 0;

  std::vector<std::uint32_t> options;         ///< The matrix's index of each.
  std::vector<std::uint32_t> parent_options;  ///< The parent frame's number of each.
  std::vector<std::uint32_t> items;           ///< The matrix's index of each.
  Selection kept_options;
  Selection kept_items;

  std::vector<std::uint32_t> item_of_quota;  ///< For the quotas that are open in this frame.
  std::vector<std::uint32_t> needy_quotas;   ///< Those of them that need two uses or more.
  std::vector<std::int32_t> extra_needs;     ///< For each item: the uses that it needs, less one.
  std::vector<std::int16_t> size_biases;     ///< The same, negated and clamped.

  Words memory;

  /// The first word of an item's column. The next is kBlock further on.
  [[nodiscard]] QUADRILLE_INLINE Word* column(std::size_t item) const {
    // Four vectors of counts are interleaved to make one of shorts. This order undoes that.
    return columns + (item / kBlock * kBlock * words) + (item % 4 * kLanes) + (item % kBlock / 4);
  }
};

/// What a node costs in a frame of this size.
constexpr std::uint64_t node_cycles_for(std::size_t options, std::size_t items) {
  const std::size_t words = words_for(options);
  const std::size_t blocks = (items + 15) / 16;
  if (words <= kNarrowWords && items <= 64) return 50 + (4 * words) + (blocks * (8 + (10 * words)));
  return 110 + (6 * words) + (blocks * (20 + (3 * words)));
}

}  // namespace masks
QUADRILLE_KERNEL_END
