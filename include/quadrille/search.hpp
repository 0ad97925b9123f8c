// What every search is given and what it gives back, for Sudoku and exact cover alike.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>

#include "quadrille/count.hpp"

namespace quadrille {

inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

/// When to give up on one puzzle or problem. The default never does.
struct Budget {
  /// Engines that do not count nodes apply this to their guesses or conflicts.
  std::uint64_t max_nodes = kUnlimited;
  double seconds = std::numeric_limits<double>::infinity();
  /// Set the flag from any thread, or from a signal handler, to end the search.
  const std::atomic<bool>* interrupt = nullptr;
};

/// Why a search ended.
enum class Ending : std::uint8_t {
  finished,     ///< Every solution has been counted.
  limit,        ///< It found as many as were asked for, or the visitor said stop.
  budget,       ///< It ran out of nodes or time.
  interrupted,  ///< Budget::interrupt was set.
};

/// What a search found and what it cost. A cost that the engine does not count is empty.
struct Tally {
  Count solutions;  ///< Exact if the search finished, otherwise a lower bound.
  Ending ending = Ending::finished;
  std::optional<std::uint64_t> nodes;    ///< Values placed or options chosen, forced or guessed.
  std::optional<std::uint64_t> guesses;  ///< Choices among two or more live candidates.
};

}  // namespace quadrille
