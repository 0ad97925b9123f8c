// Backtracking: pick an empty cell, try each of its candidates, and take it back when that fails.
//
// A strategy supplies the two decisions:
//   bool infer(search)   fills cells that need no guess, through search.force(); false at a contradiction
//   int pick(board)      brings the cell to branch on forward, and returns it
#pragma once

#include <ranges>

#include "engines/backtrack/constrained_board.hpp"
#include "engines/engine.hpp"

namespace quadrille::engines {

template <class Strategy, class Board, class Watcher>
class Backtracking {
 public:
  Backtracking(Board& board, const Job& job, Collector& collector, Watcher& observer)
      : board_(board), meter_(job), collector_(collector), observer_(observer) {}

  Tally run() {
    explore();
    return {collector_.count(), meter_.ending(), meter_.spent(), guesses_};
  }

  [[nodiscard]] const Board& board() const { return board_; }

  /// Places a value because it is the only option of `item`. False if the budget has run out.
  bool force(cover::Item item, int cell, unsigned value) {
    observer_.choose(item, 1);
    board_.bring_forward(cell);
    return place(cell, value);
  }

  /// Reports that `item` has no option left. Returns false, for infer() to return.
  bool fail(cover::Item item) {
    observer_.choose(item, 0);
    return false;
  }

 private:
  /// The recursion is as deep as the grid has cells: at most 1,296 small frames.
  void explore() {
    const std::size_t filled = board_.filled_count();
    if (Strategy::infer(*this) && !board_.breaks_a_constraint()) {
      if (board_.empty_cells().empty()) {
        observer_.solution();
        if (!collector_.accept(board_.values())) meter_.reach_limit();
      } else {
        branch(Strategy::pick(board_));
      }
    }
    if constexpr (Strategy::kInfers) {
      while (!stopped() && board_.filled_count() > filled) {
        undo(board_.last_filled(), board_.values()[board_.last_filled()] - 1);
      }
    }
  }

  void branch(int cell) {
    const ValueSet candidates = board_.candidates(cell);
    observer_.choose(cell, count_bits(candidates));
    guesses_ += (candidates & (candidates - 1)) != 0 ? 1 : 0;
    ValueSet rejected = low_bits(board_.shape().size()) & ~candidates;
    for (const unsigned value : Bits(candidates)) {
      report_rejected(cell, rejected & (bit(value) - 1));
      rejected &= ~(bit(value) - 1);
      if (!place(cell, value)) return;
      explore();
      if (stopped()) return;
      undo(cell, value);
    }
    report_rejected(cell, rejected);
  }

  bool place(int cell, unsigned value) {
    if (!meter_.spend()) return false;
    board_.place(cell, value);
    observer_.place(sudoku::option_label(board_.shape(), cell, value));
    return true;
  }

  void undo(int cell, unsigned value) {
    board_.erase(cell, value);
    observer_.undo(sudoku::option_label(board_.shape(), cell, value));
  }

  void report_rejected(int cell, ValueSet values) {
    if constexpr (!std::is_same_v<Watcher, Unobserved>) {
      for (const unsigned value : Bits(values))
        observer_.reject(sudoku::option_label(board_.shape(), cell, value));
    }
  }

  [[nodiscard]] bool stopped() const { return meter_.ending() != Ending::finished; }

  Board& board_;
  Meter meter_;
  Collector& collector_;
  Watcher& observer_;
  std::uint64_t guesses_ = 0;
};

template <class Strategy>
class Backtracker final : public SerialEngine {
 public:
  Tally search_one(const Puzzle& puzzle, const Request& request, Collector& collector) override {
    const auto search_on = [&]<class Board>(Board& board) {
      if (!board.load(puzzle)) return Tally{0, Ending::finished, 0, 0};
      return observed_by(request.observer, [&]<class Watcher>(Watcher& observer) {
        return Backtracking<Strategy, Board, Watcher>(board, request, collector, observer).run();
      });
    };
    const Shape& shape = puzzle.shape;
    if (shape.has_constraints()) return search_on(constrained_);
    if (shape.has_at_most(Rule::boxes) || shape.has_at_most(Rule::regions)) return search_on(plain_);
    const auto has_many_units = [&](int cell) { return shape.units_of(cell).size() > 5; };
    return std::ranges::any_of(std::views::iota(0, shape.cell_count()), has_many_units) ? search_on(any_)
                                                                                        : search_on(few_);
  }

 private:
  Board<3> plain_;
  Board<5> few_;
  Board<kAnyUnits> any_;
  ConstrainedBoard constrained_;
};

}  // namespace quadrille::engines
