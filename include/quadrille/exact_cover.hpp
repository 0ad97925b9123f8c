// Exact cover: choose options so that every item is covered as often as it should be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quadrille/search.hpp"

namespace quadrille {

/// Items and options are numbered from 0 in the order of their addition.
using Item = std::uint32_t;
using Option = std::uint32_t;

/// An option's use of an item. Only a secondary item can have a colour, which is any number but 0.
struct Use {
  Use(Item used, std::uint32_t with_colour = 0) : item(used), colour(with_colour) {}
  Item item;
  std::uint32_t colour;
};

struct CoverSettings {
  std::string engine = "auto";       ///< Or dlx, bitset, sat, or (to count) memo.
  unsigned threads = 1;              ///< 0 for all the processors that this process may use.
  std::uint64_t limit = kUnlimited;  ///< Stop at this many solutions; at least 1.
  Budget budget = {};
};

/// A plain value. Several threads may search one problem at once, while none changes it.
/// A bad argument, or an engine that cannot do the job, throws std::invalid_argument.
class CoverProblem {
 public:
  /// An item that a solution covers exactly once, or from `lower` to `upper` times.
  Item add_primary() { return add_primary(1, 1); }
  Item add_primary(std::uint32_t lower, std::uint32_t upper);
  /// An item that a solution covers at most once, or any number of times in one colour.
  Item add_secondary();
  /// The items must be distinct, and one at least must be primary.
  Option add_option(const std::vector<Use>& uses);

  struct Found {
    std::optional<std::vector<Option>> solution;  ///< In ascending order.
    Tally tally;  ///< Without a solution, `ending` tells whether there is none or the budget ran out.
  };
  [[nodiscard]] Found find_one(const CoverSettings& settings = {}) const;

  /// Calls `visit` with each solution's options, ascending, until it returns false. The calls never overlap,
  /// and their order does not depend on the number of threads.
  Tally for_each(const std::function<bool(std::span<const Option>)>& visit,
                 const CoverSettings& settings = {}) const;

  [[nodiscard]] Tally count(const CoverSettings& settings = {}) const;

 private:
  struct ItemRule {
    bool primary;
    std::uint32_t lower;
    std::uint32_t upper;
  };

  std::vector<ItemRule> items_;
  std::vector<Use> uses_;
  std::vector<std::size_t> option_ends_;  // In uses_.
};

}  // namespace quadrille
