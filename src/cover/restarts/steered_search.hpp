// A tree search under `+restarts` or `+belief`, which try an item's options in an order of their own.
//
// A depth-first search never undoes a bad choice near the root. So under `+restarts` it breaks ties at
// random, and starts again when it has met too many dead ends (Gomes, Selman and Kautz, 1998). It keeps what
// its rule has learned. The budgets grow without bound, so some run ends the search. The run that finds a
// solution is the last, so no solution comes twice.
#pragma once

#include "cover/contender.hpp"
#include "cover/walker.hpp"

namespace quadrille::cover {

/// The walker must be at the root. If the standings, which must outlive it, come to hold a solution, the next
/// run goes straight there.
std::unique_ptr<Contender> make_steered_search(std::shared_ptr<Walker> walker, const Standings& standings);

}  // namespace quadrille::cover
