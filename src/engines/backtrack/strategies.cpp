// Three lessons in pruning. Each adds one idea to the one before.

#include <bit>

#include "engines/backtrack/backtracker.hpp"
#include "engines/factories.hpp"

namespace quadrille::engines {
namespace {

/// The textbook method: take the cells in reading order, and look no further than the cell in hand.
/// A wrong value near the top may go unnoticed until dozens of cells later.
struct Naive {
  static constexpr bool kInfers = false;

  static bool infer(const auto& /*search*/) { return true; }

  static int pick(const auto& board) { return board.empty_cells().front(); }
};

/// Minimum remaining values: take the cell with the fewest candidates. A cell with none ends the branch at
/// once, a cell with one costs no guess, and any guess is among as few values as possible.
struct FewestCandidates : Naive {
  static int pick(auto& board) {
    int best = 0;
    int fewest = Shape::kMaxSize + 1;
    for (const int cell : board.empty_cells()) {
      const int count = count_bits(board.candidates(cell));
      if (count >= fewest) continue;
      best = cell;
      fewest = count;
      if (fewest <= 1) break;
    }
    board.bring_forward(best);
    return best;
  }
};

/// Before each guess, fill in whatever is forced. Besides the cell with one candidate (a naked single), this
/// sees the value with one place in a unit (a hidden single), which no look at a lone cell can.
struct Singles : FewestCandidates {
  static constexpr bool kInfers = true;

  static bool infer(auto& search) {
    const auto& board = search.board();
    for (;;) {
      const std::size_t filled = board.filled_count();
      if (!place_naked_singles(search)) return false;
      if (board.filled_count() != filled) continue;
      for (int unit = 0; unit < board.shape().full_unit_count(); ++unit) {
        if (!place_hidden_singles(search, unit)) return false;
      }
      if (board.filled_count() == filled) return true;
    }
  }

  static bool place_naked_singles(auto& search) {
    // Filling a cell swaps it with one that this loop has passed, so none is missed.
    for (const int cell : search.board().empty_cells()) {
      const ValueSet candidates = search.board().candidates(cell);
      if ((candidates & (candidates - 1)) != 0) continue;
      if (candidates == 0) return search.fail(cell);
      if (!search.force(cell, cell, std::countr_zero(candidates))) return false;
    }
    return true;
  }

  static bool place_hidden_singles(auto& search, int unit) {
    const auto& board = search.board();
    const std::span<const int> cells = board.shape().cells_of(unit);
    const auto candidates = [&](int cell) {
      return board.values()[cell] == kBlank ? board.candidates(cell) : 0;
    };
    ValueSet seen_twice = 0;
    ValueSet seen = 0;
    for (const int cell : cells) {
      seen_twice |= seen & candidates(cell);
      seen |= candidates(cell);
    }
    for (const unsigned value : Bits(low_bits(board.shape().size()) & ~board.used_in(unit) & ~seen_twice)) {
      const cover::Item item = sudoku::unit_item(board.shape(), unit, value);
      const auto place =
          std::ranges::find_if(cells, [&](int cell) { return has_bit(candidates(cell), value); });
      if (place == cells.end()) return search.fail(item);
      if (!search.force(item, *place, value)) return false;
    }
    return true;
  }
};

}  // namespace

std::unique_ptr<Engine> make_naive(InstructionSet /*set*/) { return std::make_unique<Backtracker<Naive>>(); }

std::unique_ptr<Engine> make_mrv(InstructionSet /*set*/) {
  return std::make_unique<Backtracker<FewestCandidates>>();
}

std::unique_ptr<Engine> make_propagate(InstructionSet /*set*/) {
  return std::make_unique<Backtracker<Singles>>();
}

}  // namespace quadrille::engines
