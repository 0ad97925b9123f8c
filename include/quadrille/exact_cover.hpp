// Exact cover: choose options so that every item is covered as often as it should be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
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
  bool operator==(const Use&) const = default;
};

/// How often a solution covers an item. A secondary item has 0 and 1, colours aside.
struct ItemRule {
  std::string name;  ///< Empty if it was given none.
  bool primary = true;
  std::uint32_t lower = 1;
  std::uint32_t upper = 1;
};

struct CoverSettings {
  std::string engine = "auto";       ///< Any engine that takes exact cover, with any modifiers.
  unsigned threads = 1;              ///< 0 for all the processors that this process may use.
  std::uint64_t limit = kUnlimited;  ///< Stop at this many solutions; at least 1.
  Budget budget = {};
  Progress* progress = nullptr;
  std::uint64_t seed = 1;                ///< For the strategies that use chance.
  std::string* strategy_used = nullptr;  ///< Receives `engine`, or the strategy that `auto` ended with.
  Activity activity = {};
  std::vector<Option> with = {};     ///< Only the solutions that have all of these options,
  std::vector<Option> without = {};  ///< and none of these.
};

/// A plain value. Several threads may search one problem at once, while none changes it.
/// A bad argument, or an engine that cannot do the job, throws std::invalid_argument.
class CoverProblem {
 public:
  CoverProblem();
  ~CoverProblem();
  CoverProblem(const CoverProblem& other);
  CoverProblem(CoverProblem&& other) noexcept;
  CoverProblem& operator=(CoverProblem other) noexcept;

  /// An item that a solution covers exactly once, or from `lower` to `upper` times.
  Item add_primary() { return add_primary(1, 1); }
  Item add_primary(std::uint32_t lower, std::uint32_t upper) { return add_primary("", lower, upper); }
  Item add_primary(std::string name, std::uint32_t lower = 1, std::uint32_t upper = 1);
  /// An item that a solution covers at most once, or any number of times in one colour.
  Item add_secondary() { return add_secondary(""); }
  Item add_secondary(std::string name);
  /// The items must be distinct, and one at least must be primary.
  Option add_option(const std::vector<Use>& uses);

  [[nodiscard]] std::span<const ItemRule> items() const;
  [[nodiscard]] std::size_t option_count() const;
  /// Throws std::out_of_range.
  [[nodiscard]] std::vector<Use> uses_of(Option option) const;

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
  /// For problems with too many solutions to count. The engine and the limit play no part.
  [[nodiscard]] Estimate estimate(const Sampling& sampling = {}, const CoverSettings& settings = {}) const;

 private:
  friend struct Internals;
  struct Data;

  [[nodiscard]] const Data& data() const;
  Data& edit();

  std::unique_ptr<Data> data_;  // Null while the problem is empty.
};

}  // namespace quadrille
