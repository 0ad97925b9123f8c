#include "cover/estimate/estimate.hpp"

#include "cover/automatic/brief_search.hpp"
#include "cover/contender.hpp"
#include "cover/estimate/survey.hpp"
#include "cover/plan/plan.hpp"
#include "support/big.hpp"

namespace quadrille::cover {
namespace {

/// The whole part of the product, after adding `rounding`.
Count rounded_product(const Count& factor, Magnitude value, double rounding) {
  constexpr int kBits = 60;
  const auto fixed = [](double number) { return Big(static_cast<std::uint64_t>(std::ldexp(number, kBits))); };
  Big product = to_big(factor) * fixed(value.mantissa);
  product = value.exponent >= 0 ? product << value.exponent : product >> -value.exponent;
  return to_count((product + fixed(rounding)) >> kBits);
}

Estimate exactly(const Count& count) {
  return {.solutions = count, .low = count, .high = count, .reliable = true};
}

/// `known` is the product of the components that were counted.
Estimate estimate_from(const Sample& sample, const Count& known, const Matrix& matrix) {
  Estimate estimate = exactly(rounded_product(known, sample.mean, 0.5));
  estimate.probes = sample.probes;
  estimate.hits = sample.hits;
  if (sample.is_exact) return estimate;
  const std::optional<Magnitude> high = sample.high();
  estimate.low = std::max(rounded_product(known, sample.low(), 0), sample.hits != 0 ? known : Count(0));
  estimate.solutions = std::max(estimate.solutions, estimate.low);
  estimate.high = high ? rounded_product(known, *high, 1) : to_count(Big(1) << matrix.option_count());
  estimate.reliable = high.has_value();
  return estimate;
}

}  // namespace

Estimate estimate_solutions(const Matrix& matrix, Sampling sampling, const Job& job) {
  const Meter meter(job);
  const std::optional<Plan> plan = plan_for(matrix, meter);
  if (!plan) return exactly(0);

  BriefSearch brief(chosen_instruction_set());
  std::vector<Count> counts;
  std::vector<std::shared_ptr<const Matrix>> uncounted;
  std::uint64_t nodes = 0;
  for (std::size_t index = 0; index < plan->components.size(); ++index) {
    const std::shared_ptr<const Matrix> component = plan->components.at(index);
    const Tally tally = brief.search(*component, less(meter.remaining(), nodes), {}).tally;
    nodes += tally.nodes.value_or(0);
    if (tally.ending == Ending::finished) {
      if (tally.solutions == 0) return exactly(0);
      counts.push_back(tally.solutions);
      continue;
    }
    if (const std::optional<Ending> ending = meter.expired()) {
      Estimate nothing = estimate_from(Sample(), 1, matrix);
      nothing.ending = *ending;
      return nothing;
    }
    uncounted.push_back(component);
  }
  if (uncounted.empty()) return exactly(product_of(counts));
  const auto [sample, ending] = survey(uncounted, sampling, less(meter.remaining(), nodes));
  Estimate estimate = estimate_from(sample, product_of(counts), matrix);
  estimate.ending = ending;
  return estimate;
}

}  // namespace quadrille::cover
