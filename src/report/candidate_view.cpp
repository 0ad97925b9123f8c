#include "report/candidate_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "io/grid_writer.hpp"

namespace quadrille::report {
namespace {

/// The lines of text in each cell.
using CellTexts = std::vector<std::vector<std::string>>;

std::string abbreviated(const Count& count) {
  const std::string digits = count.to_string();
  return digits.size() <= 6 ? digits : fmt::format("{}.{}e{}", digits[0], digits[1], digits.size() - 1);
}

void write_frame(std::string& out, const Shape& shape, const CellTexts& texts) {
  const int size = shape.size();
  const int box_rows = shape.box_rows() != 0 ? shape.box_rows() : size;
  const int box_columns = shape.box_rows() != 0 ? shape.box_columns() : size;
  std::vector<std::size_t> widths(shape.columns());
  std::vector<std::size_t> heights(shape.rows());
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const auto [row, column] = shape.place_of(cell);
    heights[row] = std::max(heights[row], texts[cell].size());
    for (const std::string& text : texts[cell]) widths[column] = std::max(widths[column], text.size());
  }
  const auto write_line = [&](char joint, char fill, const auto& text_at) {
    for (int column = 0; column < shape.columns(); ++column) {
      std::string text = text_at(column);
      text.resize(widths[column] + 1, fill);
      if (column % box_columns == 0) out += joint;
      out += fill + text;
    }
    out += {joint, '\n'};
  };
  const auto nothing = [](int /*column*/) { return std::string(); };
  for (int row = 0; row < shape.rows(); ++row) {
    write_line(row % box_rows == 0 ? '+' : '|', row % box_rows == 0 ? '-' : ' ', nothing);
    for (std::size_t line = 0; line < heights[row]; ++line) {
      write_line('|', ' ', [&](int column) {
        const std::optional<int> cell = shape.cell_at({row, column});
        return cell && line < texts[*cell].size() ? texts[*cell][line] : "";
      });
    }
  }
  write_line('+', '-', nothing);
}

}  // namespace

void write_candidate_view(std::string& out, const sudoku::Puzzle& puzzle, const io::Notation& notation,
                          std::span<const CandidateCount> candidates) {
  CellTexts texts(puzzle.givens.size());
  std::string unique_clues;
  for (const auto& [cell, value, tally] : candidates) {
    const bool exact = tally.ending == Ending::finished;
    if (exact && tally.solutions == 0) continue;
    const std::string symbol = io::symbol_of(value, notation);
    const bool unique = exact && tally.solutions == 1;
    texts[cell].push_back(
        fmt::format("{}:{}{}{}", symbol, abbreviated(tally.solutions), exact ? "" : "+", unique ? "*" : ""));
    if (unique) unique_clues += fmt::format(" {}={}", sudoku::cell_name(puzzle.shape, cell), symbol);
  }
  for (std::size_t cell = 0; cell < texts.size(); ++cell) {
    if (texts[cell].empty()) texts[cell] = {'[' + io::symbol_of(puzzle.givens[cell], notation) + ']'};
  }
  write_frame(out, puzzle.shape, texts);
  out += "[given], or value:solutions with that clue added\n";
  out += unique_clues.empty() ? "no single clue was found to make it unique\n"
                              : "* unique with one of:" + unique_clues + '\n';
}

}  // namespace quadrille::report
