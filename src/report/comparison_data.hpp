// A comparison for programs to read.
#pragma once

#include "report/comparison_report.hpp"

namespace quadrille::report {

std::string comparison_as_json(const ComparisonReport& report);
/// The same fields, a row for each result.
std::string comparison_as_csv(const ComparisonReport& report);

}  // namespace quadrille::report
