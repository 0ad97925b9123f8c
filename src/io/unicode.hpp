// Encodings and typography, through ICU.
#pragma once

#include <string>
#include <string_view>

#include "io/input.hpp"

namespace quadrille::io {

/// Converts from whatever encoding a byte-order mark names, and drops the mark. Other bytes pass unchanged.
ByteSource as_utf8(ByteSource source);

/// What to_ascii writes for a character that has no ASCII meaning in a grid.
inline constexpr char kForeign = '\x7F';

/// Undoes what word processors and web pages do to a grid: no-break spaces, wide digits, an ellipsis for
/// three dots, a middle dot for a blank, box-drawing frames.
std::string to_ascii(std::string_view utf8);

}  // namespace quadrille::io
