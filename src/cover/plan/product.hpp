// The way back from components to the whole: counts multiply, and a listing is every combination.
#pragma once

#include <optional>

#include "cover/plan/plan.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

/// Searches one component. A brief search may return nothing, and has then shown nothing.
using ComponentSearch =
    std::function<std::optional<Tally>(const Matrix&, const Job&, const Visitor&, bool is_brief)>;

/// The tally has no costs.
Tally search_product(const Plan& plan, const Job& job, const Visitor& visit, const ComponentSearch& search);

}  // namespace quadrille::cover
