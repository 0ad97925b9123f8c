// Wings: a pivot {x, y} or {x, y, z} sees two pincers, {x, z} and {y, z}. Whatever the pivot holds, one of
// the three is z, so a cell that sees all of those that could be z is not.

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {
namespace {

Found wing_of(const PencilGrid& grid, int pivot, int first, int second) {
  const unsigned z = grid.digits_at(first) & grid.digits_at(second);
  const unsigned all = grid.digits_at(first) | grid.digits_at(second);
  if (!is_single(z) || (grid.digits_at(pivot) | z) != all) return std::nullopt;
  const bool pivot_has_z = (grid.digits_at(pivot) & z) != 0;
  if (pivot_has_z && grid.digits_at(pivot) != all) return std::nullopt;

  Step step;
  grid.add_removals(z, peers_of(first) & peers_of(second) & (pivot_has_z ? peers_of(pivot) : ~CellSet()),
                    step);
  if (step.changes.empty()) return std::nullopt;
  step.reason = (pivot_has_z ? "unless " + cell_name(pivot) + " is " + list_numbers(z)
                             : "whatever " + cell_name(pivot) + " holds") +
                ", " + cell_name(first) + " or " + cell_name(second) + " is " + list_numbers(z);
  return step;
}

}  // namespace

Found wing(const PencilGrid& grid, int pivot_size) {
  std::vector<int> two_candidate_cells;
  for (int cell = 0; cell < 81; ++cell) {
    if (count_bits(grid.digits_at(cell)) == 2) two_candidate_cells.push_back(cell);
  }
  std::vector<int> pincers;
  for (int pivot = 0; pivot < 81; ++pivot) {
    if (count_bits(grid.digits_at(pivot)) != pivot_size) continue;
    pincers.clear();
    const CellSet& peers = peers_of(pivot);
    for (const int cell : two_candidate_cells) {
      if (!peers[cell]) continue;
      for (const int earlier : pincers) {
        if (Found found = wing_of(grid, pivot, earlier, cell)) return found;
      }
      pincers.push_back(cell);
    }
  }
  return std::nullopt;
}

}  // namespace quadrille::setter
