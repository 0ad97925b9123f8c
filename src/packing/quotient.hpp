// The solutions that one symmetry takes to themselves, as a problem of their own.
#pragma once

#include "packing/symmetries.hpp"

namespace quadrille::packing {

/// Has as many solutions as `problem`, which has no colours, has that `symmetry` leaves as they are.
CoverProblem quotient_of(const CoverProblem& problem, const Symmetry& symmetry, const Allowance& allowance);

}  // namespace quadrille::packing
