// A comparison as a page. pages/compare.js describes the data that it gets.
#pragma once

#include "report/comparison_report.hpp"

namespace quadrille::report {

std::string comparison_as_page(const ComparisonReport& report);

}  // namespace quadrille::report
