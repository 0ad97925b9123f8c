// Finds the clues that a puzzle can do without, by solving it without each in turn.

#include "quadrille/check.hpp"
#include "sudoku/batch.hpp"

namespace quadrille {
namespace {

/// Puzzles that each lack one clue. They wait for each other, since a batch is solved much faster.
class Trials {
 public:
  Trials(Solver& solver, const Shape& shape) : solver_(solver), batch_(shape) {}

  void add_each_clue(const sudoku::Puzzle& puzzle, ClueCheck& check) {
    constexpr std::size_t kCellsInBatch = 400'000;
    std::vector<Value> givens(puzzle.givens.begin(), puzzle.givens.end());
    std::vector<ValueSet> marks(puzzle.pencilmarks.begin(), puzzle.pencilmarks.end());
    for (int cell = 0; cell < puzzle.shape.cell_count(); ++cell) {
      if (givens[cell] == kBlank) continue;
      givens[cell] = kBlank;
      if (!marks.empty()) marks[cell] = low_bits(puzzle.shape.size());
      batch_.add({puzzle.shape, givens, marks});
      removed_.emplace_back(&check, cell);
      givens[cell] = puzzle.givens[cell];
      if (!marks.empty()) marks[cell] = puzzle.pencilmarks[cell];
    }
    if (batch_.givens().size() >= kCellsInBatch) settle();
  }

  void settle() {
    const Shape shape = batch_.shape();
    std::vector<Verdict> verdicts(batch_.size());
    std::vector<Tally> tallies(batch_.size());
    solver_.solve({shape, batch_.givens(), batch_.pencilmarks()}, {.verdicts = verdicts, .tallies = tallies});
    for (std::size_t trial = 0; trial < verdicts.size(); ++trial) {
      auto [check, cell] = removed_[trial];
      if (verdicts[trial] == Verdict::unknown) *check = {ClueVerdict::unknown, {}, {}, tallies[trial].ending};
      if (verdicts[trial] != Verdict::unique || check->verdict == ClueVerdict::unknown) continue;
      check->verdict = ClueVerdict::reducible;
      check->detail += (check->spare.empty() ? "" : " ") + sudoku::cell_name(shape, cell);
      check->spare.push_back(cell);
    }
    batch_.reset(shape);
    removed_.clear();
  }

 private:
  Solver& solver_;
  sudoku::Batch batch_;
  std::vector<std::pair<ClueCheck*, int>> removed_;  // For each of the batch: whose clue it lacks, and which.
};

}  // namespace

std::vector<ClueCheck> check_clues(Solver& solver, const FlatPuzzles& puzzles) {
  sudoku::Batch batch;
  batch.borrow(puzzles.shape, puzzles.values, puzzles.pencilmarks);
  std::vector<Verdict> verdicts(batch.size());
  std::vector<Tally> tallies(batch.size());
  solver.solve(puzzles, {.verdicts = verdicts, .tallies = tallies});

  std::vector<ClueCheck> checks(batch.size());
  Trials trials(solver, puzzles.shape);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    ClueCheck& check = checks[index];
    if (verdicts[index] == Verdict::unique) {
      check.verdict = ClueVerdict::minimal;
      trials.add_each_clue(batch[index], check);
    } else if (verdicts[index] == Verdict::unknown) {
      check.ending = tallies[index].ending;
    } else {
      check.verdict = verdicts[index] == Verdict::none ? ClueVerdict::none : ClueVerdict::multiple;
    }
  }
  trials.settle();
  return checks;
}

ClueCheck check_clues(const Grid& puzzle) {
  Solver solver;
  return check_clues(solver, {puzzle.shape(), puzzle.values(), puzzle.pencilmarks()}).front();
}

}  // namespace quadrille
