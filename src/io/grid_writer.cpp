#include "io/grid_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

namespace quadrille::io {
namespace {

/// Overlapping grids, with spaces where there is no cell.
void write_drawing(std::string& out, const Shape& shape, std::span<const Value> values,
                   const Notation& notation) {
  for (int row = 0; row < shape.rows(); ++row) {
    std::string line;
    for (int column = 0; column < shape.columns(); ++column) {
      const std::optional<int> cell = shape.cell_at({row, column});
      line += fmt::format("{:>{}} ", cell ? symbol_of(values[*cell], notation) : "",
                          notation.symbols.empty() ? 2 : 1);
    }
    out.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
}

}  // namespace

std::string symbol_of(Value value, const Notation& notation) {
  if (value == kBlank) return ".";
  return notation.symbols.empty() ? std::to_string(value) : notation.symbols.substr(value - 1, 1);
}

void write_line(std::string& out, std::span<const Value> values, const Notation& notation) {
  if (notation.symbols.empty()) {
    for (const Value value : values) out.append(symbol_of(value, notation)).append(" ");
    out.pop_back();
    return;
  }
  if (values.size() == 81 && notation.symbols.size() == 9 &&
      std::memcmp(notation.symbols.data(), "123456789", 9) == 0) {
    // Arithmetic on a known length vectorises where a table would not, and writing is much of the work on
    // easy corpora.
    std::array<char, 81> digits;
    for (std::size_t i = 0; i < digits.size(); ++i)
      digits[i] = static_cast<char>(values[i] == kBlank ? '.' : '0' + values[i]);
    out.append(digits.data(), digits.size());
    return;
  }
  for (const Value value : values) out += value == kBlank ? '.' : notation.symbols[value - 1];
}

void write_line(std::string& out, const sudoku::Puzzle& puzzle, const Notation& notation) {
  if (puzzle.pencilmarks.empty() || notation.symbols.empty()) {
    write_line(out, puzzle.givens, notation);
    return;
  }
  for (const sudoku::ValueSet marks : puzzle.pencilmarks) {
    for (int value = 0; value < puzzle.shape.size(); ++value)
      out += has_bit(marks, value) ? notation.symbols[value] : '.';
  }
}

void write_framed(std::string& out, const Shape& shape, std::span<const Value> values,
                  const Notation& notation) {
  if (!shape.is_square()) {
    write_drawing(out, shape, values, notation);
    return;
  }
  const int size = shape.size();
  const int box_rows = shape.box_rows() != 0 ? shape.box_rows() : size;
  const int box_columns = shape.box_rows() != 0 ? shape.box_columns() : size;
  const int width = notation.symbols.empty() ? 2 : 1;
  std::string rule;
  for (int column = 0; column < size; column += box_columns)
    rule.append("+").append((box_columns * (width + 1)) + 1, '-');
  rule += "+\n";
  for (int row = 0; row < size; ++row) {
    if (row % box_rows == 0) out += rule;
    for (int column = 0; column < size; ++column) {
      out += fmt::format("{}{:>{}} ", column % box_columns == 0 ? "| " : "",
                         symbol_of(values[(row * size) + column], notation), width);
    }
    out += "|\n";
  }
  out += rule;
}

void write_board(std::string& out, const Shape& shape, std::span<const Value> values,
                 const Notation& notation) {
  for (int row = 0; row < shape.rows(); ++row) {
    out += row == 0 ? "[[" : "],[";
    for (int column = 0; column < shape.columns(); ++column) {
      const std::optional<int> cell =
          shape.is_square() ? (row * shape.size()) + column : shape.cell_at({row, column});
      if (column != 0) out += ',';
      out += cell ? '"' + symbol_of(values[*cell], notation) + '"' : "null";
    }
  }
  out += "]]";
}

}  // namespace quadrille::io
