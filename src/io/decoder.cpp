#include "io/decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace quadrille::io {
namespace {

Shape usual_boxes(int size) {
  for (auto rows = static_cast<int>(std::sqrt(size)); rows > 1; --rows) {
    if (size % rows == 0) return Shape::sudoku(rows, size / rows);
  }
  throw std::invalid_argument(
      fmt::format("a {0}x{0} grid has no boxes; give --rules latin or --regions", size));
}

}  // namespace

Shape shape_for(const ReadOptions& options, int size) {
  Shape shape = options.latin ? Shape::latin(size) : options.shape.value_or(Shape::sudoku());
  if (!options.latin && !options.shape) shape = usual_boxes(size);
  for (const Rule rule : options.rules) shape = shape.with(rule);
  return shape;
}

Decoder::Decoder(const ReadOptions& options, RecordSink& sink)
    : options_(options), sink_(sink), upper_symbols_(options.symbols), alphabet_(options.symbols) {
  std::ranges::transform(upper_symbols_, upper_symbols_.begin(), to_upper);
  if (options.size().value_or(9) == 9 && (options.symbols.empty() || options.symbols == digits_.symbols)) {
    plain_shape_ = &shape_of_size(9);
  }
}

void Decoder::accept(std::size_t line, const Cells& cells) {
  const Shape* shape = nullptr;
  Notation notation = digits_;
  pencilmarks_.clear();
  try {
    if (is_pencilmarks(cells)) {
      shape = plain_shape_;
      read_pencilmarks(cells);
    } else {
      shape = &shape_of_size(size_for(cells));
      notation = alphabet_.read(cells, *shape, values_);
    }
  } catch (const std::invalid_argument& fault) {
    reject(line, fault.what());
    return;
  }
  ++record_count_;
  sink_.puzzle(line, {*shape, values_, pencilmarks_}, notation);
}

bool Decoder::accept_plain(std::size_t line, std::span<const char, 81> text, bool needs_blank) {
  // Counting in bytes, with no branch, lets the compiler take sixteen characters at a time.
  std::array<Value, 81> values;
  std::uint8_t digits = 0;
  std::uint8_t dots = 0;
  std::uint8_t zeros = 0;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const auto digit = static_cast<std::uint8_t>(text[cell] - '0');
    values[cell] = digit <= 9 ? digit : kBlank;
    digits += static_cast<std::uint8_t>(digit <= 9);
    dots += static_cast<std::uint8_t>(text[cell] == '.');
    zeros += static_cast<std::uint8_t>(digit == 0);
  }
  if (digits + dots != values.size() || (dots != 0 && zeros != 0)) return false;
  if ((needs_blank && dots + zeros == 0) || plain_shape_ == nullptr) return false;
  ++record_count_;
  sink_.puzzle(line, {*plain_shape_, values}, digits_);
  return true;
}

void Decoder::reject(std::size_t line, std::string cause) {
  ++record_count_;
  sink_.invalid(line, std::move(cause));
}

const Shape& Decoder::shape_of_size(int size) {
  const auto known = shapes_.find(size);
  return known != shapes_.end() ? known->second
                                : shapes_.emplace(size, shape_for(options_, size)).first->second;
}

/// A 27x27 grid has 729 cells too, but it has letters or numbers, or else --box says so.
bool Decoder::is_pencilmarks(const Cells& cells) const {
  const auto beyond_nine = [](Symbol s) { return !is_blank_mark(s) && (is_letter(s) || s > kNumber); };
  return cells.size() == 729 && plain_shape_ != nullptr && std::ranges::count_if(cells, beyond_nine) <= 1;
}

void Decoder::read_pencilmarks(const Cells& cells) {
  values_.clear();
  for (int cell = 0; cell < 81; ++cell) {
    sudoku::ValueSet& marks = pencilmarks_.emplace_back(0);
    for (int digit = 0; digit < 9; ++digit) {
      const Symbol symbol = cells[(cell * 9) + digit];
      if (symbol == '1' + digit) {
        marks |= bit(digit);
      } else if (!is_blank_mark(symbol)) {
        throw std::invalid_argument(fmt::format("in the pencilmarks of {}, place {} must hold {} or a blank",
                                                sudoku::cell_name(*plain_shape_, cell), digit + 1,
                                                digit + 1));
      }
    }
    values_.push_back(is_single(marks) ? std::bit_width(marks) : kBlank);
  }
}

int Decoder::size_for(const Cells& cells) const {
  const std::optional<int> side = side_of(cells.size());
  if (side && *side >= Shape::kMinSize && *side <= Shape::kMaxSize &&
      *side == options_.size().value_or(*side)) {
    return *side;
  }
  const auto nearest = static_cast<int>(std::lround(std::sqrt(cells.size())));
  const int size = options_.size().value_or(
      std::clamp(size_needed(cells) == 9 && nearest < 12 ? 9 : nearest, Shape::kMinSize, Shape::kMaxSize));
  const bool lost_zeros = cells.size() < 81 && size == 9 && cells.find('0') != Cells::npos && cells[0] != '0';
  throw std::invalid_argument(
      fmt::format("{0} cells, where a {1}x{1} grid has {2}{3}", cells.size(), size, size * size,
                  lost_zeros ? "; a spreadsheet may have dropped its leading zeros" : ""));
}

}  // namespace quadrille::io
