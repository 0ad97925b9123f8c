// One node of `solo`'s search, and inference on it without a branch.
//
// There is a vector for each of the nine places in a box, with a lane for each box and a bit for each digit.
// So a sweep applies the rules of inference.hpp to all digits and boxes at once, and stays in registers.
#pragma once

#include <array>
#include <bit>

#include "engines/slice/boxes.hpp"
#include "engines/slice/node.hpp"

QUADRILLE_KERNEL_BEGIN

constexpr unsigned place_of(unsigned cell) { return (cell / 9 % 3 * 3) + (cell % 3); }
constexpr unsigned lane_of(unsigned cell) { return (cell / 27 * 4) + (cell % 9 / 3); }

struct BoxTables {
  std::array<BoxLanes, 9> cells{};   // By place: the cell's number.
  std::array<BoxLanes, 16> lanes{};  // All digits in one lane.
  BoxLanes all{};                    // All digits in each box.
};

constexpr BoxTables make_box_tables() {
  BoxTables tables;
  for (unsigned cell = 0; cell < kCells; ++cell) {
    tables.cells[place_of(cell)][lane_of(cell)] = cell;
    tables.lanes[lane_of(cell)][lane_of(cell)] = tables.all[lane_of(cell)] = low_bits(9);
  }
  return tables;
}

inline constexpr BoxTables kBoxTables = make_box_tables();

class Position {
 public:
  enum class State : std::uint8_t { dead, solved, stuck };

  void load(const sudoku::Puzzle& puzzle) {
    constexpr std::array<std::uint16_t, 10> kDigits = {511, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    const Value* const givens = puzzle.givens.data();
    QUADRILLE_PRAGMA(GCC unroll 81)
    for (unsigned cell = 0; cell < kCells; ++cell) at(cell) = kDigits[givens[cell]];
    for (unsigned cell = 0; cell < puzzle.pencilmarks.size(); ++cell)
      at(cell) = puzzle.allowed(static_cast<int>(cell));
  }

  /// Sweeps until no new single appears.
  QUADRILLE_INLINE State settle() {
    Places cells;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) cells[i] = QUADRILLE_SET::load(places_[i]);
    const Boxes all = QUADRILLE_SET::load(kBoxTables.all);
    Boxes placed = apply_naked_singles(cells);
    for (;;) {
      const Boxes several = apply_triads(cells);
      apply_hidden_singles(cells, several);
      const Boxes now_placed = apply_naked_singles(cells);
      // Some digit is placed twice in a box, or has nowhere to go there.
      if (any((several & placed) | (all & ~(now_placed | several)))) return State::dead;
      if (!any(now_placed ^ placed)) {
        QUADRILLE_UNROLL
        for (unsigned i = 0; i < 9; ++i) store(cells[i], places_[i]);
        if (!any(all & ~placed)) return State::solved;
        return has_empty_cell(cells, all) ? State::dead : State::stuck;
      }
      placed = now_placed;
    }
  }

