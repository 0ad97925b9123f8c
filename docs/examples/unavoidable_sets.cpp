// How few clues can a puzzle have? Takes a solved 4x4 or 6x6 grid, or 4 or 6 for all the grids of that size.
//
// The cells in which another grid differs from this one are an *unavoidable set*: a puzzle with no clue among
// them has both solutions. So the clues of a proper puzzle are exactly the sets of cells that hit every
// minimal unavoidable set. McGuire, Tugemann and Civario (2014) showed in this way that 9x9 needs 17.

#include <algorithm>
#include <bit>
#include <iostream>
#include <numeric>
#include <quadrille/setter.hpp>
#include <set>

namespace {

using quadrille::Grid;
using Cells = std::uint64_t;  // A bit for each.

/// Every grid is one of these, relabelled.
std::vector<Grid> grids_with_first_row_in_order(const quadrille::Shape& shape) {
  Grid start(shape);
  for (int column = 0; column < shape.size(); ++column) start.set(0, column, column + 1);
  std::vector<Grid> grids;
  quadrille::Solver().for_each(start, [&](const Grid& grid) {
    grids.push_back(grid);
    return true;
  });
  return grids;
}

std::vector<Cells> places_of_values(const Grid& grid) {
  std::vector<Cells> places(grid.shape().size());
  for (int cell = 0; cell < grid.shape().cell_count(); ++cell)
    places[grid.values()[cell] - 1] |= Cells{1} << cell;
  return places;
}

/// Smallest first.
std::vector<Cells> minimal_unavoidable_sets(const Grid& grid, const std::vector<Grid>& others) {
  const std::vector<Cells> own = places_of_values(grid);
  std::vector<Cells> sets;
  for (const Grid& other : others) {
    std::vector<Cells> places = places_of_values(other);
    std::ranges::sort(places);
    for (bool more = true; more; more = std::ranges::next_permutation(places).found) {
      const Cells differ =
          std::inner_product(own.begin(), own.end(), places.begin(), Cells{0}, std::bit_or(), std::bit_xor());
      if (differ == 0 || std::ranges::any_of(sets, [&](Cells set) { return (set & ~differ) == 0; })) continue;
      std::erase_if(sets, [&](Cells set) { return (differ & ~set) == 0; });
      sets.insert(std::ranges::upper_bound(sets, std::popcount(differ), {}, std::popcount<Cells>), differ);
    }
  }
  return sets;
}

/// Whether `spare` more clues, outside `banned`, can hit the sets that `clues` miss.
bool can_be_hit(std::span<const Cells> sets, int spare, Cells clues = 0, Cells banned = 0) {
  const auto missed = std::ranges::find_if(sets, [&](Cells set) { return (set & clues) == 0; });
  if (missed == sets.end()) return true;
  for (Cells rest = *missed & ~banned; rest != 0 && spare > 0; rest &= rest - 1) {
    const Cells cell = Cells{1} << std::countr_zero(rest);
    if (can_be_hit({missed + 1, sets.end()}, spare - 1, clues | cell, banned)) return true;
    banned |= cell;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string given = argc > 1 ? argv[1] : "4";
  const auto shape = quadrille::Shape::sudoku(2, given == "6" || given.size() == 36 ? 3 : 2);
  const std::vector<Grid> all = grids_with_first_row_in_order(shape);
  const bool for_all = given == "4" || given == "6";
  std::set<std::string> different;
  for (const Grid& grid : all) different.insert(for_all ? canonical_form(grid).to_string() : given);

  int fewest = shape.cell_count();
  for (const std::string& text : different) {
    const Grid grid = Grid::parse(text, shape);
    if (quadrille::Solver().solve(grid).solution != grid) {
      std::cerr << "the grid is not solved\n";
      return 1;
    }
    const std::vector<Cells> sets = minimal_unavoidable_sets(grid, all);
    std::cout << text << " has " << sets.size() << " minimal unavoidable sets\n";
    for (const Cells set : std::span(sets).first(for_all ? 0 : sets.size())) {
      for (int cell = 0; cell < shape.cell_count(); ++cell)
        std::cout << ((set >> cell & 1U) != 0 ? text[cell] : '.');
      std::cout << '\n';
    }
    while (can_be_hit(sets, fewest - 1)) --fewest;
  }
  std::cout << fewest << " clues at least, over " << different.size() << " different grids\n";
}
