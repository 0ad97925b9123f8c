// From the tallies of each puzzle to the figures of a comparison.
#pragma once

#include <span>

#include "run/compare/sample.hpp"

namespace quadrille::run {

/// Fills in what follows from Measurement::tallies, for the engines of one sample.
void add_statistics(std::span<Measurement> measurements, const Sample& sample);

}  // namespace quadrille::run
