// Finds the puzzle on a line that holds other things too: by the table's header, or else by content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/decoder.hpp"
#include "io/fields.hpp"

namespace quadrille::io {

enum class Role : std::uint8_t { other, puzzle, solution };

/// What the name of a column, key or attribute says about its content, in any letter case.
/// With --column, that name alone means the puzzle.
Role role_of(std::string_view name, const ReadOptions& options);

class Table {
 public:
  explicit Table(Decoder& decoder) : decoder_(decoder) {}

  /// A field or word that may be a whole grid.
  struct Candidate {
    std::size_t column;
    Cells cells;
  };

  /// Columns are the fields or, if there is just one, its words.
  [[nodiscard]] std::vector<Candidate> candidates_in(const Fields& fields) const;

  /// Whether a line with no candidate is a record that has lost its puzzle, rather than a title.
  [[nodiscard]] bool expects_puzzle_in(const Fields& fields) const;

  /// Any title may turn out to be the header.
  void note_title(const Fields& fields);

  void decode(std::size_t line, const Fields& fields, std::vector<Candidate> candidates);

  /// The last record's puzzle was in the first column, so it is safe to look no further than that.
  [[nodiscard]] bool puzzle_leads() const { return last_column_ == 0; }

 private:
  [[nodiscard]] Role role_at(std::size_t column) const;
  [[nodiscard]] std::optional<std::size_t> named_column() const;
  void keep_likeliest(std::vector<Candidate>& candidates, std::size_t field_count) const;

  Decoder& decoder_;
  std::vector<Role> header_;
  std::size_t header_fields_ = 0;
  std::optional<std::size_t> last_column_;
  std::size_t last_field_count_ = 0;
};

}  // namespace quadrille::io
