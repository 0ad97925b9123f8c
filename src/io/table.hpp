// The one reader of tables, whether they hold puzzles, answers or the options of a cover problem. Its caller
// has looked at the head of the file, and fixed the separator and the header. From there on every record is a
// row, whatever it begins with.
#pragma once

#include "io/input.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

/// So many lines show the layout of a file.
inline constexpr std::size_t kHeadLines = 100;
/// But no more of them than begin within so many bytes.
inline constexpr std::size_t kHeadBytes = std::size_t{8} << 20U;

inline constexpr const char* kOpenQuote = "a quote is opened here and never closed";

class Table {
 public:
  Table(Input& input, const Heading& heading) : input_(input), heading_(std::make_shared<Heading>(heading)) {}

  /// Valid until the next call. A row that leaves a quote open is one line, and has no fields. This passes
  /// over a repeated header, as where files were joined, and a remark such as `# the rest` that has no
  /// separator.
  std::optional<RawRow> next();

  /// Where the latest row began.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const Heading& heading() const { return *heading_; }

 private:
  bool join_quoted_lines();

  Input& input_;
  std::shared_ptr<const Heading> heading_;
  std::size_t line_ = 0;
  std::string joined_;  // A row that spans lines.
  Fields fields_;
};

/// The message for a row that has another number of fields than the table.
std::string describe_misfit(std::size_t fields, std::size_t width);

}  // namespace quadrille::io
