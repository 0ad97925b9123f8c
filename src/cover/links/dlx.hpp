// The walkers on dancing links.
#pragma once

#include "cover/walker.hpp"

namespace quadrille::cover {

std::unique_ptr<Walker> make_dlx(const Modifiers& modifiers = {});
/// It only counts, and looks its subproblems up in the cache. A cache serves one matrix.
std::unique_ptr<Walker> make_link_memo(const Modifiers& modifiers, std::shared_ptr<CountCache> cache);

/// What Walker::bytes() would be.
inline std::uint64_t bytes_of_links(const Matrix& matrix) {
  return 1024 + (16 * matrix.items.size()) +
         (40 * (std::uint64_t{matrix.option_count()} + matrix.item_count));
}

}  // namespace quadrille::cover
