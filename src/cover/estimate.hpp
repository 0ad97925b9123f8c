// Knuth's estimate (1975): walk from the root by random branches, multiplying the numbers of branches.
// That product, taken as zero at a dead end, has the number of solutions as its expected value.
#pragma once

#include <cstdint>

#include "cover/matrix.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

struct Sampling {
  std::uint64_t seed = 1;
  std::uint64_t probes = 0;  ///< Zero for as many as take about a second.
};

struct Estimate {
  Count solutions;
  Count low;  ///< The 95% interval, from the normal approximation.
  Count high;
  std::uint64_t probes = 0;
  std::uint64_t hits = 0;  ///< Probes that reached a solution.
  bool reliable = false;   ///< False if so few probes carry the weight that the interval means nothing.
  Ending ending = Ending::finished;
};

/// The same for a seed on any machine and any number of threads, unless the budget cuts it short.
Estimate estimate_solutions(const Matrix& matrix, Sampling sampling, const Job& job);

/// A rough size of the whole search tree, from a few probes. It may be infinite.
double estimate_nodes(const Matrix& matrix);

}  // namespace quadrille::cover
