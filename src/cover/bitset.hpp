// The builds of the bit-set solver, one for each instruction set.
#pragma once

#include "cover/solver.hpp"

namespace quadrille::cover {

template <InstructionSet kSet>
std::unique_ptr<Solver> make_bitset_kernel();

}  // namespace quadrille::cover
