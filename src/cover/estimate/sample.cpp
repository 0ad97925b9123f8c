#include "cover/estimate/sample.hpp"

namespace quadrille::cover {
namespace {

/// How many standard errors the interval reaches down and up, on a scale of logarithms. A sample that lacks
/// the rare heavy runs is too low and looks too precise, so it reaches further up.
constexpr double kErrorsBelow = 2.3;
constexpr double kErrorsAbove = 3;
constexpr double kLargestError = 0.25;

/// Near e to this power, by operations that every machine rounds alike.
double growth_by(double power) { return 1 + (power * (1 + (power * (0.5 + (power / 6))))); }

}  // namespace

Sample::Sample(std::span<const Run> runs, std::uint64_t all_probes)
    : is_exact(std::ranges::all_of(runs, &Run::is_exact)), probes(all_probes) {
  std::vector<Magnitude> values;
  for (const Run& run : runs) {
    values.push_back(run.solutions);
    hits += run.hits;
    work += run.work;
    bytes = std::max(bytes, run.bytes);
  }
  hits = std::min(hits, probes);
  std::ranges::sort(values, std::less());
  median = values[values.size() / 2];
  const std::int64_t unit = values.back().exponent;
  const auto count = static_cast<double>(values.size());
  double average = 0;
  for (const Magnitude value : values) average += value.in_units(unit) / count;
  mean = is_exact ? runs.front().solutions : Magnitude{average, unit}.normalised();
  is_even = is_exact;
  if (is_exact || average == 0 || runs.size() < kFewestRuns) return;

  double variance = 0;
  for (const Magnitude value : values) {
    const double deviation = (value.in_units(unit) / average) - 1;
    variance += deviation * deviation / (count - 1);
  }
  variation = std::sqrt(variance);
  // Runs that all agree may still have missed a branch that one probe in so many takes.
  error = std::sqrt(variance / count) + (1 / static_cast<double>(probes));
  is_even = variance <= std::sqrt(count / kFewestRuns);
}

Sample& Sample::operator*=(const Sample& other) {
  if (is_exact && hits == 0) return *this;
  if (other.is_exact && other.hits == 0) return *this = other;
  mean = mean * other.mean;
  error = std::sqrt((error * error) + (other.error * other.error));
  is_even = is_even && other.is_even;
  is_exact = is_exact && other.is_exact;
  probes = std::max(probes, other.probes);
  hits = std::min(hits, other.hits);
  return *this;
}

// Whatever its tails, an unbiased estimate is over 20 times the truth in at most one case of 20 (Markov).
Magnitude Sample::low() const {
  return mean * Magnitude{1 / (high() ? growth_by(kErrorsBelow * error) : 20)};
}

std::optional<Magnitude> Sample::high() const {
  if (!is_even || error > kLargestError) return std::nullopt;
  return mean * Magnitude{growth_by(kErrorsAbove * error)};
}

}  // namespace quadrille::cover
