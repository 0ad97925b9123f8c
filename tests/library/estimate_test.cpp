// Estimates, against brute force and published counts.

#include "cover/estimate/estimate.hpp"

#include "bench/problems.hpp"
#include "cover/estimate/population.hpp"
#include "cover/order.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

double estimate_by(const Matrix& matrix, ProbeRule rule, std::uint64_t probes, std::uint64_t seed) {
  const Columns columns(matrix);
  const Residue root(columns);
  const std::vector<Item> order = frontier_order(matrix, Meter({})).items;
  return run_population({root, order, rule, probes}, Random(seed), {HUGE_VAL, kUnlimited}, {})
      .solutions.in_units(0);
}

bool holds(const Estimate& estimate, const Count& truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

TEST_CASE("a population that drops nothing counts exactly, with colours and bounds") {
  Random random(1);
  for (int number = 0; number < 600; ++number) {
    CAPTURE(number);
    const Matrix matrix = small_problem(random, number % 4 == 0);
    if (matrix.primary_count() == 0) continue;
    for (const ProbeRule rule : {ProbeRule::in_order, ProbeRule::smallest})
      REQUIRE(estimate_by(matrix, rule, kUnlimited, 1) == doctest::Approx(brute_force(matrix).size()));
  }
}

TEST_CASE("a small population is right on average") {
  Random random(2);
  for (int number = 0; number < 8; ++number) {
    CAPTURE(number);
    const Matrix matrix = branching_problem(random, 24, number % 4 == 0);
    const auto truth = static_cast<double>(brute_force(matrix).size());
    for (const std::uint64_t probes : {1, 3}) {
      constexpr int kRuns = 1500;
      double sum = 0;
      double squares = 0;
      for (int seed = 0; seed < kRuns; ++seed) {
        const double error = estimate_by(matrix, static_cast<ProbeRule>(number % 2), probes, seed) - truth;
        sum += error;
        squares += error * error;
      }
      CHECK(std::abs(sum) <= (4 * std::sqrt(squares)) + 1e-6);
    }
  }
}

TEST_CASE("intervals hold published counts, and most have an upper end") {
  int held = 0;
  int bounded = 0;
  // OEIS A004003, A000110, A000170, A014552 (times 2) and A001499.
  for (const auto& [matrix, truth] : {std::pair(bench::dominoes(12, 12), "53060477521960000"),
                                      {bench::partitions(9), "21147"},
                                      {bench::queens(14), "365596"},
                                      {bench::langford(12), "216288"},
                                      {bench::two_ones_in_each_line(8), "187530840"}}) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Estimate estimate = estimate_solutions(matrix, {seed, seed % 4 == 0 ? 100U : 1500U}, {});
      held += holds(estimate, Count::parse(truth)) ? 1 : 0;
      bounded += estimate.reliable && estimate.high < 3 * estimate.low ? 1 : 0;
    }
  }
  CHECK(held >= 93);
  CHECK(bounded >= 70);
}

TEST_CASE("components multiply, and a count may be past the range of a double") {
  const std::vector<Matrix> parts(12, bench::dominoes(4, 10));  // Each has 18061 tilings: OEIS A005178.
  Count truth = 1;
  for (std::size_t part = 0; part < parts.size(); ++part) truth *= 18061;
  const Estimate estimate = estimate_solutions(side_by_side(parts), {1, 800}, {});
  CHECK(holds(estimate, truth));
  CHECK(estimate.high < 4 * estimate.low);

  Count fibonacci = 1;
  for (Count before = 1, steps = 1; steps < 1600; steps += 1) fibonacci += std::exchange(before, fibonacci);
  CHECK(holds(estimate_solutions(bench::dominoes(2, 1600), {1, 320}, {}), fibonacci));
}

TEST_CASE("a sample with no solution, or with few probes, has no upper end") {
  const Estimate rare = estimate_solutions(bench::pentominoes(3, 20), {7, 16}, {});
  CHECK(rare.probes == 16);
  CHECK(rare.low <= 8);
  CHECK_FALSE(rare.reliable);
  CHECK_FALSE(estimate_solutions(bench::dominoes(12, 12), {7, 5}, {}).reliable);
}

TEST_CASE("an estimate depends on the seed, and not on the threads") {
  const Matrix matrix = bench::dominoes(12, 12);
  Cores cores(3);
  const Estimate alone = estimate_solutions(matrix, {7, 1001}, {});
  CHECK(alone.probes == 1001);
  CHECK(estimate_solutions(matrix, {7, 1001}, {.budget = {}, .cores = &cores}).high == alone.high);
  CHECK(estimate_solutions(matrix, {8, 1001}, {}).high != alone.high);
}

TEST_CASE("an estimate that is cut short gives its last whole stage") {
  const Matrix matrix = bench::dominoes(12, 12);
  const Count truth = Count::parse("53060477521960000");
  Cores cores(3);
  for (const std::uint64_t nodes : {0, 100, 9000, 200'000}) {
    const Job job{.budget = {.max_nodes = nodes}, .cores = &cores};
    const Estimate cut = estimate_solutions(matrix, {7, 1'000'000'000}, job);
    CHECK(cut.ending == Ending::budget);
    CHECK(holds(cut, truth));
    CHECK((cut.probes == 0) == (nodes <= 100));
    CHECK(cut.solutions == estimate_solutions(matrix, {7, 1'000'000'000}, {.budget = job.budget}).solutions);
  }
  const Estimate pair =
      estimate_solutions(side_by_side({matrix, matrix}), {}, {.budget = {.max_nodes = 200'000}});
  CHECK(pair.low > truth);
  CHECK(holds(estimate_solutions(matrix, {7, 20'000}, {.budget = {.memory = 400'000}}), truth));
}

}  // namespace
}  // namespace quadrille::cover
