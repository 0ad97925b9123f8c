// Exact-cover problems in the text format of Knuth's DLX1, DLX2 and DLX3, or as a 0/1 matrix.
#pragma once

#include "io/input.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxItems = 1'000'000;
inline constexpr std::size_t kMaxOptions = 10'000'000;
inline constexpr std::size_t kMaxEntries = 30'000'000;
inline constexpr std::size_t kMaxCoverBytes = std::size_t{512} << 20U;

/// Throws InputError at the first fault, since a problem with one option missing is another problem.
CoverFile read_cover(Input& input);

}  // namespace quadrille::io
