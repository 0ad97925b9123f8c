// The steps of the plan, each against brute force, and what `auto` makes of them.

#include <doctest/doctest.h>

#include "bench/problems.hpp"
#include "cover/order.hpp"
#include "cover/plan/plan.hpp"
#include "cover/plan/reduce.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

/// Of a matrix whose labels are not its indices.
Solutions solutions_by_label(const Matrix& matrix, const std::vector<Label>& forced = {}) {
  Matrix indexed = matrix;
  std::iota(indexed.labels.begin(), indexed.labels.end(), 0);
  Solutions solutions;
  for (const std::vector<Label>& solution : brute_force(indexed)) {
    std::vector<Label> labels = forced;
    for (const Label option : solution) labels.push_back(matrix.labels[option]);
    std::ranges::sort(labels);
    solutions.insert(labels);
  }
  return solutions;
}

TEST_CASE("a reduced problem has the same solutions") {
  Random random(1);
  int shrunk = 0;
  for (int number = 0; number < 600; ++number) {
    CAPTURE(number);
    const Matrix matrix = number % 4 == 0 ? branching_problem(random, 16, number % 8 == 0)
                                          : small_problem(random, number % 3 == 0);
    const std::optional<Reduced> reduced = reduce(matrix, Meter({}));
    CHECK((reduced ? solutions_by_label(reduced->rest, reduced->forced) : Solutions()) ==
          brute_force(matrix));
    shrunk += reduced && reduced->rest.option_count() < matrix.option_count() ? 1 : 0;
  }
  CHECK(shrunk > 100);
}

TEST_CASE("reducing drops an option that would leave an item with none") {
  bench::Builder problem(3);
  for (const std::vector<int>& option : {std::vector{0, 1}, {0, 2}, {1, 2}, {1}, {2}}) problem.add(option);
  const Reduced reduced = reduce(problem.take(), Meter({})).value_or(Reduced{});
  CHECK(reduced.rest.labels == std::vector<Label>{0, 1, 3, 4});
}

TEST_CASE("sizes refute only what has no solution") {
  Random random(5);
  int refuted = 0;
  for (int number = 0; number < 2000; ++number) {
    const Matrix matrix = small_problem(random, number % 2 == 0);
    if (!sizes_refute(matrix)) continue;
    ++refuted;
    REQUIRE(brute_force(matrix).empty());
  }
  CHECK(refuted > 20);
}

TEST_CASE("components share no item, and their counts multiply") {
  Random random(2);
  for (int number = 0; number < 200; ++number) {
    CAPTURE(number);
    const Matrix matrix =
        side_by_side({small_problem(random, false), small_problem(random, number % 2 == 0)});
    std::size_t product = 1;
    std::size_t options = 0;
    const Components components(matrix);
    for (std::size_t index = 0; index < components.size(); ++index) {
      product *= solutions_by_label(*components.at(index)).size();
      options += components.at(index)->option_count();
    }
    CHECK(product == brute_force(matrix).size());
    CHECK(options == matrix.option_count());
  }
  CHECK(Components(side_by_side(std::vector(7, bench::queens(5)))).size() == 7);
}

TEST_CASE("auto counts and lists a problem of several components, with any limit") {
  Random random(3);
  const auto solver = engines::make_cover_solver("auto");
  for (int number = 0; number < 60; ++number) {
    CAPTURE(number);
    const Matrix matrix = side_by_side(
        {branching_problem(random, 10, false), branching_problem(random, 9, true), bench::dominoes(2, 2)});
    const Solutions expected = brute_force(matrix);
    const auto found = list(*solver, matrix, {.budget = {}, .patience = 0});
    CHECK(Solutions(found.begin(), found.end()) == expected);
    for (const std::uint64_t limit : {std::uint64_t{5}, kUnlimited}) {
      const Job job{.limit = limit, .budget = {}, .patience = 0};
      CHECK(solver->search(matrix, job, {}).solutions == std::min<std::uint64_t>(limit, expected.size()));
      CHECK(list(*solver, matrix, job).size() == std::min<std::uint64_t>(limit, expected.size()));
    }
  }
}

TEST_CASE("a component without a solution ends the job before the others are counted") {
  const Matrix matrix = side_by_side({bench::queens(30), bench::dominoes(7, 7), bench::latin_squares(12)});
  const Tally tally =
      engines::make_cover_solver("auto")->search(matrix, {.budget = {.max_nodes = 1'000'000}}, {});
  CHECK(tally.ending == Ending::finished);
  CHECK(tally.solutions == 0);
}

TEST_CASE("the order of a shuffled board is about as narrow as that of its rows") {
  Random random(4);
  const Matrix board = bench::dominoes(8, 30);
  const Matrix mixed = shuffled(board, random);
  ItemOrder order = frontier_order(mixed, Meter({}));
  CHECK(order.cost < 1.5 * frontier_order(board, Meter({})).cost);
  std::ranges::sort(order.items);
  CHECK(std::ranges::equal(order.items, std::views::iota(0U, 240U)));

  const Job job{.budget = {.max_nodes = 200'000}};
  CHECK(engines::make_cover_solver("memo+frontier")->search(mixed, job, {}).ending == Ending::finished);
  CHECK(engines::make_cover_solver("memo+first")->search(mixed, job, {}).ending == Ending::budget);
}

TEST_CASE("a tight budget of memory changes no answer, and one that nothing fits is refused") {
  Cores cores(3);
  const Cores::Claim own(cores);
  const auto solver = engines::make_cover_solver("auto");
  for (const std::uint64_t memory : {60'000, 400'000, 3'000'000}) {
    CAPTURE(memory);
    const Job job{.budget = {.memory = memory}, .cores = &cores};
    CHECK(solver->search(bench::dominoes(6, 8), job, {}).solutions == 167'089);
    CHECK(solver->search(bench::queens(10), job, {}).solutions == 724);
    CHECK(list(*solver, bench::two_ones_in_each_line(5), job).size() == 2040);
  }
  CHECK_THROWS_AS(solver->search(bench::queens(10), {.budget = {.memory = 1000}}, {}), OutOfMemory);
  CHECK_THROWS_AS(engines::make_cover_solver("sweep")->search(bench::dominoes(20, 20),
                                                              {.budget = {.memory = 1'000'000}}, {}),
                  OutOfMemory);
}

TEST_CASE("a long search says what it is doing, and how far it has come") {
  std::set<std::string> doings;
  Progress progress = 0;
  double furthest = 0;
  const Activity activity = [&](std::string_view doing) {
    doings.emplace(doing);
    furthest = std::max(furthest, progress.load());
  };
  engines::make_cover_solver("auto")->search(
      bench::dominoes(14, 14), {.budget = {}, .progress = &progress, .activity = &activity}, {});
  CHECK(doings.contains("planning"));
  CHECK(doings.contains("searching by sweep"));
  CHECK(furthest > 0.2);
}

}  // namespace
}  // namespace quadrille::cover
