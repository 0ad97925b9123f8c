// What may follow an engine's name, as in `bitset+weighted+look`: where to branch, whether to look ahead, and
// in what order to try the options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// An item to branch on.
struct Choice {
  Item item;
  std::uint32_t branches;  ///< None at a dead end.
};

enum class Branching : std::uint8_t { fewest, first, random, weighted, failures, frontier, words };

/// For or against Matrix::sharp_items.
enum class Preference : std::uint8_t { none, sharp, nonsharp };

/// What a rule of the caller's own sees of a search.
struct Position {
  const Matrix& matrix;
  std::span<const Choice> open;  ///< Every open item, in order.
  std::function<std::vector<Label>(Item)> live_options;
};

/// Either part may be empty. Only `dlx` calls them.
struct OwnRule {
  /// The place among the open items of the one to branch on, in place of `branching` and `preference`.
  std::function<std::size_t(const Position&)> choose = {};
  /// A rank for each of these options, of the item to branch on. They are tried from the least rank up.
  std::function<std::vector<double>(const Position&, std::span<const Label>)> rank = {};

  explicit operator bool() const { return choose || rank; }
};

/// Looking ahead asks the items that have at most this many options.
inline constexpr std::uint32_t kMostOptionsLookedAt = 32;

struct Modifiers {
  Branching branching = Branching::fewest;
  Preference preference = Preference::none;
  bool look = false;
  bool restarts = false;
  bool belief = false;
  std::uint64_t seed = 1;  ///< For Branching::random, `restarts` and `belief`.
  OwnRule own_rule = {};

  /// Whether it tries an item's options in an order of its own.
  [[nodiscard]] bool is_steered() const { return restarts || belief; }
};

/// Adds those of a text such as "+weighted+look". Throws Unsupported for an unknown one, or two that exclude
/// each other.
Modifiers parse_modifiers(std::string_view text, Modifiers modifiers = {});

/// The reverse of parse_modifiers.
std::string spelling_of(const Modifiers& modifiers);

}  // namespace quadrille::cover
