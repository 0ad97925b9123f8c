// The engine `auto`:
//
//   1. A brief search settles most problems.
//   2. The plan reduces the problem, and splits it into components.
//   3. Each component gets a brief search too, and then the portfolio.
#pragma once

#include "cover/searcher.hpp"

namespace quadrille::cover {

std::unique_ptr<Searcher> make_automatic(InstructionSet set, std::uint64_t seed = 1);

}  // namespace quadrille::cover
