// What some independent runs of a population say of a count.
#pragma once

#include "cover/estimate/population.hpp"

namespace quadrille::cover {

/// With fewer runs, their spread says too little for an interval.
inline constexpr std::uint64_t kFewestRuns = 16;

struct Sample {
  Sample() = default;
  /// `all_probes` is that of the runs together.
  Sample(std::span<const Run> runs, std::uint64_t all_probes);

  /// That of a product of independent counts.
  Sample& operator*=(const Sample& other);

  /// The ends of a 95% interval.
  [[nodiscard]] Magnitude low() const;
  [[nodiscard]] std::optional<Magnitude> high() const;

  Magnitude mean;
  Magnitude median;
  double error = 0;      ///< The standard error, as a part of the mean.
  double variation = 0;  ///< The standard deviation of a run, likewise.
  bool is_even = false;  ///< No few runs carry the mean, so the error can be believed.
  bool is_exact = false;
  std::uint64_t probes = 0;
  std::uint64_t hits = 0;
  double work = 0;
  std::uint64_t bytes = 0;  ///< Of the largest run.
};

}  // namespace quadrille::cover
