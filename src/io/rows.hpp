// A record's *row*: its text as it came, with whatever stands beside the puzzle, and where each field lies in
// it. That is a line, a record of a table, or a JSON object or array. A grid that is spread over lines has
// none.
#pragma once

#include <memory>
#include <memory_resource>

#include "io/text.hpp"

namespace quadrille::io {

/// The parser of CSV, and of words if `separator` is zero. The fields lie within the row, less the spaces and
/// quotes around them, so that one can be changed and the rest kept. There are none if a quote is left open.
void split_row(std::string_view row, char separator, Fields& fields);

/// A field's text, with one quote where CSV has two.
std::string unquoted(std::string_view field);

/// What the rows of a table have in common, or JSON objects with the same keys.
struct Heading : std::enable_shared_from_this<Heading> {
  explicit Heading(char its_separator = 0, std::string_view its_header = "");

  /// By its number from 1, or by its name: exactly, or else in another letter case or punctuation.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;

  char separator;      ///< Zero for words, and in JSON.
  std::string header;  ///< As it came. Empty if there is none.
  std::vector<std::string> names;
  bool is_object = false;
};

struct RawRow {
  std::string_view text = {};
  std::span<const std::string_view> fields = {};
  const Heading* heading = nullptr;

  [[nodiscard]] bool is_object() const { return heading != nullptr && heading->is_object; }
  [[nodiscard]] char separator() const { return heading != nullptr ? heading->separator : '\0'; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const {
    return heading != nullptr ? heading->find(column) : Heading().find(column);
  }
  [[nodiscard]] bool is_empty() const {
    return fields.empty() ? trim(text).empty() : std::ranges::all_of(fields, &std::string_view::empty);
  }
  /// Empty if the row is too short.
  std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? fields[column] : "";
  }
};

/// Copies of rows.
class RowList {
 public:
  void add(const RawRow& row);
  /// Empty if there is none.
  RawRow operator[](std::size_t index) const { return index < rows_.size() ? rows_[index] : RawRow(); }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::vector<RawRow> rows_;
  std::shared_ptr<std::pmr::monotonic_buffer_resource> memory_;  // Of their texts and fields.
  std::vector<std::shared_ptr<const Heading>> headings_;
  std::size_t bytes_ = 0;
};

}  // namespace quadrille::io
