#include "sudoku/mapping.hpp"

#include <algorithm>
#include <array>

#include "sudoku/rules/as_cover.hpp"

namespace quadrille::sudoku {

bool collect_used_values(const Puzzle& puzzle, std::span<ValueSet> used_in_unit) {
  ValueSet clashes = 0;
  for (int cell = 0; cell < puzzle.shape.cell_count(); ++cell) {
    const ValueSet given =
        bit(puzzle.givens[cell]) >> 1U;  // Empty for a blank, with no branch to mispredict.
    for (const int unit : puzzle.shape.units_of(cell)) {
      clashes |= used_in_unit[unit] & given;
      used_in_unit[unit] |= given;
    }
  }
  return clashes == 0;
}

namespace {

bool has_three_units_a_cell(const Shape& shape) {
  return is_plain_sudoku(shape) || (shape.has(Rule::regions) && shape.has_at_most(Rule::regions));
}

/// The blank cells, ascending, and then the given ones. Returns how many are blank.
std::size_t sort_cells(std::span<const Value> givens, std::span<int> cells) {
  std::size_t blanks = 0;
  std::size_t last = cells.size() - 1;
  for (int cell = 0; cell < std::ssize(givens); ++cell) {
    // Written at both ends and kept at one, with no branch to mispredict.
    cells[blanks] = cell;
    cells[last] = cell;
    const std::size_t is_blank = givens[cell] == kBlank ? 1 : 0;
    blanks += is_blank;
    last -= 1 - is_blank;
  }
  return blanks;
}

/// Covers the items of the givens, and notes their values in `used`. False if two clash.
template <std::size_t kUnits>
bool place_givens(const Puzzle& puzzle, std::span<const int> cells, std::span<ValueSet> used,
                  cover::Matrix& matrix) {
  const Shape& shape = puzzle.shape;
  const cover::Item first_item = unit_item(shape, 0, 0);
  const int size = shape.size();
  const int full_units = shape.full_unit_count();
  ValueSet clashes = 0;
  for (const int cell : cells) {
    const unsigned value = puzzle.givens[cell] - 1;
    matrix.bounds[cell] = cover::kCovered;
    for (const int unit : std::span<const int, kUnits>(shape.units_of(cell))) {
      clashes |= used[unit] & bit(value);
      used[unit] |= bit(value);
      if (unit < full_units) matrix.bounds[first_item + (unit * size) + value] = cover::kCovered;
    }
  }
  return clashes == 0;
}

template <std::size_t kUnits>
void write_options(const Puzzle& puzzle, std::span<const int> blanks, std::span<const ValueSet> used,
                   std::span<ValueSet> candidates, cover::Matrix& matrix) {
  const Shape& shape = puzzle.shape;
  const int size = shape.size();
  std::size_t options = 0;
  std::size_t entries = 0;
  for (const int cell : blanks) {
    const std::span<const int, kUnits> units(shape.units_of(cell));
    ValueSet values = puzzle.allowed(cell);
    for (const int unit : units) values &= ~used[unit];
    candidates[cell] = values;
    const std::size_t count = count_bits(values);
    options += count;
    entries += count * (1 + units.size());
  }
  matrix.labels.resize(options);
  matrix.starts.resize(options + 1);
  matrix.items.resize(entries);

  const cover::Item first_item = unit_item(shape, 0, 0);
  cover::Item* const items = matrix.items.data();
  cover::Label* label = matrix.labels.data();
  std::uint32_t* end = matrix.starts.data() + 1;
  std::size_t entry = 0;
  for (const int cell : blanks) {
    const std::span<const int, kUnits> units(shape.units_of(cell));
    // Copied where they are few, so that the stores below need not be thought to change them.
    std::array<int, kUnits == std::dynamic_extent ? 0 : kUnits> few{};
    std::copy_n(units.begin(), few.size(), few.begin());
    const cover::Label first_label = option_label(shape, cell, 0);
    for (const unsigned value : Bits(candidates[cell])) {
      items[entry++] = cell;
      for (std::size_t i = 0; i < units.size(); ++i)
        items[entry++] = first_item + ((few.empty() ? units[i] : few[i]) * size) + value;
      *label++ = first_label + value;
      *end++ = entry;
    }
  }
}

/// With the number of units of a cell fixed, the loops over them are unrolled.
template <std::size_t kUnits>
void fill_matrix(const Puzzle& puzzle, cover::Matrix& matrix) {
  const Shape& shape = puzzle.shape;
  std::vector<ValueSet> sets(shape.unit_count() + shape.cell_count());
  const std::span<ValueSet> used = std::span(sets).first(shape.unit_count());
  const std::span<ValueSet> candidates = std::span(sets).last(shape.cell_count());
  std::vector<int> cells(shape.cell_count());
  std::size_t blanks = sort_cells(puzzle.givens, cells);
  if (!place_givens<kUnits>(puzzle, std::span(cells).subspan(blanks), used, matrix)) {
    // Givens that clash leave every item open and no option at all.
    std::ranges::fill(matrix.bounds, cover::kExactlyOnce);
    blanks = 0;
  }
  write_options<kUnits>(puzzle, std::span(cells).first(blanks), used, candidates, matrix);
}

}  // namespace

void map_to_cover(const Puzzle& puzzle, cover::Matrix& matrix) {
  const Shape& shape = puzzle.shape;
  matrix.item_count = unit_item(shape, shape.unit_count(), 0);
  matrix.small_quads = has_three_units_a_cell(shape);
  matrix.colours.clear();
  matrix.bounds.clear();
  matrix.bounds.resize(unit_item(shape, shape.full_unit_count(), 0));
  if (matrix.small_quads) {
    fill_matrix<3>(puzzle, matrix);
  } else {
    fill_matrix<std::dynamic_extent>(puzzle, matrix);
  }
  if (shape.has_constraints()) add_constraints(puzzle, matrix);
}

void map_from_cover(const Puzzle& puzzle, std::span<const cover::Label> chosen, std::vector<Value>& values) {
  const unsigned size = puzzle.shape.size();
  values.assign(puzzle.givens.begin(), puzzle.givens.end());
  Value* const cells = values.data();
  const std::uint64_t inverse = (bit(32) / size) + 1;  // Divides exactly, since labels are small.
  for (const cover::Label label : chosen) {
    const std::size_t cell = (label * inverse) >> 32U;
    if (cell < values.size()) cells[cell] = static_cast<Value>(label - (cell * size) + 1);
  }
}

}  // namespace quadrille::sudoku
