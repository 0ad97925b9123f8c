// Records of one line each, in columns. The columns are a line's fields or, if it has just one, its words;
// a bare puzzle is a table of one column.
//
// Each record that is read by its content settles the *layout*. Later lines are tried against that alone,
// which is quick, and are searched only if they do not fit.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/decoder.hpp"
#include "io/fields.hpp"
#include "io/names.hpp"

namespace quadrille::io {

/// A line, in ASCII, and its fields.
struct Line {
  std::size_t number;
  std::string text;
  char separator;
  Fields fields;
};

struct Layout {
  char separator = 0;  ///< Zero for words.
  std::size_t columns = 0;
  std::size_t column = 0;  ///< The puzzle's.
  std::size_t cells = 0;
  char blank = '.';
  std::string first_word = {};
  bool is_plain = false;  ///< Nothing beside the puzzle, such as a map of regions, bears on its verdict.
};

class Table {
 public:
  explicit Table(Decoder& decoder) : decoder_(decoder), options_(decoder.options()) {}

  /// Reads the line if it fits the layout and holds a plain 9x9 puzzle.
  bool read_strictly(std::size_t number, std::string_view text);

  /// At the table's separator if that gives the table's number of fields. Nothing, if a quote stays open.
  [[nodiscard]] std::optional<Line> split(std::size_t number, std::string text) const;

  /// A field or word that may be a whole grid.
  struct Candidate {
    std::size_t column;
    Reading grid;
  };
  [[nodiscard]] std::vector<Candidate> candidates_in(const Line& line) const;

  /// The line's puzzle, which settles the layout, or why it has none.
  Reading choose(const Line& line, std::vector<Candidate> candidates);

  /// For a line that is one puzzle and nothing else.
  void settle_on_bare(const Cells& cells);

  /// Whether the line has the fields of this table's rows, and is not its header.
  [[nodiscard]] bool has_row(const Line& line) const;

  /// Any title may turn out to be the header. Returns whether it names a column.
  bool note_title(const Line& line);

  [[nodiscard]] const std::optional<Layout>& layout() const { return layout_; }

 private:
  struct Header {
    char separator = 0;
    std::vector<Role> roles;
  };

  [[nodiscard]] Role role_at(std::size_t column) const;
  [[nodiscard]] std::optional<std::size_t> named_column() const;
  void keep_likeliest(std::vector<Candidate>& candidates, const Layout& found) const;

  Decoder& decoder_;
  const ReadOptions& options_;
  Header header_;
  std::optional<Layout> layout_;
  bool may_be_full_ = false;  // The layout's column is the puzzle's even when it has no blank.
};

}  // namespace quadrille::io
