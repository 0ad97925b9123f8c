// All that a run of `compare` has to tell, for the renderers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quadrille/compare.hpp"

namespace quadrille::report {

/// Users store these results. Fields may be added, but none may be removed or change its meaning.
inline constexpr int kComparisonVersion = 1;

/// A result beside that of an earlier run.
struct Change {
  double earlier_microseconds;
  double ratio;   ///< The time now over the time then.
  bool is_bound;  ///< The earlier time is a lower bound.
  bool slower;    ///< By more than the tolerance and both spreads.
};

struct ComparisonReport {
  Comparison comparison;
  std::string command;
  std::vector<std::string> remarks;                 ///< On the input and the baseline.
  std::vector<std::optional<Change>> changes = {};  ///< With a baseline, one for each result.

  [[nodiscard]] std::optional<Change> change_of(const Measurement& m) const {
    return changes.empty() ? std::nullopt : changes[&m - comparison.results.data()];
  }
};

/// A contestant is judged by its times without start-up, where they were taken and can be trusted.
inline bool goes_by_net_time(const Measurement& m) { return m.external && !m.outcome && !m.net_is_rough; }

inline std::span<const double> fair_times(const Measurement& m) {
  return goes_by_net_time(m) ? m.net_microseconds : m.microseconds;
}

/// A program that ran out of time on a problem has a `failure` that says so, but is only slow.
inline bool has_failed(const Measurement& m) {
  return !m.failure.empty() && m.outcome != Measurement::Outcome::gave_up;
}

/// Runs that differ by more than this share of their median make a figure noisy.
inline constexpr double kNoisySpread = 0.1;

}  // namespace quadrille::report
