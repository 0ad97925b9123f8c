// From the tallies of each puzzle to the figures of a comparison.
#pragma once

#include <span>

#include "run/compare/sample.hpp"

namespace quadrille::run {

std::optional<double> median_of(std::span<const double> ascending);
/// The range as a share of the median.
double spread_of(std::span<const double> ascending);

/// Nothing if both totals are bounds, since their ratio then says nothing.
std::optional<Pruning> pruning_of(Distribution::Figure own, Distribution::Figure other);
/// The search with no cleverness, against which pruning is measured, if it took part.
const Measurement* yardstick_of(std::span<const Measurement> measurements);

/// Fills in what follows from Measurement::tallies, for the engines of one sample.
void add_statistics(std::span<Measurement> measurements, const Sample& sample);

}  // namespace quadrille::run
