#include "report/no_solution.hpp"

#include <fmt/format.h>

#include "io/grid_writer.hpp"
#include "io/guesses/guesses.hpp"
#include "sudoku/constraints.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::report {

std::string why_no_solution(const sudoku::Puzzle& puzzle, const io::Notation& notation) {
  if (const Constraint* const broken = sudoku::find_broken(puzzle.shape, puzzle.givens))
    return "the givens break " + sudoku::describe(puzzle.shape, *broken);
  std::string advice = io::suggest_tall_boxes(puzzle);
  const std::optional<sudoku::Clash> clash = sudoku::find_clash(puzzle.shape, puzzle.givens);
  if (!clash) return advice;
  return fmt::format(
      "the givens clash: {} and {} are both {}, in {}{}", sudoku::cell_name(puzzle.shape, clash->first),
      sudoku::cell_name(puzzle.shape, clash->second), io::symbol_of(puzzle.givens[clash->first], notation),
      sudoku::unit_name(puzzle.shape, clash->unit), advice.empty() ? "" : "; " + advice);
}

}  // namespace quadrille::report
