#include "quadrille/grid.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace quadrille {
namespace {

constexpr std::string_view kSymbols = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

void require_symbols_for(const Shape& shape) {
  if (shape.size() >= std::ssize(kSymbols)) throw std::invalid_argument("size 36 has no one-character form");
}

}  // namespace

Grid::Grid(Shape shape) : shape_(std::move(shape)), values_(shape_.cell_count(), kBlank) {}

Grid::Grid(Shape shape, std::span<const Value> values)
    : shape_(std::move(shape)), values_(values.begin(), values.end()) {
  if (std::ssize(values_) != shape_.cell_count()) {
    throw std::invalid_argument("the grid has " + std::to_string(values_.size()) + " cells, not " +
                                std::to_string(shape_.cell_count()));
  }
  Value largest = 0;
  for (const Value value : values) largest = std::max(largest, value);
  if (largest > shape_.size()) {
    throw std::invalid_argument("the grid holds " + std::to_string(largest) + ", but its size is " +
                                std::to_string(shape_.size()));
  }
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
  values_[cell_at(row, column)] = value;
}

std::size_t Grid::cell_at(int row, int column) const {
  if (std::min(row, column) < 0 || std::max(row, column) >= shape_.size()) {
    throw std::out_of_range("the cell is outside the grid");
  }
  return (row * shape_.size()) + column;
}

}  // namespace quadrille
