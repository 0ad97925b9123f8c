#include "sudoku/rules/forms.hpp"

#include <algorithm>
#include <map>

namespace quadrille::sudoku {
namespace {

/// Drops the moves that cannot lead to the last state.
void drop_dead_ends(Automaton& automaton) {
  std::vector<bool> leads_on(automaton.state_count);
  leads_on.back() = true;
  for (std::size_t place = automaton.moves.size(); place-- > 0;) {
    std::erase_if(automaton.moves[place], [&](const Automaton::Move& move) { return !leads_on[move.to]; });
    for (const Automaton::Move& move : automaton.moves[place]) leads_on[move.from] = true;
  }
}

/// Adds the sets that have `chosen` and `count` more of `values`, which must add `least` to `most`.
void add_sets(ValueSet chosen, ValueSet values, int count, int least, int most, std::vector<ValueSet>& sets) {
  if (count == 0 && least <= 0 && most >= 0) sets.push_back(chosen);
  while (count != 0 && values != 0 && std::ssize(sets) <= kMostSets) {
    const int highest = static_cast<int>(std::bit_width(values));
    if (highest < count || (count * ((2 * highest) - count + 1) / 2) < least) return;
    values ^= bit(highest - 1);
    if (highest + (count * (count - 1) / 2) <= most)
      add_sets(chosen | bit(highest - 1), values, count - 1, least - highest, most - highest, sets);
  }
}

}  // namespace

Automaton automaton_of(const Puzzle& puzzle, std::vector<int> cells, const Step& step,
                       const std::function<bool(Memory)>& accepts) {
  Automaton automaton{std::move(cells), {}, 1};
  std::map<Memory, std::uint32_t> states = {{Memory(), 0}};
  for (int place = 0; place < std::ssize(automaton.cells); ++place) {
    const bool is_last = place + 1 == std::ssize(automaton.cells);
    std::vector<Automaton::Move>& moves = automaton.moves.emplace_back();
    std::map<Memory, std::uint32_t> next;
    for (const unsigned value : Bits(puzzle.allowed(automaton.cells[place]))) {
      for (const auto& [memory, from] : states) {
        const std::optional<Memory> after = step(memory, place, static_cast<int>(value) + 1);
        if (!after || (is_last && !accepts(*after))) continue;
        const auto state = next.try_emplace(is_last ? Memory() : *after, automaton.state_count + next.size());
        moves.push_back({from, state.first->second, value});
      }
    }
    automaton.state_count += is_last ? 1 : next.size();
    states = std::move(next);
  }
  drop_dead_ends(automaton);
  return automaton;
}

Automaton automaton_of(const Puzzle& puzzle, const Sum& sum) {
  std::vector<int> cells;
  for (const Sum::Term& term : sum.terms) cells.push_back(term.cell);
  // What the terms after each place can add.
  std::vector<int> least(cells.size());
  std::vector<int> most(cells.size());
  for (std::size_t place = cells.size() - 1; place > 0; --place) {
    const int factor = sum.terms[place].factor;
    least[place - 1] = least[place] + std::min(factor, factor * puzzle.shape.size());
    most[place - 1] = most[place] + std::max(factor, factor * puzzle.shape.size());
  }
  const auto add = [&](Memory memory, int place, int value) {
    const int total = memory.a + (sum.terms[place].factor * value);
    const bool can_end_well = total + least[place] <= sum.total && total + most[place] >= sum.total;
    return can_end_well ? std::optional(Memory{total}) : std::nullopt;
  };
  return automaton_of(puzzle, cells, add, [](Memory) { return true; });
}

std::optional<std::vector<ValueSet>> sets_of(ValueSet values, int count, int least, int most) {
  std::vector<ValueSet> sets;
  add_sets(0, values, count, least, most, sets);
  return std::ssize(sets) <= kMostSets ? std::optional(std::move(sets)) : std::nullopt;
}

}  // namespace quadrille::sudoku
