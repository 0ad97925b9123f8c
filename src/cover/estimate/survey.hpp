// Estimates the counts of components, each in *stages* of more and more probes.
//
// The early stages learn what a probe costs in work and memory, and which rule suits the problem. They also
// leave an answer if the time runs out. The answer is that of the last stage, and not a mean of all, because
// small populations have heavier tails.
#pragma once

#include <memory>

#include "cover/estimate/sample.hpp"

namespace quadrille::cover {

struct Surveyed {
  Sample sample;
  Ending ending = Ending::finished;
};

/// Of their product. There must be at least one. They take their stages in turn.
Surveyed survey(std::span<const std::shared_ptr<const Matrix>> components, Sampling sampling, const Job& job);

}  // namespace quadrille::cover
