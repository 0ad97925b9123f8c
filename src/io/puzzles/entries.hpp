// What is found within an array or an object of a tree, and how one entry bears on another.
#pragma once

#include "io/guesses/guesses.hpp"
#include "io/puzzles/row_blocks.hpp"
#include "io/tree.hpp"

namespace quadrille::io {

/// A solution is still known for one with so many cells wrong or blank.
inline constexpr std::size_t kSlips = 2;

struct Entry {
  enum Kind : std::uint8_t {
    grid,
    hole,  // No grid, where one was expected.
    map,
    more_rules,
    numbers,  // Beside one puzzle they may be cells, by their indices. Beside several they are a column.
  };

  Reading reading;
  Kind kind = is_region_map(reading.cells) ? map : grid;
  std::string_view key = {};  // The nearest above it.
  bool is_named = false;      // It stands under a key that names the puzzle.
  bool is_record = false;     // It was chosen from its own object or pair, and so is paired no further.
  const Node* row = nullptr;
};

using Entries = std::vector<Entry>;

/// What an object's map and further rules say of each of its grids.
struct Beside {
  Cells map;
  std::string fault;
  bool is_late = false;  // Some of the grids have been handed over.

  [[nodiscard]] bool says_anything() const { return !map.empty() || !fault.empty(); }

  void note(const Entry& entry) {
    if (entry.kind == Entry::map) map = entry.reading.cells;
    if (entry.kind >= Entry::more_rules && fault.empty()) fault = refusal_of_rule(entry.key);
  }

  void apply_to(Entries& found) const {
    for (Entry& entry : found) {
      if (!map.empty()) entry.reading.map = map;
      if (!fault.empty()) entry.reading.fault = fault;
    }
  }
};

void add_grids(Readings grids, Entries& found);

/// Even a damaged one. Lists of cells, or a mark for each cell, may have a grid's shape but not its values.
bool is_puzzle_like(const Entry& entry);

/// Among records, an object with rules and no grid is a damaged one.
void keep_places_of_rules(Entries& found);

/// Keeps an object's puzzles, each with what stands beside it.
void choose_in_object(Entries& found, bool has_named);

}  // namespace quadrille::io
