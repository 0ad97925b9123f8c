// The events of one real search.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engines/catalogue.hpp"

namespace quadrille::run {

struct Event {
  enum class Kind : std::uint8_t { choose, reject, place, undo, solution };
  Kind kind;
  std::uint32_t subject;   ///< The item chosen, or the option; numbered as in sudoku/mapping.hpp.
  std::uint32_t branches;  ///< Of the item chosen.
};

struct Trace {
  std::string_view engine;
  std::vector<Event> events;
  Tally tally;       ///< Of the events that were kept.
  bool cut = false;  ///< The search went on beyond the last event.
};

/// Throws Unsupported if the engine cannot be traced.
Trace record_trace(const EngineInfo& engine, const sudoku::Puzzle& puzzle, engines::Request request,
                   std::size_t max_events);

}  // namespace quadrille::run
