// The engine `repair`: a local search for one solution, after Stinson's hill climbing for designs (1985).
//
// It keeps a set of options that do not clash. A step takes an item that is *short* of uses, puts in one of
// its options, and drops those in the way. Items have weights, and it takes the option that gains most
// weight. If every option would lose, the item gets heavier instead, until it is worth a loss elsewhere.
#pragma once

#include "cover/contender.hpp"

namespace quadrille::cover {

/// The matrix must outlive it. Its nodes are its steps. It proves nothing, and withdraws after one solution.
std::unique_ptr<Contender> make_repair(const Matrix& matrix, std::uint64_t seed);

inline constexpr const char* kRepairObjection =
    "finds one solution and proves nothing, so it cannot count, list, or show a solution to be unique; "
    "ask for the first solution, or use 'auto'";

/// Throws Unsupported unless a job has the limit 1.
std::unique_ptr<Searcher> make_repair_engine(std::uint64_t seed);

}  // namespace quadrille::cover
