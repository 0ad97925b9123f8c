// *Weights* are prices that show a problem to have no solution.
#pragma once

#include "cover/prices/prices.hpp"
#include "cover/prices/relaxation.hpp"
#include "support/job.hpp"

namespace quadrille::cover::prices {

/// The programme whose prices refute a problem, if any do: nothing costs but an item's shortfall.
inline Programme least_shortfall(const Matrix& linear) {
  return {linear, std::vector<double>(linear.option_count()), 1, /*is_for_prices=*/true, /*may_repeat=*/true};
}

/// Small weights that refute the problem, if the relaxation finds any in time.
std::optional<Prices> refuting_weights(const Matrix& matrix, const RelaxationFactory& relax, const Job& job);

}  // namespace quadrille::cover::prices
