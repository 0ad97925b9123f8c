// The number of branches that each item offers, kept so that the smallest is quick to find.
//
// The sizes are an array of their own, where a covered item has a large constant added. Finding the
// smallest is then a vector minimum instead of a walk along a list of uncovered items.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// Plain x86-64 has no vector minimum of 32-bit numbers, and one chain of its stand-ins is slow. So this
/// keeps many.
inline std::int32_t least_of(const std::int32_t* values, std::size_t count) {
  constexpr std::size_t kChains = 32;
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::array<std::int32_t, kChains> chains;
  chains.fill(least);
  for (; count >= kChains; count -= kChains, values += kChains) {
    for (std::size_t i = 0; i < kChains; ++i) chains[i] = values[i] < chains[i] ? values[i] : chains[i];
  }
  for (const std::int32_t value : chains) least = value < least ? value : least;
  for (std::size_t i = 0; i < count; ++i) least = values[i] < least ? values[i] : least;
  return least;
}

/// With `kInBlocks`, it remembers the minimum of each block of items and rescans only those that changed.
template <class Size, bool kInBlocks>
class ItemSizes {
 public:
  static constexpr Size kCoveredOffset = (std::numeric_limits<Size>::max() / 2) + 1;

  void reset(std::uint32_t primary_count, std::uint32_t item_count) {
    primary_count_ = primary_count;
    sizes_.assign(item_count, 0);
    if constexpr (kInBlocks) {
      block_minima_.assign((primary_count + kBlock - 1) / kBlock, 0);
      stale_.assign((item_count / kBlock) + 1, 1);
    }
  }

  int operator[](Item item) const { return sizes_[item]; }

  /// A handle for changing sizes. Holding the pointers by value keeps them in registers across byte stores.
  struct Editor {
    Size* sizes;
    std::uint8_t* stale;

    void add(std::size_t item, int change) const {
      sizes[item] = static_cast<Size>(sizes[item] + change);
      if constexpr (kInBlocks) stale[item / kBlock] = 1;
    }
    void decrement(std::size_t item) const { add(item, -1); }
    void cover(std::size_t item) const { add(item, kCoveredOffset); }
  };
  Editor editor() { return {sizes_.data(), stale_.data()}; }

  /// The first primary item of the least size. There must be a primary item.
  Item smallest() {
    if constexpr (kInBlocks) {
      refresh_blocks();
      const auto block =
          std::ranges::find(block_minima_, least_of(block_minima_.data(), block_minima_.size()));
      return std::find(sizes_.begin() + ((block - block_minima_.begin()) * kBlock), sizes_.end(), *block) -
             sizes_.begin();
    } else {
      return position_of_minimum(sizes_.data(), primary_count_);
    }
  }

 private:
  static constexpr std::uint32_t kBlock = 256;

  static std::uint32_t position_of_minimum(const Size* sizes, std::size_t count) {
    Size least = std::numeric_limits<Size>::max();
    for (std::size_t i = 0; i < count; ++i) least = sizes[i] < least ? sizes[i] : least;
    // A second vector minimum, since a loop that stopped at the item would be mispredicted every time.
    const auto end = static_cast<Size>(count);
    Size first = end;
    for (Size i = 0; i < end; ++i) {
      const Size position = sizes[i] == least ? i : end;
      first = position < first ? position : first;
    }
    return first;
  }

  [[nodiscard]] std::uint32_t block_length(Item first) const {
    return std::min(kBlock, primary_count_ - first);
  }

  void refresh_blocks() {
    const std::uint8_t* const end = stale_.data() + block_minima_.size();
    for (std::uint8_t* flag = stale_.data(); flag < end; *flag++ = 0) {
      flag = static_cast<std::uint8_t*>(std::memchr(flag, 1, end - flag));
      if (flag == nullptr) return;
      const Item first = (flag - stale_.data()) * kBlock;
      block_minima_[first / kBlock] = least_of(&sizes_[first], block_length(first));
    }
  }

  std::uint32_t primary_count_ = 0;
  std::vector<Size> sizes_;
  std::vector<Size> block_minima_;
  std::vector<std::uint8_t> stale_;
};

}  // namespace quadrille::cover
