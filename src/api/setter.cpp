// The public functions for rating, canonical forms and random equivalents.

#include "quadrille/setter.hpp"

#include "setter/canon.hpp"
#include "setter/rate.hpp"
#include "sudoku/symmetry.hpp"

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

Grid shuffled(const Grid& grid, Random& random) {
  if (grid.shape().has_constraints())
    throw Unsupported("a puzzle with cages, lines or the like cannot be shuffled");
  sudoku::Batch image(grid.shape());
  sudoku::add_shuffled(sudoku::view(grid), random, image);
  return sudoku::to_grid(image[0]);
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

struct Shuffler::State {
  Random random;
};

Shuffler::Shuffler(std::uint64_t seed) : state_(std::make_unique<State>(State{Random(seed)})) {}
Shuffler::~Shuffler() = default;
Shuffler::Shuffler(Shuffler&&) noexcept = default;
Shuffler& Shuffler::operator=(Shuffler&&) noexcept = default;

Grid Shuffler::shuffle(const Grid& grid) { return shuffled(grid, state_->random); }

std::pair<Grid, Grid> Shuffler::shuffle(const Grid& puzzle, const Grid& solution) {
  if (puzzle.shape() != solution.shape()) throw std::invalid_argument("the solution has another shape");
  Random same = state_->random;
  return {shuffle(puzzle), shuffled(solution, same)};
}

}  // namespace quadrille
