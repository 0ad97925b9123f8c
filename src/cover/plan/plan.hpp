// The *plan*: what every question does to a problem before it searches.
#pragma once

#include <optional>

#include "cover/plan/components.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

/// A solution is the forced options, and one solution of each component.
struct Plan {
  std::vector<Label> forced;
  Components components;
};

/// Nothing if there is no solution. When the time is up it reduces less, and what it returns is still right.
std::optional<Plan> plan_for(const Matrix& matrix, const Meter& meter);

/// Whether there is no solution because the sizes of the options cannot add up, as trominoes cannot to 400.
/// The argument speaks only of the items that have an exact number of uses.
bool sizes_refute(const Matrix& matrix);

/// In halves, so that many small factors do not each cost the length of the product.
Count product_of(std::span<const Count> factors);

}  // namespace quadrille::cover
