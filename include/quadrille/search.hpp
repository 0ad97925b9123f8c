// What every search is given and what it gives back, for Sudoku and exact cover alike.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string_view>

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
  /// In bytes, for all threads and tables together. A tight budget slows a search, and only what cannot fit
  /// at all throws OutOfMemory. Zero for half of what the machine, its container and its limits allow.
  std::uint64_t memory = 0;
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

/// How to estimate a count: by `probes` random walks down the search tree.
struct Sampling {
  std::uint64_t seed = 1;    ///< Gives the same estimate on any machine and any number of threads.
  std::uint64_t probes = 0;  ///< Zero for as many as bring the error to 1%, or take some seconds.
};

struct Estimate {
  Count solutions;
  Count low;  ///< The 95% interval. Both ends are the count, if that was small enough to make.
  Count high;
  std::uint64_t probes = 0;  ///< Zero if none was needed.
  std::uint64_t hits = 0;    ///< Probes that reached a solution.
  /// False if the sample supports no upper end. `high` is then merely the number of sets of options.
  bool reliable = false;
  Ending ending = Ending::finished;
};

/// Part `index` (from 0) of `count` disjoint parts of a search.
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
};

/// The share of a long job that is done, from 0 to 1. The job writes it, and any thread may read it.
using Progress = std::atomic<double>;

/// Is told in a few words what a long job is doing, from any thread, but never from two at once.
using Activity = std::function<void(std::string_view)>;

/// The job cannot be done within Budget::memory. The message says what does not fit.
class OutOfMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The budget ran out, or the interrupt was set, in a job that has no use for half an answer.
class CutShort : public std::runtime_error {
 public:
  explicit CutShort(Ending why)
      : std::runtime_error(why == Ending::interrupted ? "interrupted" : "the budget ran out"), ending(why) {}
  Ending ending;
};

/// The chosen engine does not exist, or cannot do the job. The message names one that can.
class Unsupported : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Opens the public classes to the library's own code.
struct Internals;

}  // namespace quadrille
