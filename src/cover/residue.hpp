// What is left of an exact-cover problem once some options have been chosen and others banned.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// An option's place in the whole problem's matrix.
using OptionIndex = std::uint32_t;

/// The whole problem, with the options of each item. The matrix must outlive it.
class Columns {
 public:
  struct Entry {
    OptionIndex option;
    Colour colour;
  };

  explicit Columns(const Matrix& whole);

  [[nodiscard]] std::span<const Entry> of(Item item) const {
    return {entries_.data() + starts_[item], entries_.data() + starts_[item + 1]};
  }

  const Matrix& matrix;

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

/// A residue in little memory.
struct PackedResidue {
  std::vector<bool> live;
  std::vector<OptionIndex> chosen;
};

class Residue {
 public:
  /// The whole problem.
  explicit Residue(const Columns& columns);
  Residue(const Columns& columns, PackedResidue packed);

  /// False if the option is not live.
  bool choose(OptionIndex option);
  void ban(OptionIndex option);
  /// A primary item is to have exactly so many more uses, which its bounds allow.
  void fix_uses(Item item, std::uint32_t uses);
  /// An item that lacks options, or else one that has none to spare.
  std::optional<Item> tight_item();
  /// Makes every choice that is forced. False if an item can no longer be covered.
  bool settle();

  [[nodiscard]] const Columns& columns() const { return *columns_; }
  /// About the memory of a copy. It is the same on every machine.
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] const PackedResidue& packed() const { return packed_; }
  [[nodiscard]] std::uint32_t live_count() const { return live_count_; }
  [[nodiscard]] std::uint32_t size_of(Item item) const { return sizes_[item]; }
  /// The uses that a primary item still needs and allows. For a secondary one, 0 and 1.
  [[nodiscard]] Bounds bounds_of(Item item) const {
    return item < bounds_.size() ? bounds_[item] : Bounds{0, 1};
  }
  [[nodiscard]] std::vector<OptionIndex> options_of(Item item) const;

  /// A settled residue as a problem of its own, without the items that no longer constrain anything. Its
  /// labels are option indices.
  [[nodiscard]] Matrix to_matrix() const;

 private:
  void count_use(Item item);
  [[nodiscard]] bool has_rivals(Item secondary) const;

  const Columns* columns_;
  PackedResidue packed_;
  std::uint32_t live_count_ = 0;
  std::vector<std::uint32_t> sizes_;  // The live options of each item.
  std::vector<Bounds> bounds_;
  std::vector<bool> has_colour_;  // For each item: its rivals in other colours are gone already.
  std::vector<Item> tight_;       // Items that may have no option to spare.
};

}  // namespace quadrille::cover
