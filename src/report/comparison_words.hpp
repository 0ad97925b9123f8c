// The sentences of a comparison: what it found, what to beware of, and how it was made.
#pragma once

#include "report/comparison_report.hpp"

namespace quadrille::report {

// The results are those of one corpus.

/// Which was fastest, and how much less dancing links searched. It claims no more than the figures bear.
std::string finding_of(std::span<const Measurement> results);
/// Wrong answers and slowdowns.
std::vector<std::string> failures_of(std::span<const Measurement> results, const ComparisonReport& report);
/// Scores, start-up times and noise. A problem among several has only the notes that the summary and the
/// method do not make for all.
std::vector<std::string> notes_on(std::span<const Measurement> results, const CompareOptions& options,
                                  bool has_summary = false);

/// How the figures were taken, and how to read them.
std::vector<std::string> method_of(const Comparison& comparison);

}  // namespace quadrille::report
