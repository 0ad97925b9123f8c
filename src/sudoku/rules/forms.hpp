// Every constraint comes down to a few *forms*, and the engines know nothing else of it: a relation between
// two cells, a group of different values, and an automaton that reads cells in order.
//
// A sum is an automaton too, whose state is the total so far. It is kept as its terms, since sums can be
// added to each other, and since a set of totals fits in a word.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sudoku/batch.hpp"

namespace quadrille::sudoku {

struct Relation {
  int first;
  int second;
  std::vector<ValueSet> allows;  ///< For each value of the first cell, from 0, those of the second.
};

/// Cells that hold different values.
struct Group {
  std::vector<int> cells;
  std::optional<std::vector<ValueSet>> sets = {};  ///< If given, the values must make up one of these.
  int total = 0;                                   ///< Of each of those, if they share one.
};

struct Sum {
  struct Term {
    int cell;
    int factor;
    auto operator<=>(const Term&) const = default;
  };

  std::vector<Term> terms;  ///< Each cell once, and no factor zero.
  int total;
  auto operator<=>(const Sum&) const = default;
};

/// It reads each of its cells once, and has only the moves that lead to acceptance. A state belongs to one
/// place in the reading. It begins in state 0 and accepts in the last.
struct Automaton {
  struct Move {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t value;  ///< From 0.
  };

  std::vector<int> cells;
  std::vector<std::vector<Move>> moves;  ///< For each cell.
  std::uint32_t state_count = 0;
};

struct Forms {
  std::vector<Relation> relations;
  std::vector<Group> groups;
  std::vector<Automaton> automata;
  std::vector<Sum> sums;
  std::vector<Sum> implied = {};  ///< Sums that follow from the rest.
};

/// Of the puzzle's constraints, and not of its units. They may rely on its givens and pencilmarks.
Forms forms_of(const Puzzle& puzzle);

/// What an automaton remembers of the cells that it has read. Each rule has its own use for the numbers.
struct Memory {
  int a = 0;
  int b = 0;
  ValueSet seen = 0;
  auto operator<=>(const Memory&) const = default;
};

/// The memory after reading a value, from 1, in a place, from 0. Nothing if the rule is then broken.
using Step = std::function<std::optional<Memory>(Memory, int place, int value)>;

Automaton automaton_of(const Puzzle& puzzle, std::vector<int> cells, const Step& step,
                       const std::function<bool(Memory)>& accepts);
Automaton automaton_of(const Puzzle& puzzle, const Sum& sum);

/// So many sets of values can be tried one by one. It is enough for any cage of a 16x16 grid.
inline constexpr int kMostSets = 600;

/// The sets of `count` values out of `values` whose total is from `least` to `most`, unless they are too
/// many.
std::optional<std::vector<ValueSet>> sets_of(ValueSet values, int count, int least, int most);

inline int total_of(ValueSet values) {
  int total = 0;
  for (const unsigned value : Bits(values)) total += static_cast<int>(value) + 1;
  return total;
}

}  // namespace quadrille::sudoku
