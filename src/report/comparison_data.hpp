// A comparison for programs to read, and as a page.
#pragma once

#include <string>

#include "run/compare/comparison.hpp"

namespace quadrille::report {

/// Users store these results. Fields may be added, but none may be removed or change its meaning.
inline constexpr int kComparisonVersion = 1;

std::string comparison_as_json(const run::Comparison& comparison);
/// The same fields, a row for each result.
std::string comparison_as_csv(const run::Comparison& comparison);
std::string comparison_as_page(const run::Comparison& comparison);

}  // namespace quadrille::report
