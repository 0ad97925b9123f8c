// One grid in one piece of text: a line, a table's field, a JSON string or an XML attribute.
#pragma once

#include "io/reading.hpp"

namespace quadrille::io {

/// The text, if some program's notation marks it as a record: a line of HoDoKu's library, a game that
/// OpenSudoku saved, or a game ID, which is refused.
std::optional<Reading> read_marked_record(std::size_t line, std::string_view text);

/// Such a record, or cells: on one line, or in rows with a size line or titles around them.
/// Nothing if the text does not look like a whole grid, even a damaged one.
std::optional<Reading> read_grid(std::size_t line, std::string_view text, const ReadOptions& options);

}  // namespace quadrille::io
