// Judges answers: by the rules alone where that settles it, and by searches in batches for the rest.

#include <algorithm>

#include "quadrille/check.hpp"
#include "sudoku/constraints.hpp"
#include "sudoku/verify.hpp"
#include "support/meter.hpp"

namespace quadrille {
namespace {

using sudoku::Puzzle;
using Values = std::span<const Value>;

/// The answers to one batch of puzzles, and what has been found out about them.
class Jury {
 public:
  Jury(Solver& solver, const FlatPuzzles& puzzles, Values answers, const CheckSettings& settings)
      : solver_(solver), shape_(puzzles.shape), answers_(answers), settings_(settings) {
    puzzles_.borrow(shape_, puzzles.values, puzzles.pencilmarks);
    checks_.resize(puzzles_.size());
  }

  std::vector<AnswerCheck> judge() && {
    std::vector<std::size_t> unfinished;
    std::vector<std::size_t> to_solve;
    for (std::size_t index = 0; index < checks_.size(); ++index) {
      if (sudoku::is_solution(puzzles_[index], answer(index))) {
        accept(index, AnswerVerdict::right);
      } else if (!blame_broken_rule(index)) {
        unfinished.push_back(index);
      } else if (settings_.count_right_cells) {
        to_solve.push_back(index);
      }
    }
    try_to_complete(unfinished, to_solve);
    compare_with_solutions(to_solve);
    return std::move(checks_);
  }

 private:
  [[nodiscard]] Values answer(std::size_t index) const {
    return answers_.subspan(index * shape_.cell_count(), shape_.cell_count());
  }

  [[nodiscard]] std::string name(int cell) const { return sudoku::cell_name(shape_, cell); }

  [[nodiscard]] std::string symbol(Value value) const {
    return settings_.symbols.empty() ? std::to_string(value) : settings_.symbols.substr(value - 1, 1);
  }

  [[nodiscard]] std::string entry(std::size_t index, int cell) const {
    return name(cell) + " is " + symbol(answer(index)[cell]);
  }

  void blame(std::size_t index, int cell, std::string detail) {
    checks_[index] = {AnswerVerdict::wrong, cell, std::move(detail)};
  }

  void accept(std::size_t index, AnswerVerdict verdict) {
    AnswerCheck& check = checks_[index];
    const Values own = answer(index);
    check.verdict = verdict;
    score(index, own);
    if (verdict == AnswerVerdict::right) return;
    const auto blanks = std::ranges::count(own, kBlank);
    check.cell = static_cast<int>(std::ranges::find(own, kBlank) - own.begin());
    check.detail = name(*check.cell) +
                   (blanks == 1 ? " is blank" : " and " + std::to_string(blanks - 1) + " more are blank");
  }

  void score(std::size_t index, Values solution) {
    if (!settings_.count_right_cells) return;
    const Values givens = puzzles_[index].givens;
    const Values own = answer(index);
    int right = 0;
    for (std::size_t cell = 0; cell < own.size(); ++cell)
      right += givens[cell] == kBlank && own[cell] != kBlank && own[cell] == solution[cell] ? 1 : 0;
    checks_[index].right_cells = right;
  }

  /// The answer, with the givens where it is blank. Valid until the next call.
  Puzzle merged(std::size_t index) {
    const Puzzle puzzle = puzzles_[index];
    merged_.resize(puzzle.givens.size());
    std::ranges::transform(answer(index), puzzle.givens, merged_.begin(),
                           [](Value own, Value given) { return std::max(own, given); });
    return {shape_, merged_, puzzle.pencilmarks};
  }

  bool blame_broken_rule(std::size_t index) {
    const Puzzle puzzle = puzzles_[index];
    const Values own = answer(index);
    for (int cell = 0; cell < shape_.cell_count(); ++cell) {
      // One branch that is seldom taken: another on whether the cell is given would double the time.
      const Value given = puzzle.givens[cell];
      const bool is_unmarked = !puzzle.pencilmarks.empty() && own[cell] != kBlank &&
                               !has_bit(puzzle.pencilmarks[cell], own[cell] - 1);
      if (given * own[cell] * (given - own[cell]) == 0 && !is_unmarked) continue;
      blame(index, cell,
            entry(index, cell) + " but " +
                (given != kBlank ? "the puzzle gives " + symbol(given) : "its pencilmarks forbid that"));
      return true;
    }
    const Values values = merged(index).givens;
    const std::optional<sudoku::Clash> clash = sudoku::find_clash(shape_, values);
    if (!clash) return blame_constraint(index, values);
    blame(index, likelier_culprit(puzzle, values, *clash),
          name(clash->first) + " and " + name(clash->second) + " are both " + symbol(values[clash->first]) +
              " in " + sudoku::unit_name(shape_, clash->unit));
    return true;
  }

  bool blame_constraint(std::size_t index, Values values) {
    const Constraint* const broken = sudoku::find_broken(shape_, values);
    if (broken == nullptr) return false;
    blame(index, broken->cells[0], "it breaks " + sudoku::describe(shape_, *broken));
    return true;
  }

