// Knuth's estimate (1975): walk from the root by random branches, multiplying the numbers of branches.
// That product, taken as zero at a dead end, has the number of solutions as its expected value.
#pragma once

#include <cstdint>

#include "cover/matrix.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

/// The same for a seed on any machine and any number of threads, unless the clock cuts it short.
Estimate estimate_solutions(const Matrix& matrix, Sampling sampling, const Job& job);

}  // namespace quadrille::cover
