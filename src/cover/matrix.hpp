// An exact-cover problem, in the form that the solvers read.
//
// The vocabulary is Knuth's (The Art of Computer Programming, section 7.2.2.1). An *option* is a set of
// *items*. A solution is a set of options that uses each *primary* item a number of times within its bounds,
// and each *secondary* item at most once, or any number of times in a single *colour*.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace quadrille::cover {

using Item = std::uint32_t;
using Colour = std::uint32_t;
/// The caller's name for an option. It survives when a matrix is cut down to a subproblem.
using Label = std::uint32_t;

inline constexpr Colour kUncoloured = 0;

struct Bounds {
  std::uint32_t lower = 1;
  std::uint32_t upper = 1;
  bool operator==(const Bounds&) const = default;
};

inline constexpr Bounds kExactlyOnce{1, 1};
/// A primary item that is already settled, and so appears in no option.
inline constexpr Bounds kCovered{0, 0};

struct Matrix {
  std::uint32_t item_count = 0;   ///< Primary items come first.
  std::vector<Bounds> bounds;     ///< One for each primary item.
  std::vector<Item> sharp_items;  ///< The primary items whose names begin with '#', ascending.
  /// The first so many items choose among the parts of a shard, so a search should settle them first.
  std::uint32_t leading_items = 0;

  // Option k is entries starts[k] to starts[k+1]-1. Every option has a primary item.
  std::vector<std::uint32_t> starts = {0};
  std::vector<Item> items;
  std::vector<Colour> colours;  ///< One for each entry, or empty if none is coloured.
  std::vector<Label> labels;    ///< One for each option.

  /// The maker's promise that the matrix is plain, that every option has four items and that no item has
  /// more than 127 options. Dancing links are smaller and faster when they can rely on it.
  bool small_quads = false;

  [[nodiscard]] std::uint32_t primary_count() const { return bounds.size(); }
  [[nodiscard]] std::uint32_t option_count() const { return labels.size(); }

  [[nodiscard]] std::span<const Item> option(std::uint32_t index) const {
    return {items.data() + starts[index], items.data() + starts[index + 1]};
  }

  [[nodiscard]] Colour colour_at(std::uint32_t entry) const {
    return colours.empty() ? kUncoloured : colours[entry];
  }

  /// Whether every solution uses the item equally often.
  [[nodiscard]] bool is_exact(Item item) const {
    return item < primary_count() && bounds[item].lower == bounds[item].upper;
  }

  /// Without colours or multiplicities.
  [[nodiscard]] bool is_plain() const {
    return colours.empty() &&
           std::ranges::all_of(bounds, [](Bounds b) { return b == kExactlyOnce || b == kCovered; });
  }

  /// A bound on the depth of a search: the most of the shortest options that the upper bounds have room for.
  [[nodiscard]] std::size_t most_options_in_a_solution() const {
    std::vector<std::uint32_t> lengths;
    for (std::uint32_t index = 0; index < option_count(); ++index)
      lengths.push_back(
          std::ranges::count_if(option(index), [&](Item item) { return item < primary_count(); }));
    std::ranges::sort(lengths);
    std::uint64_t room = 0;
    for (const Bounds own : bounds) room += own.upper;
    std::size_t count = 0;
    for (; count < lengths.size() && lengths[count] <= room; ++count) room -= lengths[count];
    return count;
  }

  /// Adds an item to the option under construction.
  void add_entry(Item item, Colour colour = kUncoloured) {
    if (colour != kUncoloured || !colours.empty()) {
      colours.resize(items.size(), kUncoloured);
      colours.push_back(colour);
    }
    items.push_back(item);
  }

  void end_option(Label label) {
    starts.push_back(items.size());
    labels.push_back(label);
  }
};

}  // namespace quadrille::cover
