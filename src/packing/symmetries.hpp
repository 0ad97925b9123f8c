// The rotations and reflections that take a puzzle to itself.
#pragma once

#include "packing/model.hpp"

namespace quadrille::packing {

/// The image of each item and of each option of a problem.
struct Symmetry {
  std::vector<Item> items;
  std::vector<Option> options;
};

/// Each moves the cells in another way; the first moves nothing.
/// Their memory is held in `allowance`.
std::vector<Symmetry> symmetries_of(const Model& model, Allowance& allowance);
std::uint64_t most_bytes_of_symmetries(const Model& model);

}  // namespace quadrille::packing
