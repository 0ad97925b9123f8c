// A 9x9 puzzle that outlasts the first guesses is very hard, or has very many solutions, or has led the
// search astray. Nothing tells which, so `slice`, the exact-cover portfolio and `bands` contend for it.
#pragma once

#include "engines/factories.hpp"

namespace quadrille::engines {

/// The batch has one puzzle, and the request no visitor. `slice` is lent for the search.
Tally search_hard_puzzle(const Batch& puzzle, const Request& request, Collector collector,
                         SteppedEngine& slice, InstructionSet set, std::uint64_t seed);

}  // namespace quadrille::engines
