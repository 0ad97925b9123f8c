// The fields of a CSV record, through libcsv.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::io {

using Fields = std::vector<std::string>;

/// Tab, semicolon or comma: the one that stands beside the longest word if that may be a puzzle, and
/// otherwise the commonest outside quotes.
char likeliest_separator(std::string_view record);

/// Trims each field. Nothing, if a quoted field is still open at the end.
std::optional<Fields> split_fields(std::string_view record, char separator);

}  // namespace quadrille::io
