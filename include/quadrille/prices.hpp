// The cheapest solutions of an exact-cover problem, and why there is none. docs/costs.md has examples.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quadrille/exact_cover.hpp"

namespace quadrille {

struct PricedSolution {
  std::int64_t cost = 0;
  std::vector<Option> options;  ///< In ascending order.
};

struct Cheapest {
  /// In rising order of cost. They are the cheapest of all if `ending` is `finished`, and else the best
  /// found.
  std::vector<PricedSolution> solutions;
  std::int64_t bound = 0;  ///< No solution costs less.
  Ending ending = Ending::finished;
  std::uint64_t nodes = 0;
};

struct CheapestOptions {
  std::uint64_t how_many = 1;
  /// Is told now and then the cost of the best solution so far, if there is one, and the bound.
  std::function<void(std::optional<std::int64_t> best, std::int64_t bound)> on_progress = {};
};

/// `costs` has one for each option, or none, for a cost of 1 each. Their sizes must sum to at most 2^62, or
/// it throws std::invalid_argument. The settings' engine and limit play no part.
Cheapest find_cheapest(const CoverProblem& problem, std::span<const std::int64_t> costs,
                       const CheapestOptions& options = {}, const CoverSettings& settings = {});

/// Has weights or a conflict, and not both.
struct Reason {
  enum class Kind : std::uint8_t {
    weights,
    parity,    ///< Every option has an even number of the conflict's items, and a solution an odd number.
    sizes,     ///< The options' sizes, in the conflict's items, cannot add up to the uses that those need.
    conflict,  ///< A search showed it. If `ending` is `finished`, no item of the conflict can be left out.
  };

  /// One for each item. No option's items sum to more than 0, yet the items, each covered within its bounds,
  /// must sum to more than 0.
  std::vector<std::int64_t> weights = {};
  /// There is no solution even if only these primary items keep their lower bounds.
  std::vector<Item> conflict = {};
  Ending ending = Ending::finished;
  Kind kind = Kind::conflict;
};

/// Why there is no solution, or nothing if there is one. Throws CutShort if the budget runs out before it
/// knows which. The settings may have `without`, but not `with`.
std::optional<Reason> explain(const CoverProblem& problem, const CoverSettings& settings = {});

/// A warning with its cause if COIN-OR Clp is missing, and else nothing. Without Clp the answers are as
/// right, but may take far longer, and `explain` finds no weights.
std::optional<std::string> warning_of_missing_clp();

}  // namespace quadrille
