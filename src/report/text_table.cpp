#include "report/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quadrille::report {
namespace {

std::string csv_field(std::string text) {
  // A spreadsheet would run a field that begins so as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, '?');
  return text;
}

std::string escape_markdown(const std::string& text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '&' ? "&amp;" : fmt::format("&{}t;", c == '<' ? 'l' : 'g');
      continue;
    }
    if (std::string_view("\\`*_[]|~$#!").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string to_aligned_text(const TextTable& table) {
  std::vector<std::size_t> widths(table.rows[0].size());
  for (const TextTable::Row& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto characters =
          std::ranges::count_if(row[column], [](unsigned char c) { return (c & 0xC0U) != 0x80U; });
      widths[column] = std::max<std::size_t>(widths[column], characters);
    }
  }
  std::string text;
  for (const TextTable::Row& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      text += column < table.text_columns ? fmt::format("{:<{}}  ", cell, widths[column])
                                          : fmt::format("{:>{}}  ", cell, widths[column]);
    }
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string to_markdown(const TextTable& table) {
  std::string text;
  for (const TextTable::Row& row : table.rows) {
    for (const std::string& cell : row) text += "| " + escape_markdown(cell) + ' ';
    text += "|\n";
    if (&row != table.rows.data()) continue;
    for (std::size_t column = 0; column < row.size(); ++column)
      text += column < table.text_columns ? "|---" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string to_csv(const TextTable& table) {
  std::string text;
  for (const TextTable::Row& row : table.rows) {
    for (const std::string& cell : row) text += csv_field(cell) + ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace quadrille::report
