// The way back from components to the whole: counts multiply, and a listing is every combination.
#pragma once

#include <optional>

#include "cover/plan/plan.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

/// Searches one component. A brief search may return nothing, and has then shown nothing.
using ComponentSearch =
    std::function<std::optional<Tally>(const Matrix&, const Job&, const Visitor&, bool is_brief)>;

/// The tally has no costs. A count that `is_saved` to a checkpoint makes no long search for a first solution,
/// since that could not be saved.
Tally search_product(const Plan& plan, const Job& job, const Visitor& visit, const ComponentSearch& search,
                     bool is_saved);

}  // namespace quadrille::cover
