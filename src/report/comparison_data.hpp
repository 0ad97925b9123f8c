// A comparison for programs to read, and as a page.
#pragma once

#include <string>

#include "quadrille/compare.hpp"

namespace quadrille::report {

/// Users store these results. Fields may be added, but none may be removed or change its meaning.
inline constexpr int kComparisonVersion = 1;

std::string comparison_as_json(const Comparison& comparison);
/// The same fields, a row for each result.
std::string comparison_as_csv(const Comparison& comparison);
std::string comparison_as_page(const Comparison& comparison);

}  // namespace quadrille::report
