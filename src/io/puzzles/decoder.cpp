#include "io/puzzles/decoder.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>

#include "io/answers.hpp"

namespace quadrille::io {
namespace {

std::string beyond_limit(std::size_t size) {
  return fmt::format("a grid of {0}x{0} is beyond the limit of {1}x{1}", size, Shape::kMaxSize);
}

constexpr std::array<Value, 81> kColumnNumbers = [] {
  std::array<Value, 81> numbers{};
  for (std::size_t cell = 0; cell < numbers.size(); ++cell) numbers[cell] = (cell % 9) + 1;
  return numbers;
}();

}  // namespace

bool shows_shape(const Cells& map, const ReadOptions& options) try {
  const Shape shape = options.shape_of(side_of(map.size()).value_or(9));
  if (std::ssize(map) != shape.cell_count()) return false;
  if (!shape.has(Rule::boxes) && !shape.has(Rule::regions)) return true;
  for (int unit = 2 * shape.size(); unit < 3 * shape.size(); ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    if (std::ranges::any_of(cells, [&](int cell) { return map[cell] != map[cells[0]]; })) return false;
  }
  return true;
} catch (const std::invalid_argument&) {
  return false;  // A size that has no boxes.
}

Decoder::Decoder(const Input& input, const ReadOptions& options, RecordSink& sink)
    : input_(input), options_(options), sink_(sink) {
  if (options.size().value_or(9) == 9 && (options.symbols.empty() || options.symbols == digits_.symbols))
    plain_shape_ = &shape_of_size(9);
}

void Decoder::accept(const Reading& reading, const RawRow& row) {
  if (reading.variant && reading.fault.empty()) {
    accept_variant(reading.line, *reading.variant, row);
    return;
  }
  const Cells& cells = reading.cells;
  overlong_cells_left_ = cells.size() == overlong_width_ ? overlong_cells_left_ : 0;
  if (overlong_cells_left_ != 0) {
    overlong_cells_left_ -= cells.size();
    return;
  }
  if (cells.size() == 81 && reading.fault.empty() && reading.map.empty() &&
      (!reading.has_rows || size_needed(cells) > 1)) {
    std::array<char, 81> text{};
    std::ranges::transform(cells, text.begin(),
                           [](Symbol s) { return std::min<Symbol>(as_character(s), kForeign); });
    if (accept_plain(reading.line, {text.data(), text.size()}, row)) return;
  }
  const Shape* shape = nullptr;
  try {
    shape = &decode(reading, row);
  } catch (const std::invalid_argument& fault) {
    ++record_count_;
    const bool is_misencoded = cells.find(kForeign) != kNowhere && !is_utf8(row.text);
    sink_.invalid(reading.line, is_misencoded ? kNotUtf8 : fault.what() + resemblance(cells), row);
    return;
  }
  const auto mark = std::ranges::find_if(cells, is_blank_mark);
  if (mark != cells.end() && *mark != '0' && *mark < kEmptyField) blank_ = static_cast<char>(*mark);
  deliver(reading.line, {*shape, values_, pencilmarks_}, notation_, row);
}

/// --rules adds to its rules, but no option may give it another shape.
void Decoder::accept_variant(std::size_t line, const Variant& variant, const RawRow& row) {
  ++record_count_;
  Shape shape = variant.puzzle.shape();
  try {
    if ((options_.shape && *options_.shape != shape) || options_.latin || !options_.regions_column.empty() ||
        options_.size().value_or(shape.size()) != shape.size())
      throw std::invalid_argument("this puzzle states its own size and regions, so no option may");
    for (const Rule rule : options_.rules) shape = shape.with(rule);
  } catch (const std::invalid_argument& fault) {
    sink_.invalid(line, fault.what(), row);
    return;
  }
  sink_.puzzle(line, {shape, variant.puzzle.values(), variant.puzzle.pencilmarks()},
               options_.symbols.empty() ? variant.notation : Notation{options_.symbols}, row);
}

/// Rewrites the values, the pencilmarks and the notation. Throws std::invalid_argument.
const Shape& Decoder::decode(const Reading& reading, const RawRow& row) {
  const Cells& cells = reading.cells;
  if (!reading.fault.empty()) throw std::invalid_argument(reading.fault);
  if (!reading.map.empty() && options_.regions_column.empty() && !shows_shape(reading.map, options_) &&
      reading.map != cells_in_field(row[row.find(sink_.answers_column).value_or(kNowhere)]))
    throw std::invalid_argument(
        "a map of regions stands beside this grid; give it with --regions or --regions-column");
  if (is_overlong_row(cells)) {
    overlong_width_ = cells.size();
    overlong_cells_left_ = cells.size() * (cells.size() - 1);
    throw std::invalid_argument(beyond_limit(cells.size()));
  }
  if (is_region_map(cells)) throw std::invalid_argument("this is a map of regions; give it with --regions");
  pencilmarks_.clear();
  if (plain_shape_ != nullptr) pencilmarks_ = pencilmarks_in(cells);
  const Shape& shape = shape_of_size(pencilmarks_.size() == 81 ? 9 : size_for(cells));
  if (pencilmarks_.size() == 81) {
    notation_ = digits_;
    values_.clear();
    for (const sudoku::ValueSet marks : pencilmarks_)
      values_.push_back(is_single(marks) ? std::bit_width(marks) : kBlank);
  } else if (std::ranges::any_of(cells, is_candidate_set)) {
    throw std::invalid_argument("candidates are read only for 9x9 grids of digits");
  } else {
    // Digits alone fit several large alphabets, but it is the size that is in doubt.
    const bool is_short_of_values = !options_.size() && shape.size() > 10 &&
                                    std::ranges::none_of(cells, is_letter) && size_needed(cells) <= 9 &&
                                    cells.size() - count_blanks(cells) >= kFewestClues;
    notation_ = read_values(cells, shape, is_short_of_values ? digits_.symbols : options_.symbols,
                            alphabets_[shape.size()], values_);
    const std::string doubt = options_.size() ? "" : doubt_about({shape, values_}, reading.has_rows, size_);
    if (!doubt.empty()) throw std::invalid_argument(doubt);
  }
  return shape;
}

bool Decoder::accept_plain(std::size_t line, std::string_view text, const RawRow& row, bool needs_blank) {
  if (text.size() != 81) return false;
  // Counting in bytes, with no branch, lets the compiler take sixteen characters at a time.
  std::array<Value, 81> values;
  const char blank = blank_;
  std::uint8_t digits = 0;
  std::uint8_t marks = 0;
  std::uint8_t zeros = 0;
  std::uint8_t in_own_column = 0;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const auto digit = static_cast<std::uint8_t>(text[cell] - '0');
    values[cell] = digit <= 9 ? digit : kBlank;
    digits += static_cast<std::uint8_t>(digit <= 9);
    marks += static_cast<std::uint8_t>(text[cell] == blank);
    zeros += static_cast<std::uint8_t>(digit == 0);
    in_own_column += static_cast<std::uint8_t>(digit == kColumnNumbers[cell]);
  }
  const int blanks = marks + zeros;
  if (digits + marks != values.size() || (marks != 0 && zeros != 0) || plain_shape_ == nullptr) return false;
  const bool may_be_row_of_candidates = in_own_column + blanks >= 80;
  if ((needs_blank && blanks == 0) || may_be_row_of_candidates) return false;
  if (blanks <= 9 && is_region_map(Cells(text.begin(), text.end()))) return false;
  deliver(line, {*plain_shape_, values}, digits_, row);
  return true;
}

