// Plain text and CSV. Each line is a comment, a rule, a row of a grid, a record, or else a title.
#pragma once

#include <string>
#include <vector>

#include "io/damage.hpp"
#include "io/row_blocks.hpp"
#include "io/sheet.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 10U;

class TextReader {
 public:
  explicit TextReader(Decoder& decoder);
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;

  void add_line(std::size_t number, std::string_view text);
  void finish();

  /// Nothing but titles and comments so far.
  [[nodiscard]] bool is_in_preamble() const {
    return decoder_.record_count() == 0 && blocks_.empty() && !held_ && quoted_.empty();
  }

 private:
  [[nodiscard]] bool is_comment(std::string_view text) const;
  void continue_quoted_field(std::size_t number, std::string text);
  void abandon_quoted_field();

  void classify(const Line& line);
  bool passes_over(std::string_view content);
  bool take_sheet_row(const Line& line);
  bool take_row_of_candidates(const Line& line, const Cells& cells);
  void take_record(const Line& line, std::vector<Table::Candidate> candidates);
  void take_remainder(const Line& line, Cells cells);

  void hold(Reading grid);
  void release_held();
  void close_grids();
  void deliver_grids();
  void deliver(const Reading& record);
  void note_length(std::size_t number, std::size_t length);

  Decoder& decoder_;
  const ReadOptions& options_;
  RowBlocks blocks_;
  Sheet sheet_;
  Table table_;
  Numbering numbering_;
  std::optional<Reading> held_;     // The latest grid of rows, until it is clear that no map or cages follow.
  std::optional<Line> last_title_;  // Above the first record, which may show it to be a damaged one.
  std::size_t last_record_line_ = 0;
  bool is_among_records_ = false;  // No grid of rows has come since the latest one-line record.
  bool is_passing_over_ = false;   // A section that belongs to the grid above it.
  /// Consecutive lines of one length. If several are titles with digits, they are a grid in some unknown
  /// style.
  struct EvenLines {
    std::size_t first = 0;
    std::size_t length = 0;
    std::size_t titles = 0;
  } even_lines_;
  std::size_t first_quoted_ = 0;
  std::vector<std::string> quoted_;  // The lines of a record whose quoted field is still open.
};

}  // namespace quadrille::io
