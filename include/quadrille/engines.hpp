// The engines: the methods of search that can be asked for by name.
#pragma once

#include <string_view>
#include <vector>

namespace quadrille {

/// What an engine can do. Every engine takes a classic 9x9 grid.
struct EngineInfo {
  std::string_view name;
  std::string_view strategy;  ///< Its idea, in a line.
  bool available = true;      ///< False if this build lacks a library that the engine needs.
  bool exact_cover = false;   ///< It takes a CoverProblem too.
  bool any_shape = true;      ///< Otherwise classic 9x9 Sudoku alone.
  bool pencilmarks = true;
  bool solves = true;  ///< Otherwise it only counts.
  bool counts_nodes = false;
  bool traceable = false;
  bool in_bulk = false;          ///< Quick enough on 9x9 to be given thousands of puzzles at a time.
  bool on_ladder = false;        ///< One of the strategies that a comparison runs by default.
  bool takes_modifiers = false;  ///< As in `dlx+first`.
  bool counts = true;            ///< Otherwise it only finds one solution, and proves nothing.
};

/// The ladder comes first: on it, each engine adds one idea to the one before.
std::vector<EngineInfo> all_engines();

/// The name may have modifiers. Throws Unsupported, listing the names, if there is no such engine or
/// modifier.
const EngineInfo& find_engine(std::string_view name);

/// The sets of vector instructions that the engines can use on this processor, best first.
std::vector<std::string_view> instruction_sets();
/// The best, or the one that the environment variable QUADRILLE_SIMD names.
std::string_view instruction_set_in_use();

}  // namespace quadrille
