// The makers of the engines. Outside this folder, use the catalogue.
#pragma once

#include <memory>

#include "cover/searcher.hpp"
#include "engines/engine.hpp"

namespace quadrille::engines {

std::unique_ptr<Engine> make_naive(InstructionSet set);
std::unique_ptr<Engine> make_mrv(InstructionSet set);
std::unique_ptr<Engine> make_propagate(InstructionSet set);
std::unique_ptr<Engine> make_solo(InstructionSet set);
std::unique_ptr<SteppedEngine> make_slice(InstructionSet set);
std::unique_ptr<Engine> make_bands(InstructionSet set);
std::unique_ptr<Engine> make_narrow(InstructionSet set);
std::unique_ptr<Engine> make_automatic(InstructionSet set, std::uint64_t seed);
/// What `auto` does with a puzzle that has constraints.
std::unique_ptr<Engine> make_narrow_or_cover(InstructionSet set, std::uint64_t seed);

/// Maps each puzzle to exact cover and hands it to `solver`. Unless `always_spreads`, a search with a limit
/// keeps to one thread, so that its nodes do not depend on the threads.
std::unique_ptr<Engine> make_cover_engine(std::unique_ptr<cover::Searcher> solver,
                                          bool always_spreads = false);

/// Defined in each build of a kernel.
template <InstructionSet kSet>
std::unique_ptr<Engine> make_solo_kernel();
template <InstructionSet kSet>
std::unique_ptr<SteppedEngine> make_slice_kernel();

}  // namespace quadrille::engines
