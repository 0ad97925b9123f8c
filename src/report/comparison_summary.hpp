// A comparison on several exact-cover problems, taken as one experiment.
#pragma once

#include "report/comparison_report.hpp"
#include "report/text_table.hpp"

namespace quadrille::report {

// The summary is that of a Comparison, and is not empty.

/// Beyond solved, wrong, best on and PAR-2, it has a column only for what befell some contestant.
TextTable table_of_standings(std::span<const Standing> summary);
/// Who solved the most, and who was wrong.
std::string finding_of_standings(std::span<const Standing> summary);

}  // namespace quadrille::report
