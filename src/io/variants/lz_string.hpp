// Pieroxy's lz-string, in base 64: the packing of f-puzzles' links.
#pragma once

#include <string>
#include <string_view>

namespace quadrille::io {

inline constexpr std::size_t kMostUnpackedBytes = std::size_t{1} << 20U;

/// The text may have the escapes of a URL. Each character beyond ASCII comes out as `?`, since only titles
/// and notes have them. Throws std::invalid_argument if it is damaged, or unpacks past the limit.
std::string unpack_lz_string(std::string_view packed);

}  // namespace quadrille::io
