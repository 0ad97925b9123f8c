// The public functions for rating and for canonical forms.

#include "quadrille/setter.hpp"

#include "setter/canon.hpp"
#include "setter/rate.hpp"

namespace quadrille {
namespace {

void add_grade(const Grid& puzzle, bool explain, Rating& rating) {
  const setter::StepVisitor add_step = [&](std::string_view technique, const setter::Step& step) {
    rating.steps.push_back({technique, setter::explain(step)});
  };
  const setter::Grading grading =
      setter::grade(sudoku::view(puzzle), explain ? add_step : setter::StepVisitor());
  rating.grade = grading.grade;
  rating.technique = grading.hardest_technique;
  if (explain && grading.grade == Grade::beyond)
    rating.steps.push_back({grading.hardest_technique, "no technique makes progress from here"});
}

}  // namespace

std::vector<Rating> rate(std::span<const Grid> puzzles, const RateSettings& settings) {
  for (const Grid& puzzle : puzzles) {
    if (!sudoku::is_classic(puzzle.shape())) throw Unsupported("rate takes only classic 9x9 Sudoku");
  }
  std::vector<Rating> ratings;
  for (const Result& result : Solver({.budget = settings.budget}).solve(puzzles)) {
    const Grid& puzzle = puzzles[ratings.size()];
    Rating& rating = ratings.emplace_back(Rating{result.verdict, result.tally, {}, {}, {}});
    if (result.verdict == Verdict::unique) add_grade(puzzle, settings.explain, rating);
  }
  return ratings;
}

Rating rate(const Grid& puzzle, const RateSettings& settings) { return rate({&puzzle, 1}, settings).front(); }

Grid canonical_form(const Grid& grid) {
  if (!setter::has_canonical_form(grid.shape()) || !grid.pencilmarks().empty())
    throw Unsupported("canon takes plain Sudoku up to 9x9, without pencilmarks");
  return {grid.shape(), setter::canonical_form(grid.shape(), grid.values())};
}

}  // namespace quadrille
