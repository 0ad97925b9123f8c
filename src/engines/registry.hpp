// The list of engines, which the commands, the library, the tests and the benchmarks all walk.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engines/engine.hpp"
#include "support/instruction_set.hpp"

namespace quadrille::engines {

struct EngineInfo {
  std::string_view name;
  std::string_view strategy;
  std::unique_ptr<Engine> (*make)(InstructionSet);
  bool any_shape = true;  ///< Otherwise classic 9x9 Sudoku alone.
  bool pencilmarks = true;
  bool solves = true;  ///< Otherwise it only counts.
  bool counts_nodes = false;
  bool traceable = false;
  bool in_bulk = false;    ///< Quick enough on 9x9 to be given thousands of puzzles at a time.
  bool on_ladder = false;  ///< One of the strategies that `compare` runs by default.
};

/// In ladder order: each strategy adds one idea to the one before.
std::span<const EngineInfo> all_engines();

/// Throws Unsupported, listing the names, if there is no such engine.
const EngineInfo& find_engine(std::string_view name);

/// Why the engine cannot do this job, naming one that can; nothing if it can.
std::optional<std::string> objection(const EngineInfo& engine, const Batch& batch, const Request& request);

}  // namespace quadrille::engines
