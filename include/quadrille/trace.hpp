// The events of one real search, in the words of exact cover.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "quadrille/exact_cover.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille {

/// The items and options of a CoverProblem have its own numbers.
/// In a grid of size n, option cell * n + value - 1 puts that value in that cell. Item `cell` asks for the
/// cell to be filled, and item cell_count + unit * n + value - 1 for the unit to hold the value. Under `dlx`,
/// the options and items of any constraints follow those.
struct Event {
  enum class Kind : std::uint8_t {
    choose,    ///< The search will branch on this item.
    reject,    ///< It found this option ruled out: by a value placed, or by looking ahead.
    place,     ///< It chose this option.
    undo,      ///< It took this option back.
    solution,  ///< The options now chosen are a solution.
    restart,   ///< Having taken back every option, it begins again. Only under `+restarts`.
  };
  Kind kind;
  std::uint32_t subject;  ///< The item or the option.
  /// For `choose`: the item's live options, plus one, less the uses that it still needs. None means a dead
  /// end. If it needs none, its last branch gives it no further option, and has no event.
  std::uint32_t branches;
};

struct Trace {
  std::string engine;
  std::vector<Event> events;
  Verdict verdict = Verdict::unknown;
  Tally tally;       ///< Of the events that were kept.
  bool cut = false;  ///< The search went on beyond the last event.
};

inline constexpr std::size_t kDefaultTraceEvents = 200'000;

struct TraceSettings {
  std::string engine = "dlx";  ///< With any modifiers.
  bool first = false;          ///< Stop at one solution, without looking for another.
  std::size_t max_events = kDefaultTraceEvents;
  Budget budget = {};
  std::uint64_t seed = 1;  ///< For the strategies that use chance.
};

/// The search of a puzzle stops at a second solution, and that of a problem finds them all.
/// Both throw Unsupported if the engine cannot be traced.
Trace trace(const Grid& puzzle, const TraceSettings& settings = {});
Trace trace(const CoverProblem& problem, const TraceSettings& settings = {});

}  // namespace quadrille
