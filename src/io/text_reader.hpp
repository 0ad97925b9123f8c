// Plain text and CSV. Each line is a comment, a title, a rule, a row of a grid, or a record with a whole
// puzzle.
#pragma once

#include <string>
#include <vector>

#include "io/row_blocks.hpp"
#include "io/sheet.hpp"
#include "io/table.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 10U;

class TextReader {
 public:
  explicit TextReader(Decoder& decoder)
      : decoder_(decoder), blocks_(decoder), sheet_(decoder), table_(decoder) {}

  void add_line(std::size_t number, std::string_view text);
  void finish();

  /// Nothing but titles and comments so far.
  [[nodiscard]] bool is_in_preamble() const {
    return decoder_.record_count() == 0 && blocks_.empty() && quoted_.empty();
  }

 private:
  struct Line {
    std::size_t number;
    std::string text;
  };

  bool try_plain_line(std::size_t number, std::string_view text);
  void continue_quoted_field(Line line);
  void abandon_quoted_field();
  void classify(std::size_t number, const std::string& text, const Fields& fields);
  void end_grids();
  void note_length(std::size_t number, std::size_t length);

  Decoder& decoder_;
  RowBlocks blocks_;
  Sheet sheet_;
  Table table_;
  /// Consecutive lines of one length. If several are titles with digits, they are a grid in some unknown
  /// style.
  struct EvenLines {
    std::size_t first = 0;
    std::size_t length = 0;
    std::size_t titles = 0;
  } even_lines_;
  std::vector<Line> quoted_;  // The lines of a record whose quoted field is still open.
};

}  // namespace quadrille::io
