// Cuts a symmetric problem down to the shares that need searching.
#pragma once

#include "packing/symmetries.hpp"

namespace quadrille::packing {

using Group = std::vector<const Symmetry*>;

/// The solutions that use only these options. The symmetries of the whole problem take them to `weight` times
/// as many, and two of them are alike only if one of the symmetries in `group` takes the one to the other.
struct Share {
  std::vector<Option> options;
  Group group;
  std::uint64_t weight = 1;
};

/// Every solution of `whole` is the image of one in just one of these. Their memory is held in `allowance`.
std::vector<Share> shares_of(const CoverProblem& problem, const Share& whole, Allowance& allowance);

}  // namespace quadrille::packing
