#include "cover/prices/weights.hpp"

#include <bit>

#include "cover/prices/coarse.hpp"
#include "support/meter.hpp"

namespace quadrille::cover::prices {
namespace {

/// What a reader has to check: each weight, and more for a large one.
double bulk_of(const Prices& weights) {
  double bulk = 0;
  for (const Cost weight : weights) bulk += std::bit_width(static_cast<std::uint64_t>(std::abs(weight)));
  return bulk;
}

/// By how much the weights refute, for each unit of their sizes.
double margin_of(const Matrix& linear, const Prices& weights) {
  double size = 0;
  for (const Cost weight : weights) size += std::abs(static_cast<double>(weight));
  return static_cast<double>(least_worth(linear, weights)) / size;
}

}  // namespace

// Loosening the bounds by nearly the margin of some weights leaves only those with a wider margin, which tend
// to be fewer.
std::optional<Prices> refuting_weights(const Matrix& matrix, const RelaxationFactory& relax, const Job& job) {
  constexpr int kRounds = 4;
  const Meter meter(job);
  const Matrix linear = linear_form(matrix);
  std::optional<Prices> best = coarse_refutation(linear, relax);
  const std::unique_ptr<Relaxation> relaxation = relax(least_shortfall(linear));
  double most_work = best ? kWorkOfAStep : HUGE_VAL;  // Better weights are not worth a long wait.
  for (int round = 0; round < kRounds && relaxation; ++round) {
    while (!relaxation->solve(kWorkOfAStep)) {
      if (meter.expired() || relaxation->work() >= most_work) return best;
    }
    std::optional<Prices> weights = weights_from(linear, relaxation->prices());
    if (!weights) break;
    relaxation->loosen(0.99 * margin_of(linear, *weights));
    most_work = std::min(most_work, kWorkOfAStep + (2 * relaxation->work()));
    if (!best || bulk_of(*weights) < bulk_of(*best)) best = std::move(weights);
  }
  return best;
}

}  // namespace quadrille::cover::prices
