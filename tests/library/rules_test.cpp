// Constraints and overlapping grids. The verifier is held to examples, and the engines to brute force: every
// solution of the plain grid, sifted by the verifier.

#include <doctest/doctest.h>

#include <set>

#include "fixtures.hpp"
#include "quadrille/check.hpp"
#include "sudoku/constraints.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::tests {
namespace {

using Kind = Constraint::Kind;
using Filling = std::vector<Value>;

constexpr int kKindCount = static_cast<int>(Kind::indexer) + 1;

/// With the constraint on the first cells of row 1, which hold these values.
bool is_kept(Kind kind, int value, std::string_view digits, const Filling& listed = {}) {
  Constraint constraint{kind, {}, value, listed};
  for (int cell = 0; cell < std::ssize(digits); ++cell) constraint.cells.push_back(cell);
  const Shape shape = Shape::sudoku().with_constraints({&constraint, 1});
  const Grid grid = Grid::parse(std::string(digits) + std::string(81 - digits.size(), '.'));
  return sudoku::find_broken(shape, grid.values()) == nullptr;
}

TEST_CASE("the verifier knows what each kind of constraint means") {
  struct Example {
    Kind kind;
    int value;
    std::vector<const char*> kept;
    std::vector<const char*> broken;
  };
  using enum Constraint::Kind;
  const std::vector<Example> examples = {
      {cage, 12, {"291", "9.."}, {"292", "552", "93.", "1."}},
      {cage, 0, {"97"}, {"7.7"}},
      {region, 0, {"123"}, {"121"}},
      {diagonal, 0, {"123"}, {"121"}},
      {little_killer, 12, {"552"}, {"553"}},
      {arrow, 1, {"7331", ".45"}, {"733", ".55"}},
      {arrow, 2, {"1798"}, {"7198"}},
      {thermometer, 0, {"139", "2.4"}, {"133", "931", "2.3"}},
      {slow_thermometer, 0, {"1339"}, {"132"}},
      {whisper, 5, {"1728", "1.2"}, {"1627"}},
      {renban, 0, {"5364", "3.5"}, {"5374", "343", "3.6"}},
      {palindrome, 0, {"12921", "4554"}, {"12912"}},
      {between_line, 0, {"2448", "8732", "55"}, {"228", "298", "5.55"}},
      {region_sum_line, 0, {"1234116"}, {"1234117", "123412"}},
      {entropic_line, 0, {"1593", "94"}, {"1594", "46", "1..4"}},
      {zipper_line, 0, {"13746", "2536"}, {"13846", "2537"}},
      {difference, 1, {"45", "54"}, {"46"}},
      {ratio, 2, {"48", "63"}, {"46", "39"}},
      {sum, 10, {"37"}, {"36"}},
      {no_difference, 1, {"46", "1."}, {"54"}},
      {no_ratio, 2, {"39"}, {"42"}},
      {no_sum, 5, {"33", "5."}, {"14"}},
      {odd, 0, {"7", "."}, {"8"}},
      {even, 0, {"8", "."}, {"7"}},
      {maximum, 0, {"5414"}, {"545", "46"}},
      {minimum, 0, {"2939"}, {"232", "64"}},
      {clone, 0, {"1212"}, {"1221"}},
      {sandwich, 9, {"314592678", "394512678", "1.9......"}, {"314259678", "19......."}},
      {sandwich, 0, {"231945678"}, {"213945678"}},
      {x_sum, 8, {"314592678"}, {"413592678", "1........"}},
      {skyscraper, 4, {"314592678", "3........"}, {"134592678", "912345678", "12345...."}},
      {indexer, 2, {"341259678", "123456789"}, {"342159678"}}};
  for (const Example& example : examples) {
    CAPTURE(sudoku::name_of(example.kind));
    for (const std::string digits : example.kept)
      CHECK_MESSAGE(is_kept(example.kind, example.value, digits), digits);
    for (const std::string digits : example.broken)
      CHECK_MESSAGE(!is_kept(example.kind, example.value, digits), digits);
  }
  CHECK(is_kept(quadruple, 0, "2527", {2, 2, 7}));
  CHECK(is_kept(quadruple, 0, "25..", {2, 2, 7}));
  CHECK_FALSE(is_kept(quadruple, 0, "2577", {2, 2, 7}));
}

TEST_CASE("a constraint that makes no sense is refused") {
  for (const Constraint& constraint :
       std::vector<Constraint>{{Kind::cage, {}},
                               {Kind::cage, {0, 81}},
                               {Kind::cage, {0, 0}},
                               {Kind::cage, {0, 1}, -3},
                               {Kind::ratio, {0, 1, 2}, 2},
                               {Kind::arrow, {0, 1}, 2},
                               {Kind::clone, {0, 1, 2}},
                               {Kind::quadruple, {0, 1}, 0, {10}},
                               {Kind::sandwich, {0, 1, 2}, 5},
                               {Kind::indexer, {0, 1, 2, 3, 4, 5, 6, 7, 8}, 10}})
    CHECK_THROWS_AS((void)Shape::sudoku().with_constraints({&constraint, 1}), std::invalid_argument);
}

/// Its cells lie anywhere, and may come twice if the kind allows that.
Constraint random_constraint(Kind kind, const Shape& shape, Random& random) {
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  for (;;) {
    Constraint constraint{kind, {}, below(1 + (shape.size() * (1 + below(4))))};
    const std::span<const int> unit = shape.cells_of(below(shape.full_unit_count()));
    const bool is_within_unit = below(3) == 0;
    for (int left = 1 + below(6); left != 0; --left)
      constraint.cells.push_back(is_within_unit ? unit[below(shape.size())] : below(shape.cell_count()));
    if (kind >= Kind::sandwich) constraint.cells.assign(unit.rbegin(), unit.rend());
    for (int left = kind == Kind::quadruple ? below(5) : 0; left != 0; --left)
      constraint.values.push_back(1 + below(shape.size()));
    try {
      sudoku::require_sound(shape, constraint);
      return constraint;
    } catch (const std::invalid_argument&) {
      continue;
    }
  }
}

/// One that the solution keeps, unless a hundred tries find none.
Constraint fitting_constraint(Kind kind, const Grid& solution, Random& random) {
  for (int tries = 1;; ++tries) {
    Constraint constraint = random_constraint(kind, solution.shape(), random);
    if (tries == 100 || sudoku::find_broken(solution.shape().with_constraints({&constraint, 1}),
                                            solution.values()) == nullptr)
      return constraint;
  }
}

std::set<Filling> solutions_of(const Grid& puzzle, const SolverSettings& settings) {
  std::set<Filling> solutions;
  const Tally tally = Solver(settings).for_each(puzzle, [&](const Grid& solution) {
    return solutions.emplace(solution.values().begin(), solution.values().end()).second;
  });
  REQUIRE(tally.ending == Ending::finished);
  return solutions;
}

/// A solution with cells blanked until it has many others.
Grid loosened(const Grid& solution, Random& random) {
  Filling givens(solution.values().begin(), solution.values().end());
  for (Solver solver; solver.count(Grid(solution.shape(), givens), 60).solutions < 60;)
    givens[random.below(givens.size())] = kBlank;
  return {solution.shape(), givens};
}

/// Returns the number of solutions.
std::size_t compare_with_brute_force(const Grid& plain, const std::vector<Constraint>& constraints) {
  const Grid puzzle(plain.shape().with_constraints(constraints), plain.values());
  std::set<Filling> expected = solutions_of(plain, {.engine = "textbook"});
  std::erase_if(expected, [&](const Filling& values) { return !sudoku::is_solution(view(puzzle), values); });
  CAPTURE(plain.to_string());
  CAPTURE(sudoku::describe(puzzle.shape(), constraints[0]));
  for (const std::string engine : {"naive", "mrv", "propagate", "narrow", "dlx", "bitset", "auto"}) {
    CAPTURE(engine);
    if (engine != "naive" || plain.shape().size() <= 6)
      REQUIRE(solutions_of(puzzle, {.engine = engine}) == expected);
  }
  REQUIRE(Solver({.engine = "memo", .threads = 2}).count(puzzle).solutions == expected.size());

  // With little patience, exact cover has its turns in `auto`. A budget may stop it, but never mislead it.
  engines::Request request{{.budget = {}, .patience = 1e-5}, 0, {}};
  std::multiset<Filling> shown;
  request.visit = [&](std::span<const Value> values) {
    return shown.emplace(values.begin(), values.end()), true;
  };
  Cores cores(2);
  request.cores = &cores;
  search("auto", sudoku::Batch(view(puzzle)), request);
  REQUIRE(std::ranges::equal(shown, expected));
  const Tally cut = Solver({.budget = {.max_nodes = 5}}).count(puzzle);
  REQUIRE(
      (cut.ending == Ending::finished ? cut.solutions == expected.size() : cut.solutions <= expected.size()));
  return expected.size();
}

Grid some_solution(const Shape& shape, Random& random) {
  return shuffled(Solver().find_one(Grid(shape)).solution.value_or(Grid(shape)), random);
}

TEST_CASE("each kind of constraint leaves the solutions that brute force finds") {
  Random random(1);
  for (int number = 0; number < kKindCount; ++number) {
    bool has_sifted = false;
    for (const Shape& shape : {Shape::sudoku(2, 2), Shape::sudoku(2, 3), Shape::sudoku()}) {
      for (int trial = 0; trial < (shape.size() == 9 ? 2 : 6); ++trial) {
        const Grid solution = some_solution(shape, random);
        const Grid plain = loosened(solution, random);
        const Kind kind{static_cast<std::uint8_t>(number)};
        const std::size_t count =
            compare_with_brute_force(plain, {trial == 5 ? random_constraint(kind, shape, random)
                                                        : fitting_constraint(kind, solution, random)});
        has_sifted = has_sifted || (count != 0 && count < Solver().count(plain).solutions);
      }
    }
    CHECK_MESSAGE(has_sifted, sudoku::name_of(static_cast<Kind>(number)));
  }
}

TEST_CASE("mixed constraints leave the solutions that brute force finds") {
  Random random(2);
  const Shape twins = Shape::overlapping(Shape::sudoku(2, 2), std::vector<Place>{{0, 0}, {2, 2}});
  for (const Shape& shape :
       {Shape::sudoku(2, 2), Shape::sudoku(2, 3), Shape::sudoku(2, 3).with(Rule::diagonal), Shape::sudoku(),
        Shape::sudoku().with(Rule::antiking), Shape::sudoku(3, 4), twins}) {
    for (int trial = 0; trial < (shape.size() < 9 ? 16 : 4); ++trial) {
      const Grid solution = some_solution(shape, random);
      std::vector<Constraint> constraints;
      while (constraints.size() < 6) {
        const bool only_sums = trial % 2 == 0;  // Together they imply others.
        const auto kind = static_cast<Kind>(random.below(only_sums ? 5 : kKindCount));
        constraints.push_back(fitting_constraint(kind, solution, random));
      }
      compare_with_brute_force(loosened(solution, random), constraints);
    }
  }
}

TEST_CASE("a cage with too many sets to list is still kept") {
  Random random(3);
  const Grid solution = some_solution(Shape::sudoku(4, 5), random);
  const Grid plain = loosened(solution, random);
  for (int row = 0; row < 3; ++row) {
    Constraint cage{Kind::cage, {}};
    for (int cell = 20 * row; cell < (20 * row) + 10; ++cell) {
      cage.cells.push_back(cell);
      cage.value += solution.values()[cell];
    }
    CHECK(compare_with_brute_force(plain, {cage}) != 0);
  }
}

TEST_CASE("sums that are too long for exact cover are refused there") {
  std::vector<Constraint> sums(3, {Kind::little_killer, {}, 666});
  for (int cell = 0; cell < 3 * 36; ++cell) sums[cell % 3].cells.push_back(cell * 7);
  const Grid puzzle(Shape::sudoku(6, 6).with_constraints(sums));
  CHECK_THROWS_AS(Solver({.engine = "dlx"}).find_one(puzzle), OutOfMemory);
}

TEST_CASE("a constraint tells apart the values that no given names") {
  const Constraint dot{Kind::sum, {0, 1}, 3};
  const CandidateCounts counts =
      Solver().count_candidates(Grid(Shape::sudoku(2, 2).with_constraints({&dot, 1})));
  CHECK(counts.total.solutions == 288 * 2 / 12);
  REQUIRE(counts.candidates.size() == 64);
  for (int value = 0; value < 4; ++value)
    CHECK(counts.candidates[value].tally.solutions == (value < 2 ? 24 : 0));
}

TEST_CASE("the miracle Sudoku has its 72 published solutions") {
  const Grid empty(Shape::sudoku().with(Rule::antiknight).with(Rule::antiking).with(Rule::nonconsecutive));
  CHECK(Solver().count(empty).solutions == 72);
}

TEST_CASE("grids that share a box multiply their counts") {
  const Shape twins = Shape::overlapping(Shape::sudoku(2, 2), std::vector<Place>{{0, 0}, {2, 2}});
  CHECK(twins.cell_count() == 28);
  CHECK(twins.unit_count() == 23);
  CHECK_FALSE(twins.cell_at({0, 4}));
  CHECK(sudoku::cell_name(twins, 27) == "r6c6");
  for (const EngineInfo& engine : all_engines()) {
    CAPTURE(engine.name);
    const auto count = [&] {
      return Solver({.engine = std::string(engine.name)}).count(Grid(twins)).solutions;
    };
    if (!engine.any_shape) CHECK_THROWS_AS(count(), Unsupported);
    if (engine.any_shape && engine.available && engine.counts && engine.name != "sat")
      CHECK(count() == 288 * 288 / 24);
  }
}

TEST_CASE("a wrong answer is told which constraint it breaks") {
  const Constraint cage{Kind::cage, {2, 3}, 11};
  const Grid puzzle = Grid::parse(kPuzzle, Shape::sudoku().with_constraints({&cage, 1}));
  CHECK(check_answer(puzzle, Grid::parse(kSolution)).detail ==
        "it breaks the cage at r1c3: its values must differ and add up to 11");
}

}  // namespace
}  // namespace quadrille::tests
