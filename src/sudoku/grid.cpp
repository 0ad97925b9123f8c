#include "quadrille/grid.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "sudoku/verify.hpp"

namespace quadrille {
namespace {

constexpr std::string_view kSymbols = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

void require_symbols_for(const Shape& shape) {
  if (shape.size() >= std::ssize(kSymbols)) throw std::invalid_argument("size 36 has no one-character form");
}

}  // namespace

Grid::Grid(Shape shape) : shape_(std::move(shape)), values_(shape_.cell_count(), kBlank) {}

Grid::Grid(Shape shape, std::span<const Value> values, std::span<const ValueSet> pencilmarks)
    : shape_(std::move(shape)),
      values_(values.begin(), values.end()),
      pencilmarks_(pencilmarks.begin(), pencilmarks.end()) {
  if (std::ssize(values_) != shape_.cell_count()) {
    throw std::invalid_argument("the grid has " + std::to_string(values_.size()) + " cells, not " +
                                std::to_string(shape_.cell_count()));
  }
  if (const auto fault = sudoku::fault_in(shape_, values, pencilmarks))
    throw std::invalid_argument("the grid " + *fault);
}

Grid Grid::parse(std::string_view text, Shape shape) {
  require_symbols_for(shape);
  std::vector<Value> values;
  for (const char symbol : text) {
    const auto byte = static_cast<unsigned char>(symbol);
    if (std::isspace(byte) != 0) continue;
    const std::size_t value = symbol == '0' ? kBlank : kSymbols.find(static_cast<char>(std::toupper(byte)));
    if (value == std::string_view::npos)
      throw std::invalid_argument(std::string("'") + symbol + "' is no cell");
    values.push_back(static_cast<Value>(value));
  }
  return {std::move(shape), values};
}

std::string Grid::to_string() const {
  require_symbols_for(shape_);
  std::string text;
  for (const Value value : values_) text += kSymbols[value];
  return text;
}

Value Grid::at(int row, int column) const { return values_[cell_at(row, column)]; }

void Grid::set(int row, int column, Value value) {
  if (value > shape_.size()) throw std::out_of_range("the value is larger than the grid's size");
  const std::size_t cell = cell_at(row, column);
  values_[cell] = value;
  if (!pencilmarks_.empty()) pencilmarks_[cell] = value == kBlank ? low_bits(shape_.size()) : bit(value - 1);
}

std::size_t Grid::cell_at(int row, int column) const {
  const std::optional<int> cell = shape_.cell_at({row, column});
  if (!cell) throw std::out_of_range("the cell is outside the grid");
  return *cell;
}

}  // namespace quadrille
