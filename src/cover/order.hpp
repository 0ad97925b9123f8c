// Orders the items for a narrow frontier.
//
// Take the primary items one by one, and with each all of its options that are left. The *frontier* is then
// the items that are in both an option taken and an option left. Its *width* is the bits that it takes to say
// how those items stand.
#pragma once

#include <vector>

#include "cover/matrix.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

struct ItemOrder {
  std::vector<Item> items;  ///< All the primary ones, and with `Taken::uncoloured` perhaps others.
  double cost = 0;          ///< The sum, over the items, of the square root of 2 to the width.
  double reads = 0;         ///< The work of finding it, in entries of the matrix.
};

/// Which items may be taken. Where pieces go into a tray, only its cells, which are secondary, give a narrow
/// order.
enum class Taken : std::uint8_t { primary, uncoloured };

/// The best of the given order and some greedy ones. It depends on the matrix alone, unless the time runs
/// out.
ItemOrder frontier_order(const Matrix& matrix, const Meter& meter, Taken taken = Taken::primary);

}  // namespace quadrille::cover
