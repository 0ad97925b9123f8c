// The one decision about a cover problem's file, from its first lines: its format and, for a table, its
// separator, header and columns. Nothing here consumes the input.
#pragma once

#include "io/input.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

/// Empty if the line is blank, or begins with | or //. Otherwise the line as far as any word that begins with
/// //.
std::string_view uncommented(std::string_view line);

/// The first lines that are not blank or comments.
std::vector<std::string> peek_lines(Input& input, std::size_t most);

/// Knuth's format if the lines fit it, as most files are in it, and otherwise a matrix if they are mostly its
/// entries. Throws InputError if they could be two things.
CoverFormat format_of_problem(Input& input, Lines lines);

/// Whether brackets, and not line ends, show where a matrix's rows end.
bool has_nested_arrays(Lines lines);

/// Columns are numbered from 0.
struct TableLayout {
  Heading heading;  ///< It has no header if the columns have no names.
  std::size_t first_line = 1;
  std::size_t width = 0;  ///< The number of fields in a row.
  std::optional<std::size_t> name = {};
  std::optional<std::size_t> cost = {};
  std::optional<std::size_t> items = {};  ///< A table that has none is a matrix.
  std::vector<std::size_t> skipped = {};
  std::vector<std::size_t> entries = {};  ///< A matrix's column for each item.
  std::vector<std::size_t> margins = {};  ///< Its other columns, which must stay empty.
  std::optional<std::size_t> promised_rows = {};

  /// Whether a cell may be text, which could look like a comment.
  [[nodiscard]] bool has_given_columns() const { return name || cost || items || !skipped.empty(); }
};

/// Throws InputError if a column is missing, or if it is not clear where the rows begin.
TableLayout layout_of_table(Input& input, const CoverReadOptions& options);

/// A row of a table that has nothing but entries, less any comment. In words, a row of joined digits is
/// split.
void split_entries(std::string_view line, char separator, Fields& fields);

}  // namespace quadrille::io
