// A search row by row that follows only the arrangements that tie for the least rows so far.
//
// It puts off deciding the order of columns for as long as it can. Columns that have been blank so far are
// *free*: they lie at the left of their stack, in any order, and so do stacks that have been blank. Only
// those that get a clue in the new row need a place, which is why sparse grids take few steps.

#include "setter/canon.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "sudoku/batch.hpp"

namespace quadrille::setter {
namespace {

constexpr int kMaxSize = 9;
constexpr int kMaxBoxSide = 4;

/// Four bits a cell, the first highest, so that rows compare as numbers.
using PackedRow = std::uint64_t;
constexpr PackedRow kNoRow = ~PackedRow{0};

struct Stack {
  std::array<std::uint8_t, kMaxBoxSide> columns;
  std::uint8_t free_columns;
  bool operator<(const Stack& other) const { return columns[0] < other.columns[0]; }
};

struct Arrangement {
  const Value* grid;  // As given, or transposed.
  std::array<Stack, kMaxBoxSide> stacks;
  std::array<Value, kMaxSize + 1> labels;  // Blank until the value has been met.
  std::uint8_t free_stacks;
  Value labels_used;
  std::uint8_t last_row;
  std::uint16_t rows_used;
};

class Canoniser {
 public:
  explicit Canoniser(const Shape& shape)
      : size_(shape.size()),
        height_(shape.box_rows()),
        width_(shape.box_columns()),
        stack_count_(size_ / width_) {
    least_.fill(kNoRow);
  }

  std::vector<Value> run(std::span<const Value> values) {
    std::array<Value, std::size_t{kMaxSize} * kMaxSize> transposed{};
    for (int cell = 0; cell < size_ * size_; ++cell)
      transposed[cell] = values[(cell % size_ * size_) + (cell / size_)];
    Arrangement start{};
    start.free_stacks = stack_count_;
    for (int s = 0; s < stack_count_; ++s) {
      std::iota(start.stacks[s].columns.begin(), start.stacks[s].columns.end(), s * width_);
      start.stacks[s].free_columns = width_;
    }
    std::array starts = {start, start};
    starts[0].grid = values.data();
    starts[1].grid = transposed.data();
    extend(std::span(starts).first(height_ == width_ ? 2 : 1), 0);

    std::vector<Value> form;
    for (int row = 0; row < size_; ++row) {
      for (int column = size_ - 1; column >= 0; --column) form.push_back((least_[row] >> (4 * column)) & 15U);
    }
    return form;
  }

 private:
  /// The more are extended together, the fewer prove to have been in vain. The cap bounds the memory.
  static constexpr std::size_t kExtendedTogether = 256;

  void extend(std::span<const Arrangement> tied, int depth) {
    if (depth == size_) return;
    std::vector<Arrangement>& next = tied_[depth];
    for (std::size_t first = 0; first < tied.size(); first += kExtendedTogether) {
      next.clear();
      for (const Arrangement& from : tied.subspan(first, std::min(kExtendedTogether, tied.size() - first))) {
        const int band = depth % height_ == 0 ? -1 : from.last_row / height_;
        for (int row = 0; row < size_; ++row) {
          if (!has_bit(from.rows_used, row) && (band < 0 || row / height_ == band))
            place_stacks(from, row, depth);
        }
      }
      extend(next, depth + 1);
    }
  }

  void place_stacks(Arrangement arrangement, int row, int depth) {
    arrangement.last_row = row;
    arrangement.rows_used |= bit(row);
    const Value* const cells = arrangement.grid + (static_cast<std::ptrdiff_t>(row) * size_);
    const std::span free = std::span(arrangement.stacks).first(arrangement.free_stacks);
    const auto clued = std::partition(free.begin(), free.end(), [&](const Stack& stack) {
      return std::all_of(cells + stack.columns[0], cells + stack.columns[0] + width_,
                         [](Value v) { return v == kBlank; });
    });
    arrangement.free_stacks = clued - free.begin();
    for_each_order(clued, free.end(),
                   [&] { place_columns(arrangement, cells, arrangement.free_stacks, 0, depth); });
  }

  /// `prefix` is the row as far as stack `s`.
  void place_columns(const Arrangement& from, const Value* cells, int s, PackedRow prefix, int depth) {
    if (prefix > least_[depth] >> (4 * width_ * (stack_count_ - s))) return;
    if (s == stack_count_) {
      keep(from, prefix, depth);
      return;
    }
    Stack stack = from.stacks[s];
    const std::span free = std::span(stack.columns).first(stack.free_columns);
    const auto clued =
        std::partition(free.begin(), free.end(), [&](int column) { return cells[column] == kBlank; });
    stack.free_columns = clued - free.begin();
    for_each_order(clued, free.end(), [&] {
      Arrangement next = from;
      next.stacks[s] = stack;
      PackedRow longer = prefix;
      for (int i = 0; i < width_; ++i) {
        const Value value = cells[stack.columns[i]];
        if (value != kBlank && next.labels[value] == kBlank) next.labels[value] = ++next.labels_used;
        longer = (longer << 4U) | next.labels[value];
      }
      place_columns(next, cells, s + 1, longer, depth);
    });
  }

  void keep(const Arrangement& arrangement, PackedRow row, int depth) {
    if (row < least_[depth]) {
      least_[depth] = row;
      std::fill(least_.begin() + depth + 1, least_.end(), kNoRow);
      tied_[depth].clear();
    }
    tied_[depth].push_back(arrangement);
  }

  template <class Iterator, class Visit>
  static void for_each_order(Iterator first, Iterator last, const Visit& visit) {
    std::make_heap(first, last);  // Sorts, without the size of std::sort, which dwarfs a range of three.
    std::sort_heap(first, last);
    visit();
    while (std::next_permutation(first, last)) visit();
  }

  int size_;
  int height_;
  int width_;
  int stack_count_;
  std::array<PackedRow, kMaxSize> least_{};
  std::array<std::vector<Arrangement>, kMaxSize> tied_;
};

}  // namespace

bool has_canonical_form(const Shape& shape) {
  return sudoku::is_plain_sudoku(shape) && shape.size() <= kMaxSize;
}

std::vector<Value> canonical_form(const Shape& shape, std::span<const Value> values) {
  return Canoniser(shape).run(values);
}

}  // namespace quadrille::setter
