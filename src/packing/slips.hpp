// Any letters can draw pieces, so a misspelt statement below such a picture would pass for one more row.
// These tell words from rows.
#pragma once

#include <span>
#include <string_view>

namespace quadrille::packing {

/// Whether `word` begins with `meant`, or is that but for one letter added, dropped, changed or moved.
bool is_slip_for(std::string_view word, std::string_view meant);

/// A word of a flat picture's row that reads as English does: in lower case, out of alphabetical order, and
/// with four letters or more that touch none of their own kind. Empty if there is none.
std::string_view word_in_row(std::span<const std::string_view> rows, std::size_t row);

}  // namespace quadrille::packing
