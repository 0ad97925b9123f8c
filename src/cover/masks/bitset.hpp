// The walker on masks.
#pragma once

#include "cover/walker.hpp"

namespace quadrille::cover {

/// With a cache, it looks its subproblems up there. A cache serves one matrix.
std::unique_ptr<Walker> make_bitset(InstructionSet set, const Modifiers& modifiers = {},
                                    std::shared_ptr<CountCache> cache = nullptr);

/// Whether the masks of this matrix fit in the memory that `bitset` allows itself.
bool bitset_can_do(const Matrix& matrix);

/// What Walker::bytes() would be.
std::uint64_t bytes_of_masks(const Matrix& matrix);

/// Whether masks are likely to be quicker than links.
bool bitset_suits(const Matrix& matrix, bool remembering = false);

/// Defined in each build of the kernel.
template <InstructionSet kSet>
std::unique_ptr<Walker> make_bitset_kernel(const Modifiers& modifiers, std::shared_ptr<CountCache> cache);

}  // namespace quadrille::cover
