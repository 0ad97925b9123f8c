#include "io/puzzles/entries.hpp"

#include <algorithm>

namespace quadrille::io {
namespace {

/// A grid that only adds to one under another key is its solution, or the player's progress.
void drop_later_states(Entries& found) {
  for (std::size_t later = found.size(); later-- > 0;) {
    const Entry& state = found[later];
    const auto is_its_puzzle = [&](const Entry& e) {
      if (e.key == state.key || e.is_record) return false;
      const std::size_t blanks = count_blanks(state.reading.cells);
      const std::size_t more = count_blanks(e.reading.cells);
      return more >= blanks && more < e.reading.cells.size() && (blanks == 0 || e.is_named) &&
             keeps_givens(state.reading.cells, e.reading.cells, blanks == 0 ? kSlips : 0);
    };
    if (!state.is_record && std::ranges::any_of(found, is_its_puzzle)) found.erase(found.begin() + later);
  }
}

}  // namespace

void add_grids(Readings grids, Entries& found) {
  for (Reading& grid : grids) found.push_back({std::move(grid)});
}

bool is_puzzle_like(const Entry& entry) {
  const Cells& cells = entry.reading.cells;
  const bool is_large = cells.size() > kLongestRow;
  const int values = size_needed(cells);
  if (entry.kind == Entry::more_rules) return false;
  if (entry.is_named || entry.kind == Entry::map) return true;
  return (is_large || (cells.size() > kShortestPuzzle && entry.reading.fault.empty())) &&
         values * values <= 2 * std::ssize(cells) && (!is_large || values == 0 || values > 3);
}

void keep_places_of_rules(Entries& found) {
  if (std::ranges::none_of(found, &Entry::is_record)) return;
  for (Entry& entry : found) {
    if (entry.kind == Entry::more_rules) entry.kind = Entry::grid;
  }
}

void choose_in_object(Entries& found, bool has_named) {
  std::vector<std::string_view> keys;  // Under which there are grids.
  if (std::ranges::count(found, Entry::grid, &Entry::kind) != 1)
    std::erase_if(found, [](const Entry& e) { return e.kind == Entry::numbers; });
  Beside beside;
  for (const Entry& entry : found) {
    if (entry.kind == Entry::grid) keys.push_back(entry.key);
    beside.note(entry);
  }
  // However many signs there are of a missing puzzle, it is one record.
  if (keys.empty() && !found.empty() && std::ranges::none_of(found, &Entry::is_record)) found.resize(1);
  if (keys.empty()) return;
  std::ranges::sort(keys);
  std::erase_if(found, [&](const Entry& e) {
    if (e.kind == Entry::hole) return !std::ranges::binary_search(keys, e.key);
    return e.kind != Entry::grid || (has_named && !e.is_named);
  });
  beside.apply_to(found);
  if (found.size() <= 8) drop_later_states(found);
}

}  // namespace quadrille::io
