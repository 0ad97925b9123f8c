// The one list of engines, which the library, the commands, the tests and the benchmarks all walk.

#include "engines/catalogue.hpp"

#include <array>

#include "cover/automatic/automatic.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/orbits/symmetry.hpp"
#include "cover/repair/repair.hpp"
#include "cover/sat/sat.hpp"
#include "cover/sweep/contender.hpp"
#include "cover/trees/engines.hpp"
#include "cover/verify.hpp"
#include "engines/factories.hpp"

namespace quadrille::engines {

std::unique_ptr<Engine> make_solo(InstructionSet set) {
  return dispatch(set, [](auto constant) { return make_solo_kernel<constant()>(); });
}

std::unique_ptr<SteppedEngine> make_slice(InstructionSet set) {
  return dispatch(set, [](auto constant) { return make_slice_kernel<constant()>(); });
}

namespace {

constexpr const char* kAbsent =
    "is absent, since this build lacks a library that it needs; 'auto' does without";

struct Entry {
  EngineInfo info;
  /// Null for an engine that knows only exact cover. Puzzles are then mapped to that.
  std::unique_ptr<Engine> (*for_sudoku)(InstructionSet, std::uint64_t seed) = nullptr;
  std::unique_ptr<cover::Searcher> (*for_cover)(InstructionSet, const cover::Modifiers&) = nullptr;
};

template <auto kMake>
std::unique_ptr<Engine> unseeded(InstructionSet set, std::uint64_t /*seed*/) {
  return kMake(set);
}

/// The contenders that `auto` has under this name, by themselves.
std::unique_ptr<cover::Searcher> from_portfolio(std::string_view engine, InstructionSet set) {
  return cover::make_resumable_searcher(
      [=](const cover::Matrix& matrix, const Job& job, bool is_listing, cover::Checkpoint* checkpoint) {
        return cover::make_portfolio(
            {.matrix = matrix, .set = set, .is_listing = is_listing, .checkpoint = checkpoint}, job, engine);
      });
}

std::span<const Entry> catalogue() {
  static const std::array entries = {
      Entry{.info = {.name = "naive",
                     .strategy = "cells in row-major order, values ascending, no look-ahead",
                     .counts_nodes = true,
                     .traceable = true,
                     .on_ladder = true},
            .for_sudoku = unseeded<make_naive>},
      Entry{.info = {.name = "mrv",
                     .strategy = "the cell with the fewest candidates first",
                     .counts_nodes = true,
                     .traceable = true,
                     .on_ladder = true},
            .for_sudoku = unseeded<make_mrv>},
      Entry{.info = {.name = "propagate",
                     .strategy = "naked and hidden singles before each guess",
                     .counts_nodes = true,
                     .traceable = true,
                     .on_ladder = true},
            .for_sudoku = unseeded<make_propagate>},
      Entry{.info = {.name = "textbook",
                     .strategy = "Knuth's recursive Algorithm X on four-way links, written to be read",
                     .exact_cover = true,
                     .counts_nodes = true,
                     .on_ladder = true},
            .for_cover = [](InstructionSet, const cover::Modifiers&) { return cover::make_textbook(); }},
      Entry{.info = {.name = "dlx",
                     .strategy = "Algorithm X on dancing links",
                     .exact_cover = true,
                     .counts_nodes = true,
                     .traceable = true,
                     .on_ladder = true,
                     .takes_modifiers = true},
            .for_cover = [](InstructionSet,
                            const cover::Modifiers& modifiers) { return cover::make_dlx_engine(modifiers); }},
      Entry{.info = {.name = "bitset",
                     .strategy = "Algorithm X on bit sets",
                     .exact_cover = true,
                     .counts_nodes = true,
                     .on_ladder = true,
                     .takes_modifiers = true},
            .for_cover = cover::make_bitset_engine},
      Entry{.info = {.name = "slice",
                     .strategy = "hundreds of searches at once, one in each bit of a vector",
                     .any_shape = false,
                     .in_bulk = true,
                     .on_ladder = true},
            .for_sudoku = unseeded<make_slice>},
      Entry{.info = {.name = "sat",
                     .strategy = "CaDiCaL on the exact-cover matrix",
                     .available = cover::has_sat(),
                     .exact_cover = true,
                     .on_ladder = true},
            .for_cover =
                [](InstructionSet, const cover::Modifiers&) {
                  return cover::make_searcher(
                      [](const cover::Matrix& matrix, const Job&, bool) { return cover::make_sat(matrix); });
                }},
      Entry{.info = {.name = "solo",
                     .strategy = "singles and locked candidates, for one puzzle at a time",
                     .any_shape = false,
                     .in_bulk = true},
            .for_sudoku = unseeded<make_solo>},
      Entry{.info = {.name = "narrow",
                     .strategy = "candidates narrowed by every rule, and guesses where rules have failed"},
            .for_sudoku = unseeded<make_narrow>},
      Entry{.info = {.name = "memo",
                     .strategy = "Algorithm X that remembers subproblems",
                     .exact_cover = true,
                     .counts_nodes = true,
                     .takes_modifiers = true},
            .for_cover = cover::make_memo},
      Entry{.info = {.name = "orbits",
                     .strategy = "subproblems that are the same up to symmetry, counted once",
                     .available = cover::orbits::has_nauty(),
                     .exact_cover = true},
            .for_cover = [](InstructionSet set,
                            const cover::Modifiers&) { return from_portfolio("orbits", set); }},
      Entry{.info = {.name = "sweep",
                     .strategy = "one pass over the items, merging equal states of the frontier",
                     .exact_cover = true},
            .for_cover = [](InstructionSet, const cover::Modifiers&) { return cover::sweep::make_engine(); }},
      Entry{.info = {.name = "parity",
                     .strategy = "elimination modulo 2, which may refute the problem; then a search",
                     .exact_cover = true},
            .for_cover = [](InstructionSet set,
                            const cover::Modifiers&) { return from_portfolio("parity", set); }},
      Entry{.info = {.name = "prices",
                     .strategy =
                         "the linear relaxation, which may refute or tighten the problem; then a search",
                     .exact_cover = true},
            .for_cover = [](InstructionSet set,
                            const cover::Modifiers&) { return from_portfolio("prices", set); }},
      Entry{.info = {.name = "repair",
                     .strategy = "local search, which finds one solution and proves nothing",
                     .exact_cover = true,
                     .counts = false},
            .for_cover = [](InstructionSet,
                            const cover::Modifiers& given) { return cover::make_repair_engine(given.seed); }},
      Entry{.info = {.name = "bands",
                     .strategy = "band decomposition, which visits no solution",
                     .any_shape = false,
                     .pencilmarks = false,
                     .solves = false},
            .for_sudoku = unseeded<make_bands>},
      Entry{
          .info = {.name = "auto",
                   .strategy = "the fastest for the job, changing if need be",
                   .exact_cover = true,
                   .in_bulk = true},
          .for_sudoku = make_automatic,
          .for_cover = [](InstructionSet set,
                          const cover::Modifiers& given) { return cover::make_automatic(set, given.seed); }},
  };
  return entries;
}

const Entry& entry_of(std::string_view name, bool for_cover) {
  std::string names;
  bool exists = false;
  for (const Entry& entry : catalogue()) {
    exists = exists || entry.info.name == name;
    if (for_cover && !entry.info.exact_cover) continue;
    if (entry.info.name == name) return entry;
    names.append(names.empty() ? "" : ", ").append(entry.info.name);
  }
  const std::string quoted = "'" + std::string(name) + "'";
  throw Unsupported((exists ? "this job needs an exact-cover engine, which " + quoted + " is not"
                            : "no engine is called " + quoted) +
                    "; choose from " + names);
}

struct Strategy {
  const Entry& entry;
  cover::Modifiers modifiers;
};

/// Reads ENGINE+MODIFIER+...
Strategy look_up(std::string_view strategy, bool for_cover, const cover::Modifiers& given = {}) {
  const std::string_view name = strategy.substr(0, strategy.find('+'));
  const std::string_view modifiers = strategy.substr(name.size());
  Strategy found{entry_of(name, for_cover), cover::parse_modifiers(modifiers, given)};
  if (!modifiers.empty() && !found.entry.info.takes_modifiers)
    throw Unsupported("engine '" + std::string(name) + "' takes no modifiers; 'dlx', 'bitset' and 'memo' do");
  if (given.own_rule && name != "dlx")
    throw Unsupported("only engine 'dlx' takes a branching rule of one's own");
  return found;
}

}  // namespace

std::unique_ptr<Engine> make_engine(std::string_view strategy, InstructionSet set,
                                    const cover::Modifiers& given) {
  const Entry& entry = look_up(strategy, false, given).entry;
  return entry.for_sudoku != nullptr ? entry.for_sudoku(set, given.seed)
                                     : make_cover_engine(make_cover_solver(strategy, set, given));
}

std::unique_ptr<cover::Searcher> make_cover_solver(std::string_view strategy, InstructionSet set,
                                                   const cover::Modifiers& given) {
  const auto [entry, modifiers] = look_up(strategy, true, given);
  if (!entry.info.available) throw Unsupported("engine '" + std::string(entry.info.name) + "' " + kAbsent);
  std::unique_ptr<cover::Searcher> solver = entry.for_cover(set, modifiers);
  const bool is_heuristic = entry.info.name == "auto" || !entry.info.counts || modifiers.is_steered();
  return is_heuristic ? cover::verified(std::move(solver)) : std::move(solver);
}

std::optional<std::string> objection(const EngineInfo& engine, const Batch& batch, const Request& request) {
  const auto because = [&](std::string_view reason) {
    return ("engine '" + std::string(engine.name) + "' ").append(reason);
  };
  if (!engine.available) return because(kAbsent);
  if (!engine.solves && !request.only_counts()) return because("only counts; 'auto' or 'dlx' can solve");
  if (!engine.counts && request.limit != 1) return because(cover::kRepairObjection);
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

namespace quadrille {

std::vector<EngineInfo> all_engines() {
  std::vector<EngineInfo> all;
  for (const engines::Entry& entry : engines::catalogue()) all.push_back(entry.info);
  return all;
}

const EngineInfo& find_engine(std::string_view name) { return engines::look_up(name, false).entry.info; }

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const InstructionSet set : supported_instruction_sets()) names.push_back(name_of(set));
  return names;
}

std::string_view instruction_set_in_use() { return name_of(chosen_instruction_set()); }

}  // namespace quadrille
