#include "sudoku/mapping.hpp"

#include <algorithm>
#include <array>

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

void cover_items_of_givens(const Puzzle& puzzle, std::span<const ValueSet> used, cover::Matrix& matrix) {
  const auto once_unless = [](bool covered) { return cover::Bounds{covered ? 0U : 1U, covered ? 0U : 1U}; };
  cover::Bounds* bounds = matrix.bounds.data();
  for (const Value given : puzzle.givens) *bounds++ = once_unless(given != kBlank);
  const int size = puzzle.shape.size();
  for (const ValueSet values : used) {
    for (int value = 0; value < size; ++value) *bounds++ = once_unless(has_bit(values, value));
  }
}

/// With the number of units of a cell fixed, the innermost loop is unrolled.
template <std::size_t kUnits>
void write_options(const Shape& shape, std::span<const ValueSet> candidates, cover::Matrix& matrix) {
  const cover::Item first_item = unit_item(shape, 0, 0);
  const int size = shape.size();
  std::size_t option = 0;
  std::uint32_t entry = 0;
  for (int cell = 0; cell < std::ssize(candidates); ++cell) {
    const std::span<const int, kUnits> units(shape.units_of(cell));
    // Copied where they are few, so that the stores below need not be thought to change them.
    std::array<int, kUnits == std::dynamic_extent ? 0 : kUnits> few{};
    std::copy_n(units.begin(), few.size(), few.begin());
    const cover::Label first_label = option_label(shape, cell, 0);
    for (const unsigned value : Bits(candidates[cell])) {
      matrix.items[entry++] = cell;
      for (std::size_t i = 0; i < units.size(); ++i)
        matrix.items[entry++] = first_item + ((few.empty() ? units[i] : few[i]) * size) + value;
      matrix.labels[option] = first_label + value;
      matrix.starts[++option] = entry;
    }
  }
}

}  // namespace

void map_to_cover(const Puzzle& puzzle, cover::Matrix& matrix) {
  const Shape& shape = puzzle.shape;
  matrix.item_count = unit_item(shape, shape.unit_count(), 0);
  matrix.small_quads = has_three_units_a_cell(shape);
  matrix.bounds.resize(unit_item(shape, shape.full_unit_count(), 0));

  // Givens that clash leave every item open and no option at all.
  std::vector<ValueSet> sets(shape.unit_count() + shape.cell_count());
  const std::span<ValueSet> used = std::span(sets).first(shape.unit_count());
  const std::span<ValueSet> candidates = std::span(sets).last(shape.cell_count());
  const bool consistent = collect_used_values(puzzle, used);
  cover_items_of_givens(puzzle, used.first(shape.full_unit_count()), matrix);
  if (!consistent) std::ranges::fill(matrix.bounds, cover::kExactlyOnce);

  std::size_t options = 0;
  std::size_t entries = 0;
  const int cells = consistent ? shape.cell_count() : 0;
  for (int cell = 0; cell < cells; ++cell) {
    // A given is used in its own units, so its cell is left with no candidate.
    candidates[cell] = puzzle.allowed(cell);
    for (const int unit : shape.units_of(cell)) candidates[cell] &= ~used[unit];
    const std::size_t count = count_bits(candidates[cell]);
    options += count;
    entries += count * (1 + shape.units_of(cell).size());
  }

  matrix.labels.resize(options);
  matrix.starts.resize(options + 1);
  matrix.items.resize(entries);
  if (matrix.small_quads) {
    write_options<3>(shape, candidates.first(cells), matrix);
  } else {
    write_options<std::dynamic_extent>(shape, candidates.first(cells), matrix);
  }
}

void map_from_cover(const Puzzle& puzzle, std::span<const cover::Label> chosen, std::vector<Value>& values) {
  const unsigned size = puzzle.shape.size();
  values.assign(puzzle.givens.begin(), puzzle.givens.end());
  for (const cover::Label label : chosen) values[label / size] = static_cast<Value>((label % size) + 1);
}

}  // namespace quadrille::sudoku
