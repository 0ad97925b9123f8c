#include "engines/registry.hpp"

#include <array>

#include "engines/factories.hpp"

namespace quadrille::engines {

std::unique_ptr<Engine> make_solo(InstructionSet set) {
  return dispatch(set, [](auto constant) { return make_solo_kernel<constant()>(); });
}

std::unique_ptr<Engine> make_slice(InstructionSet set) {
  return dispatch(set, [](auto constant) { return make_slice_kernel<constant()>(); });
}

namespace {

constexpr std::array kEngines = {
    EngineInfo{.name = "naive",
               .strategy = "cells in row-major order, values ascending, no look-ahead",
               .make = make_naive,
               .counts_nodes = true,
               .traceable = true,
               .on_ladder = true},
    EngineInfo{.name = "mrv",
               .strategy = "the cell with the fewest candidates first",
               .make = make_mrv,
               .counts_nodes = true,
               .traceable = true,
               .on_ladder = true},
    EngineInfo{.name = "propagate",
               .strategy = "naked and hidden singles before each guess",
               .make = make_propagate,
               .counts_nodes = true,
               .traceable = true,
               .on_ladder = true},
    EngineInfo{.name = "dlx",
               .strategy = "Algorithm X on dancing links",
               .make = [](InstructionSet set) { return make_cover_engine(cover::make_solver("dlx", set)); },
               .counts_nodes = true,
               .traceable = true,
               .on_ladder = true},
    EngineInfo{
        .name = "bitset",
        .strategy = "Algorithm X on bit sets",
        .make = [](InstructionSet set) { return make_cover_engine(cover::make_solver("bitset", set)); },
        .counts_nodes = true,
        .on_ladder = true},
    EngineInfo{.name = "slice",
               .strategy = "hundreds of searches at once, one in each bit of a vector",
               .make = make_slice,
               .any_shape = false,
               .in_bulk = true,
               .on_ladder = true},
    EngineInfo{.name = "sat",
               .strategy = "CaDiCaL on the exact-cover matrix",
               .make = [](InstructionSet set) { return make_cover_engine(cover::make_solver("sat", set)); },
               .on_ladder = true},
    EngineInfo{.name = "solo",
               .strategy = "singles and locked candidates, for one puzzle at a time",
               .make = make_solo,
               .any_shape = false,
               .in_bulk = true},
    EngineInfo{.name = "memo",
               .strategy = "dancing links that remember subproblems",
               .make = [](InstructionSet set) { return make_cover_engine(cover::make_solver("memo", set)); },
               .solves = false,
               .counts_nodes = true},
    EngineInfo{.name = "bands",
               .strategy = "band decomposition, which visits no solution",
               .make = make_bands,
               .any_shape = false,
               .pencilmarks = false,
               .solves = false},
    EngineInfo{.name = "auto",
               .strategy = "the fastest for the job, changing if need be",
               .make = make_automatic,
               .in_bulk = true},
};

}  // namespace

std::span<const EngineInfo> all_engines() { return kEngines; }

const EngineInfo& find_engine(std::string_view name) {
  std::string names;
  for (const EngineInfo& engine : kEngines) {
    if (engine.name == name) return engine;
    names.append(names.empty() ? "" : ", ").append(engine.name);
  }
  throw Unsupported("no engine is called '" + std::string(name) + "'; choose from " + names);
}

std::optional<std::string> objection(const EngineInfo& engine, const Batch& batch, const Request& request) {
  const auto because = [&](std::string_view reason) {
    return ("engine '" + std::string(engine.name) + "' ").append(reason);
  };
  if (!engine.solves && !request.only_counts()) return because("only counts; 'auto' or 'dlx' can solve");
  if (!engine.traceable && request.observer != nullptr) {
    return because("cannot be traced; 'naive', 'mrv', 'propagate' and 'dlx' can");
  }
  if (!engine.any_shape && !sudoku::is_classic(batch.shape())) {
    return because("takes only classic 9x9 Sudoku; 'auto' and 'dlx' take every shape");
  }
  if (!engine.pencilmarks && batch.has_pencilmarks())
    return because("takes no pencilmarks; 'auto' and 'dlx' do");
  return std::nullopt;
}

}  // namespace quadrille::engines