void Decoder::deliver(std::size_t line, const sudoku::Puzzle& puzzle, const Notation& notation,
                      const RawRow& row) {
  size_ = puzzle.shape.size();
  ++record_count_;
  std::optional<Shape> jigsaw;
  try {
    if (!options_.regions_column.empty()) jigsaw = with_own_regions(puzzle.shape, row);
  } catch (const std::invalid_argument& fault) {
    sink_.invalid(line, "the map in " + quote(options_.regions_column) + ": " + fault.what(), row);
    return;
  }
  sink_.puzzle(line, {jigsaw ? *jigsaw : puzzle.shape, puzzle.givens, puzzle.pencilmarks}, notation, row);
}

Shape Decoder::with_own_regions(const Shape& shape, const RawRow& row) const {
  const std::optional<std::size_t> column = row.find(options_.regions_column);
  if (!column && !row.is_object()) input_.refuse("there is no column " + quote(options_.regions_column));
  const Cells labels = cells_in_field(row[column.value_or(kNowhere)]);
  if (labels.empty()) throw std::invalid_argument("this record has none");
  if (std::ssize(labels) != shape.cell_count())
    throw std::invalid_argument(
        fmt::format("{} labels, where the grid has {} cells", labels.size(), shape.cell_count()));
  return shape.with_regions(std::vector<int>(labels.begin(), labels.end()));
}

const Shape& Decoder::shape_of_size(int size) {
  const auto known = shapes_.find(size);
  return known != shapes_.end() ? known->second
                                : shapes_.emplace(size, options_.shape_of(size)).first->second;
}

int Decoder::size_for(const Cells& cells) const {
  const std::optional<int> side = side_of(cells.size());
  if (side && *side >= Shape::kMinSize && *side <= Shape::kMaxSize &&
      *side == options_.size().value_or(*side)) {
    return *side;
  }
  if (side && *side > Shape::kMaxSize) throw std::invalid_argument(beyond_limit(*side));
  const auto nearest = static_cast<int>(std::lround(std::sqrt(cells.size())));
  const int guess = size_needed(cells) == 9 && nearest < 12 ? 9 : nearest;
  const int size = options_.size().value_or(size_ >= size_needed(cells) && size_ != 0
                                                ? size_
                                                : std::clamp(guess, Shape::kMinSize, Shape::kMaxSize));
  const bool lost_zeros = cells.size() < 81 && size == 9 && cells.find('0') != Cells::npos && cells[0] != '0';
  throw std::invalid_argument(
      fmt::format("{0} cells, where a {1}x{1} grid has {2}{3}", cells.size(), size, size * size,
                  lost_zeros ? "; a spreadsheet may have dropped its leading zeros" : ""));
}

}  // namespace quadrille::io
