// Rows of text as an aligned table, Markdown or CSV. Whatever a cell holds, it stays text.
#pragma once

#include <string>
#include <vector>

namespace quadrille::report {

struct TextTable {
  using Row = std::vector<std::string>;

  std::vector<Row> rows;         ///< The first is the header.
  std::size_t text_columns = 1;  ///< So many are aligned left; the rest hold figures.
};

std::string to_aligned_text(const TextTable& table);
std::string to_markdown(const TextTable& table);
std::string to_csv(const TextTable& table);

/// With no control character left to steer a terminal.
std::string printable(std::string text);
std::string escape_markdown(const std::string& text);

}  // namespace quadrille::report
