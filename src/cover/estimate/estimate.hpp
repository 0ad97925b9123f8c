// Estimates a count that is out of reach: the product of a survey of each component of the plan.
#pragma once

#include "cover/matrix.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

/// The same for a seed on any machine and any number of threads, unless the clock cuts it short or the memory
/// is under 128 MB.
Estimate estimate_solutions(const Matrix& matrix, Sampling sampling, const Job& job);

}  // namespace quadrille::cover
