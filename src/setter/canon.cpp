// A search row by row that follows only the arrangements that tie for the least rows so far.
//
// It puts off deciding the order of columns for as long as it can. Columns that have been blank so far are
// *free*: they lie at the left of their stack, in any order, and so do stacks that have been blank. Only
// those that get a clue in the new row need a place, which is why sparse grids take few steps.
//
// In a full grid every first row reads 1, 2, 3... in any order of columns, so the second row decides the
// order.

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

/// The columns that have been given a position so far, while the first two rows of a full grid are chosen.
struct Opening {
  static constexpr std::uint8_t kNone = 255;

  Opening() {
    column_at.fill(kNone);
    position_of.fill(kNone);
    next_in_stack.fill(kNone);
  }

  /// The leftmost position that a column without one can still take.
  [[nodiscard]] int leftmost(int stack) const {
    return next_in_stack[stack] == kNone ? next_stack : next_in_stack[stack];
  }

  void place(int column, int stack, int width) {
    const int position = leftmost(stack);
    if (next_in_stack[stack] == kNone) next_stack = position + width;
    next_in_stack[stack] = position + 1;
    column_at[position] = column;
    position_of[column] = position;
  }

  std::array<std::uint8_t, kMaxSize> column_at{};
  std::array<std::uint8_t, kMaxSize> position_of{};
  std::array<std::uint8_t, kMaxBoxSide> next_in_stack{};
  std::uint8_t next_stack = 0;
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
    const std::span grids = std::span(starts).first(height_ == width_ ? 2 : 1);
    if (std::ranges::all_of(grids, [&](const Arrangement& grid) { return has_full_rows(grid); })) {
      least_[0] = 0;
      for (int label = 1; label <= size_; ++label) least_[0] = (least_[0] << 4U) | label;
      for (const Arrangement& grid : grids) open_with_two_rows(grid);
      extend(tied_[1], 2);
    } else {
      extend(grids, 0);
    }

    std::vector<Value> form;
    for (int row = 0; row < size_; ++row) {
      for (int column = size_ - 1; column >= 0; --column) form.push_back((least_[row] >> (4 * column)) & 15U);
    }
    return form;
  }

 private:
  /// The more are extended together, the fewer prove to have been in vain. The cap bounds the memory.
  static constexpr std::size_t kExtendedTogether = 256;

  [[nodiscard]] const Value* cells_of(const Arrangement& arrangement, int row) const {
    return arrangement.grid + (static_cast<std::ptrdiff_t>(row) * size_);
  }

  /// Whether each row holds every value.
  [[nodiscard]] bool has_full_rows(const Arrangement& grid) const {
    for (int row = 0; row < size_; ++row) {
      std::uint64_t held = 0;
      for (const Value value : std::span(cells_of(grid, row), size_)) held |= bit(value);
      if (held != low_bits(size_) << 1U) return false;
    }
    return true;
  }

  struct TwoRows {
    Arrangement arrangement;
    const Value* first;
    std::array<std::uint8_t, kMaxSize> above;  // By column: where the first row has the second row's value.
  };

  void open_with_two_rows(const Arrangement& grid) {
    for (int first = 0; first < size_; ++first) {
      const int band_start = first - (first % height_);
      for (int second = band_start; second < band_start + height_; ++second) {
        if (second == first) continue;
        TwoRows rows{{.grid = grid.grid,
                      .stacks = {},
                      .labels = {},
                      .free_stacks = 0,
                      .labels_used = static_cast<Value>(size_),
                      .last_row = static_cast<std::uint8_t>(second),
                      .rows_used = static_cast<std::uint16_t>(bit(first) | bit(second))},
                     cells_of(grid, first),
                     {}};
        for (int column = 0; column < size_; ++column)
          rows.above[column] =
              std::find(rows.first, rows.first + size_, cells_of(grid, second)[column]) - rows.first;
        order_columns(rows, {}, 0, 0);
      }
    }
  }

  /// A label in the second row is the position of the same value in the first. So once a column is placed,
  /// the column with its value must go as far left as it can, and few positions leave any choice.
  void order_columns(const TwoRows& rows, Opening opening, int position, PackedRow prefix) {
    for (; position < size_ && opening.column_at[position] != Opening::kNone; ++position) {
      const int above = rows.above[opening.column_at[position]];
      if (opening.position_of[above] == Opening::kNone) opening.place(above, above / width_, width_);
      prefix = (prefix << 4U) | (opening.position_of[above] + 1U);
      if (prefix > least_[1] >> (4 * (size_ - 1 - position))) return;
    }
    if (position == size_) {
      Arrangement arrangement = rows.arrangement;
      for (int i = 0; i < size_; ++i) {
        arrangement.stacks[i / width_].columns[i % width_] = opening.column_at[i];
        arrangement.labels[rows.first[opening.column_at[i]]] = i + 1;
      }
      keep(arrangement, prefix, 1);
      return;
    }
    for (int stack = 0; stack < stack_count_; ++stack) {
      if (opening.leftmost(stack) != position) continue;
      for (int column = stack * width_; column < (stack + 1) * width_; ++column) {
        if (opening.position_of[column] != Opening::kNone) continue;
        Opening next = opening;
        next.place(column, stack, width_);
        order_columns(rows, next, position, prefix);
      }
    }
  }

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
    const Value* const cells = cells_of(arrangement, row);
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
