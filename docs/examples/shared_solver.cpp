// A solver for `quadrille compare --library`: build it as a shared object. This one calls the engine `solo`.

#include <algorithm>
#include <array>
#include <quadrille/sudoku.hpp>

extern "C" std::size_t solve(const char* puzzle, std::size_t limit, std::uint32_t /*configuration*/,
                             char* solution, std::size_t* guesses) {
  static quadrille::Solver solver({.engine = "solo"});
  static const quadrille::Shape shape = quadrille::Shape::sudoku();
  std::array<quadrille::Value, 81> givens{};
  std::array<quadrille::Value, 81> values{};
  std::transform(puzzle, puzzle + 81, givens.begin(), [](char c) { return c == '.' ? 0 : c - '0'; });

  quadrille::Verdict verdict{};
  quadrille::Tally tally;
  const quadrille::FlatResults results{
      .verdicts = {&verdict, 1}, .solutions = values, .tallies = {&tally, 1}};
  if (limit == 1) {
    solver.find_one({shape, givens}, results);
  } else {
    solver.solve({shape, givens}, results);
  }

  std::ranges::transform(values, solution, [](quadrille::Value value) { return '0' + value; });
  *guesses = tally.guesses.value_or(0);
  return tally.solutions.to_uint64().value_or(0);
}
