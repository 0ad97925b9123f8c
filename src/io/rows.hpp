// A record's *row*: its text as it came, with whatever stands beside the puzzle. That is a line, a record of
// a table, or a JSON object on one line. A grid that is spread over lines has none.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/cells.hpp"

namespace quadrille::io {

/// What the rows of a table have in common.
struct Heading {
  char separator = 0;       ///< Zero for words.
  std::string header = {};  ///< As it came. Empty if there is none.
  std::vector<std::string> names = {};

  Heading() = default;
  Heading(char its_separator, std::string_view its_header);
};

struct RawRow {
  std::string_view text = {};
  const Heading* heading = nullptr;

  [[nodiscard]] bool is_object() const { return text.starts_with('{') && text.ends_with('}'); }
};

/// Rows under one heading, end to end.
class RowList {
 public:
  void add(std::string_view row) { ends_.push_back(text_.append(row).size()); }
  /// Empty if there is none.
  RawRow operator[](std::size_t index) const {
    if (index >= ends_.size()) return {};
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return {std::string_view(text_).substr(start, ends_[index] - start), heading.get()};
  }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }

  std::shared_ptr<const Heading> heading;

 private:
  std::string text_;
  std::vector<std::size_t> ends_;
};

/// Both lie within the row or its heading, less spaces and quotes around them.
struct Field {
  std::string_view name;  ///< Empty if it has none.
  std::string_view text;
};

/// Rewrites `fields`. Unlike libcsv it copies nothing, so that one field can be changed and the rest kept.
/// False if a quote is left open.
bool split_row(const RawRow& row, std::vector<Field>& fields);

/// The cells of a field that holds a grid, in any notation.
Cells cells_in_field(std::string_view text);

/// Finds a field by one of some names, in any letter case, or by its number from 1.
class FieldFinder {
 public:
  /// The names are in order of preference.
  explicit FieldFinder(std::vector<std::string> names);

  /// A column that the heading has but the row lacks gives a place past the end of `fields`.
  std::optional<std::size_t> place_in(const RawRow& row, const std::vector<Field>& fields);

 private:
  std::vector<std::string> wanted_;
  std::optional<std::size_t> number_;
  std::vector<std::string> known_names_;  // Of the latest row, in which the answer was:
  std::optional<std::size_t> known_place_;
};

}  // namespace quadrille::io
