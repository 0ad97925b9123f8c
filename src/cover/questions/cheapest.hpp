// The cheapest solutions of a problem.
#pragma once

#include "cover/prices/ranking.hpp"
#include "cover/prices/relaxation.hpp"
#include "support/instruction_set.hpp"
#include "support/job.hpp"

namespace quadrille::cover::prices {

struct Cheapest {
  std::vector<Priced> solutions;  ///< In rising order of cost.
  Cost bound = 0;                 ///< No solution costs less.
  Ending ending = Ending::finished;
  std::uint64_t nodes = 0;
};

/// Is told the cost of the best solution so far, if there is one, and the bound.
using BoundsReport = std::function<void(std::optional<Cost> best, Cost bound)>;

/// As many as Job::limit. The costs are by label, and their sizes sum to at most 2^62.
Cheapest find_cheapest(const Matrix& matrix, std::span<const Cost> costs, InstructionSet set, const Job& job,
                       const BoundsReport& report = {}, const RelaxationFactory& relax = make_clp_relaxation);

}  // namespace quadrille::cover::prices