  /// The two-candidate cell with the most unsolved peers.
  [[nodiscard]] QUADRILLE_INLINE Guess guess() const {
    Places is_pair;
    Triads rows{};
    Triads columns{};
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) {
      const Boxes rest = without_lowest(QUADRILLE_SET::load(places_[i]));
      const Boxes unsolved = ~is_zero(rest) & in_each_lane(kOnePeer);
      is_pair[i] = ~is_zero(rest) & is_zero(without_lowest(rest));
      rows[i / 3] = rows[i / 3] + unsolved;
      columns[i % 3] = columns[i % 3] + unsolved;
    }
    const Boxes box = rows[0] + rows[1] + rows[2];
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      rows[i] = box + along_band<1>(rows[i]) + along_band<2>(rows[i]);
      columns[i] = along_stack<1>(columns[i]) + along_stack<2>(columns[i]);
    }
    Boxes best{};
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i)
      best = greater_of(
          best, is_pair[i] & (rows[i / 3] + columns[i % 3] + QUADRILLE_SET::load(kBoxTables.cells[i])));
    best = greater_of(best, greater_of(along_band<1>(best), along_band<2>(best)));
    BoxLanes scores;
    store(greater_of(best, greater_of(along_stack<1>(best), along_stack<2>(best))), scores);
    if (scores[0] == 0) [[unlikely]]
      return guess_without_pairs();
    const unsigned cell = scores[0] % kOnePeer;
    return {cell, static_cast<unsigned>(std::countr_zero(at(cell)))};
  }

  /// Makes `first` the branch with the guess, and this the branch without it.
  QUADRILLE_INLINE void split(Guess guess, Position& first) {
    first = *this;
    const unsigned place = place_of(guess.cell);
    const Boxes lane = QUADRILLE_SET::load(kBoxTables.lanes[lane_of(guess.cell)]);
    const Boxes digit = in_each_lane(static_cast<std::int16_t>(bit(guess.digit)));
    const Boxes cells = QUADRILLE_SET::load(places_[place]);
    store(cells & (digit | ~lane), first.places_[place]);
    store(cells & ~(digit & lane), places_[place]);
  }

  void store_solution(std::array<Value, kCells>& solution) const {
    QUADRILLE_PRAGMA(GCC unroll 81)
    for (unsigned cell = 0; cell < kCells; ++cell) solution[cell] = std::countr_zero(2U * at(cell));
  }

 private:
  using Places = std::array<Boxes, 9>;
  using Triads = std::array<Boxes, 3>;

  /// A score has the number of the cell below that of its unsolved peers.
  static constexpr std::int16_t kOnePeer = 128;

  std::uint16_t& at(unsigned cell) { return places_[place_of(cell)][lane_of(cell)]; }
  [[nodiscard]] std::uint16_t at(unsigned cell) const { return places_[place_of(cell)][lane_of(cell)]; }

  QUADRILLE_INLINE static Boxes without_lowest(Boxes digits) { return digits & (digits + in_each_lane(-1)); }

  /// Returns the digits of each box that are some cell's only candidate, and clears them from its other
  /// cells. The triads then see to their lines.
  QUADRILLE_INLINE static Boxes apply_naked_singles(Places& cells) {
    Boxes placed{};
    Places own;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) {
      own[i] = cells[i] & is_zero(without_lowest(cells[i]));
      placed = placed | own[i];
    }
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) cells[i] = (cells[i] & ~placed) | own[i];
    return placed;
  }

  /// `next` and `last` are the triads of the other two boxes.
  QUADRILLE_INLINE static Triads keep_permutations(const Triads& next, const Triads& last) {
    return {(next[1] & last[2]) | (next[2] & last[1]), (next[0] & last[2]) | (next[2] & last[0]),
            (next[0] & last[1]) | (next[1] & last[0])};
  }

  /// Keeps the triads that some permutation uses. Returns the digits with several places left in each box.
  QUADRILLE_INLINE static Boxes apply_triads(Places& cells) {
    Triads rows;
    Triads columns;
    Triads next;
    Triads last;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      rows[i] = cells[3 * i] | cells[(3 * i) + 1] | cells[(3 * i) + 2];
      next[i] = along_band<1>(rows[i]);
      last[i] = along_band<2>(rows[i]);
    }
    Triads kept = keep_permutations(next, last);
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) cells[i] = cells[i] & kept[i / 3];
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      columns[i] = cells[i] | cells[i + 3] | cells[i + 6];
      next[i] = along_stack<1>(columns[i]);
      last[i] = along_stack<2>(columns[i]);
    }
    kept = keep_permutations(next, last);
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 9; ++i) cells[i] = cells[i] & kept[i % 3];
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      rows[i] = cells[3 * i] | cells[(3 * i) + 1] | cells[(3 * i) + 2];
      columns[i] = columns[i] & kept[i];
    }
    return two_or_more(rows[0], rows[1], rows[2]) | two_or_more(columns[0], columns[1], columns[2]);
  }

  /// Gives each cell to the digits that have no other place in the box.
  QUADRILLE_INLINE static void apply_hidden_singles(Places& cells, Boxes several) {
    QUADRILLE_UNROLL
    for (Boxes& digits : cells) {
      const Boxes hidden = digits & ~several;
      digits = hidden | (digits & is_zero(hidden));
    }
  }

  QUADRILLE_INLINE static bool has_empty_cell(const Places& cells, Boxes all) {
    Boxes empty{};
    QUADRILLE_UNROLL
    for (const Boxes digits : cells) empty = empty | is_zero(digits);
    return any(empty & all);
  }

  QUADRILLE_INLINE static Boxes two_or_more(Boxes a, Boxes b, Boxes c) { return (a & b) | (c & (a | b)); }

  [[nodiscard, gnu::noinline]] Guess guess_without_pairs() const {
    Node node{};
    for (unsigned cell = 0; cell < kCells; ++cell) node.allow(cell, at(cell));
    return ItemChooser(node.places()).choose();
  }

  std::array<BoxLanes, 9> places_{};
};

QUADRILLE_KERNEL_END
