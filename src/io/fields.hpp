// The fields of a CSV record, through libcsv.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::io {

using Fields = std::vector<std::string>;

/// Splits at whichever of tab, semicolon and comma is commonest outside quotes, and trims each field.
/// Nothing, if a quoted field is still open at the end.
std::optional<Fields> split_fields(std::string_view record);

}  // namespace quadrille::io
