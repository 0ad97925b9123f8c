// Tells a title from what is left of a record, when a line holds no whole grid.
#pragma once

#include <optional>

#include "io/table.hpp"

namespace quadrille::io {

/// Whether the line is one long word with many digits, or with a character for each cell of a 9x9 grid.
/// No title looks like that, whatever the layout.
bool is_garbled_record(const Line& line);

/// Whether the line could be the beginning of a record in this layout.
bool begins_like_record(const Line& line, const Layout& layout);

/// Whether the line, standing in the body of a table, is one of its rows cut short or split wrongly.
bool is_broken_row(const Line& line, const Layout& layout);

/// A number alone on a line may be a count of the records below, or a label for each, or a record cut short.
class Numbering {
 public:
  /// The number, if that is all that the line holds.
  static std::optional<std::size_t> number_in(std::string_view text);

  /// Whether the number is a title, after so many records. It is above the first record, and wherever an
  /// earlier number has led us to expect another.
  bool admits(std::size_t number, std::size_t records);

 private:
  std::optional<std::size_t> last_;
  std::size_t records_before_last_ = 0;
  bool labels_each_ = false;
};

}  // namespace quadrille::io
