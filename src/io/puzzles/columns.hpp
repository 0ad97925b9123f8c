// Which column of a record is its puzzle. The columns are the fields of a table's row, or the words of a
// line.
#pragma once

#include "io/puzzles/decoder.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 10U;
inline constexpr const char* kRecordTooLong = "the line is longer than the limit of 64 KB for a record";

/// A column that may be a whole grid.
struct Candidate {
  std::size_t column;
  Reading grid;
};
using Candidates = std::vector<Candidate>;

/// The words of an ASCII text that are grids, or else the one grid that they make together. A few cells that
/// stand apart could be a row or a date, so they count only if a puzzle `is_expected`.
Candidates grids_in(std::size_t line, std::string_view text, const ReadOptions& options,
                    bool is_expected = false);

/// As in 6.5E+79: what is left of a puzzle of digits that a spreadsheet took for a number.
bool is_rounded_number(std::string_view field);

/// A record that is searched settles the layout, and later ones are first tried against that alone, which is
/// quick.
class Columns {
 public:
  Columns(Decoder& decoder, const Heading& heading);

  /// Reads the record if `field`, from the layout's column, is a plain 9x9 puzzle.
  bool accept_plain(std::size_t line, std::string_view field, const RawRow& row) {
    constexpr std::size_t kRoomForTwo = 121;
    const bool needs_blank = !is_named_ && row.text.size() > kRoomForTwo;
    return is_plain_ && decoder_.accept_plain(line, field, row, needs_blank);
  }

  /// The record's puzzle, or why it has none.
  Reading choose(std::size_t line, std::span<const std::string_view> columns, Candidates candidates);
  /// For a record that was found in some other way.
  void settle(Layout layout, const Cells& cells);

  [[nodiscard]] Role role_at(std::size_t column) const;
  [[nodiscard]] const std::optional<Layout>& layout() const { return layout_; }

 private:
  void keep_likeliest(Candidates& candidates, std::size_t column_count) const;

  Decoder& decoder_;
  const ReadOptions& options_;
  const Heading& heading_;
  std::vector<Role> roles_;  // Of the header's columns.
  std::optional<Layout> layout_;
  bool is_plain_ = false;  // Nothing beside the puzzle, such as a map of regions, bears on its verdict.
  bool is_named_ = false;  // The layout's column is the puzzle's even when it has no blank.
};

}  // namespace quadrille::io