  /// A lone wrong value clashes in each of its units, and the right one that it repeats in fewer.
  [[nodiscard]] int likelier_culprit(const Puzzle& puzzle, Values values, const sudoku::Clash& clash) const {
    const auto suspicion = [&](int cell) {
      int repeats = 0;
      for (const int unit : shape_.units_of(cell)) {
        for (const int other : shape_.cells_of(unit))
          repeats += other != cell && values[other] == values[cell] ? 1 : 0;
      }
      return puzzle.givens[cell] == kBlank ? repeats : 0;
    };
    return suspicion(clash.first) > suspicion(clash.second) ? clash.first : clash.second;
  }

  void try_to_complete(const std::vector<std::size_t>& indices, std::vector<std::size_t>& dead_ends) {
    sudoku::Batch batch(shape_);
    for (const std::size_t index : indices) batch.add(merged(index));
    std::vector<Tally> tallies(indices.size());
    solver_.find_one({shape_, batch.givens(), batch.pencilmarks()}, {.verdicts = {}, .tallies = tallies});
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (tallies[i].solutions != 0) {
        accept(indices[i], AnswerVerdict::partial);
      } else if (!gives_up(indices[i], tallies[i])) {
        dead_ends.push_back(indices[i]);
      }
    }
  }

  bool gives_up(std::size_t index, const Tally& tally) {
    if (gave_up(tally.ending)) checks_[index].ending = tally.ending;
    return gave_up(tally.ending);
  }

  /// For wrong answers: counts their right cells, and finds a cell to blame where no rule is broken.
  void compare_with_solutions(const std::vector<std::size_t>& indices) {
    sudoku::Batch batch(shape_);
    for (const std::size_t index : indices) batch.add(puzzles_[index]);
    std::vector<Value> solutions(batch.givens().size());
    std::vector<Tally> tallies(indices.size());
    solver_.solve({shape_, batch.givens(), batch.pencilmarks()}, {{}, solutions, {}, tallies});
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::size_t index = indices[i];
      const auto solution = std::span(solutions).subspan(i * shape_.cell_count(), shape_.cell_count());
      const bool several = tallies[i].solutions > 1;
      if (gives_up(index, tallies[i]) || (several && !follow_answer(index, solution))) continue;
      if (!checks_[index].cell) blame_dead_end(index, solution, several);
      score(index, solution);
    }
  }

  /// Changes `solution` to keep each value of the answer that can stand with those kept before it.
  bool follow_answer(std::size_t index, std::span<Value> solution) {
    const Puzzle puzzle = puzzles_[index];
    const Values own = answer(index);
    std::vector<Value> kept(puzzle.givens.begin(), puzzle.givens.end());
    std::vector<Value> other(kept.size());
    for (int cell = 0; cell < shape_.cell_count(); ++cell) {
      if (own[cell] == kBlank || !has_bit(puzzle.allowed(cell), own[cell] - 1)) continue;
      kept[cell] = own[cell];
      if (solution[cell] == own[cell]) continue;
      Tally tally;
      solver_.find_one({shape_, kept, puzzle.pencilmarks}, {{}, other, {}, {&tally, 1}});
      if (gives_up(index, tally)) return false;
      if (tally.solutions != 0) {
        std::ranges::copy(other, solution.begin());
      } else {
        kept[cell] = kBlank;
      }
    }
    return true;
  }

  void blame_dead_end(std::size_t index, Values solution, bool several) {
    const Values own = answer(index);
    if (solution[0] == kBlank) {
      const auto blank = static_cast<int>(std::ranges::find(own, kBlank) - own.begin());
      blame(index, blank, name(blank) + " cannot be filled: the puzzle has no solution");
      return;
    }
    int cell = 0;
    while (own[cell] == kBlank || own[cell] == solution[cell]) ++cell;
    blame(index, cell,
          entry(index, cell) + (several ? " but no solution has that and the values before it"
                                        : " but the solution has " + symbol(solution[cell])));
  }

  Solver& solver_;
  const Shape& shape_;
  sudoku::Batch puzzles_;
  Values answers_;
  const CheckSettings& settings_;
  std::vector<AnswerCheck> checks_;
  std::vector<Value> merged_;
};

}  // namespace

std::vector<AnswerCheck> check_answers(Solver& solver, const FlatPuzzles& puzzles,
                                       std::span<const Value> answers, const CheckSettings& settings) {
  const Shape& shape = puzzles.shape;
  if (answers.size() != puzzles.values.size() || answers.size() % shape.cell_count() != 0)
    throw std::invalid_argument("the puzzles and the answers must be whole grids, equal in size and number");
  if (!settings.symbols.empty() && std::ssize(settings.symbols) != shape.size())
    throw std::invalid_argument("there must be as many symbols as the grid has rows");
  if (const auto fault = sudoku::fault_in(shape, puzzles.values, puzzles.pencilmarks))
    throw std::invalid_argument("a puzzle " + *fault);
  if (const auto fault = sudoku::fault_in(shape, answers, {}))
    throw std::invalid_argument("an answer " + *fault);
  return Jury(solver, puzzles, answers, settings).judge();
}

AnswerCheck check_answer(const Grid& puzzle, const Grid& answer, const CheckSettings& settings) {
  Solver solver;
  return check_answers(solver, {puzzle.shape(), puzzle.values(), puzzle.pencilmarks()}, answer.values(),
                       settings)
      .front();
}

}  // namespace quadrille
