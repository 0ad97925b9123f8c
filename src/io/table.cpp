#include "io/table.hpp"

#include <fmt/format.h>

namespace quadrille::io {
namespace {

constexpr std::size_t kMaxQuotedLines = 80;
constexpr std::size_t kMaxQuotedBytes = std::size_t{64} << 10U;

/// Or the fence around a table that was pasted. Not `# 12`, which may be what is left of a row.
bool is_remark(std::string_view line) {
  const std::size_t space = line.substr(0, 3).find(' ');
  if (space == kNowhere) return line.starts_with("```");
  const std::string_view mark = line.substr(0, space);
  return (mark == "#" || mark == "%" || mark == "|" || mark == "//") &&
         line.find_first_of("0123456789", space) != space + 1;
}

/// Whether the first lone quote stands before a word, and so cannot close a field of an earlier line.
bool opens_field(std::string_view line) {
  std::size_t quote = line.find('"');
  while (quote != kNowhere && line.substr(quote).starts_with("\"\"")) quote = line.find('"', quote + 2);
  return quote != kNowhere && quote + 1 < line.size() && !parts_words(line[quote + 1]);
}

}  // namespace

std::optional<RawRow> Table::next() {
  while (std::optional<std::string_view> text = input_.next_line()) {
    line_ = input_.line_number();
    split_row(*text, heading_->separator, fields_);
    if (fields_.empty() && heading_->separator != 0) {
      joined_ = *text;
      const std::size_t length = joined_.size();
      if (!join_quoted_lines()) joined_.resize(length);
      text = joined_;
    }
    const bool is_header = !text->empty() && *text == heading_->header;
    if (!is_header && (fields_.size() != 1 || !is_remark(*text)))
      return RawRow{*text, fields_, heading_.get()};
  }
  return std::nullopt;
}

/// If the quote is never closed, the damage is the first line's alone.
bool Table::join_quoted_lines() {
  std::size_t last = line_;
  for (const Input::Lookahead lookahead(input_); fields_.empty(); ++last) {
    const std::optional<std::string_view> line = input_.next_line();
    if (!line || last + 1 == line_ + kMaxQuotedLines || joined_.size() + line->size() > kMaxQuotedBytes ||
        opens_field(*line))
      return false;
    split_row(joined_.append("\n").append(*line), heading_->separator, fields_);
  }
  input_.skip_to(last + 1);
  return true;
}

std::string describe_misfit(std::size_t fields, std::size_t width) {
  return fmt::format("this row has {} field{}, where the others have {}{}", fields, fields == 1 ? "" : "s",
                     width, fields > width ? "; a cell that holds the separator needs quotes" : "");
}

}  // namespace quadrille::io
