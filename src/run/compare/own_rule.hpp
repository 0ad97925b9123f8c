// A rule of the calling program, as the engines take it.
#pragma once

#include "cover/modifiers.hpp"
#include "quadrille/compare.hpp"

namespace quadrille::run {

/// The rule sees the numbers of the problem or, without one, those of a puzzle. It must outlive the result.
cover::OwnRule for_engines(const OwnRule& rule, const CoverProblem* problem);

}  // namespace quadrille::run
