// A reason for the lack of a solution speaks of items, so CoverSettings::with is restated in their terms.
#pragma once

#include "quadrille/exact_cover.hpp"

namespace quadrille::run {

/// Empties `settings.with`. An option that has an item which is covered exactly once is forced by adding that
/// item's other options to `settings.without`. Any other gets a new item, after the problem's own, and
/// `name_for` is asked for the name of each in turn.
CoverProblem with_as_items(const CoverProblem& whole, CoverSettings& settings,
                           const std::function<std::string(Option)>& name_for);

}  // namespace quadrille::run
