// Counting and listing the solutions of a packing by way of its symmetries.
#pragma once

#include "packing/model.hpp"

namespace quadrille::packing {

using Visitor = std::function<bool(std::span<const Option>)>;

/// Only the listing takes `with` and `without`.
Tally count_all(const Model& model, const CoverSettings& settings);

/// One solution for each class of those that the symmetries take to each other.
Tally count_distinct(const Model& model, const CoverSettings& settings);
Tally list_distinct(const Model& model, const Visitor& visit, const CoverSettings& settings);

}  // namespace quadrille::packing
