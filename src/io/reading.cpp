#include "io/reading.hpp"

#include <algorithm>
#include <stdexcept>

namespace quadrille::io {
namespace {

/// The same for 5 in a string and 5 in an array.
Symbol plain(Symbol s) { return s >= kNumber && s <= kNumber + 9 ? '0' + (s - kNumber) : s; }

bool shows_regions_in_force(const Cells& map, const ReadOptions& options) try {
  const Shape shape = shape_for(options, side_of(map.size()).value_or(9));
  if (std::cmp_not_equal(shape.cell_count(), map.size())) return false;
  for (int unit = 2 * shape.size(); unit < 3 * shape.size() && !options.latin; ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    if (std::ranges::any_of(cells, [&](int cell) { return map[cell] != map[cells[0]]; })) return false;
  }
  return true;
} catch (const std::invalid_argument&) {
  return false;  // A size that has no boxes.
}

}  // namespace

bool keeps_givens(const Cells& later, const Cells& puzzle, std::size_t slips) {
  if (later.size() != puzzle.size()) return false;
  std::size_t changed = 0;
  for (std::size_t cell = 0; cell < puzzle.size(); ++cell)
    changed += is_blank_mark(puzzle[cell]) || plain(puzzle[cell]) == plain(later[cell]) ? 0 : 1;
  return changed <= slips;
}

bool is_region_map(const Cells& cells) {
  const std::optional<int> side = side_of(cells.size());
  if (!side || cells.empty() || cells.find_first_not_of(cells[0]) == Cells::npos) return false;
  // Labels may start at 0, and then one region's worth of cells seems blank.
  const std::size_t blanks = count_blanks(cells);
  const auto zeros = std::ranges::count(cells, '0', plain);
  if (blanks != 0 && (zeros != *side || std::cmp_not_equal(blanks, zeros))) return false;
  std::size_t equal = 0;
  for (std::size_t cell = 1; cell < cells.size(); ++cell) {
    if (cells[cell] >= kCandidates) return false;
    equal += cells[cell] == cells[cell - 1] && !is_blank_mark(cells[cell]) ? 1 : 0;
  }
  const auto fills_regions = [&](Symbol label) { return std::ranges::count(cells, label) % *side == 0; };
  return equal * 4 >= cells.size() && std::ranges::all_of(cells, fills_regions);
}

void heed_map(Reading& grid, const Cells& map, const ReadOptions& options) {
  if (options.regions_column.empty() && !shows_regions_in_force(map, options))
    grid.fault = "a map of regions stands beside this grid; give it with --regions or --regions-column";
}

}  // namespace quadrille::io
