// The exact-cover solvers against brute force, published counts and each other.

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/problems.hpp"
#include "cover/count_cache.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/questions/shard.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

Tally count(std::string_view engine, const Matrix& matrix, const Job& job = {}) {
  return engines::make_cover_solver(engine)->search(matrix, job, {});
}

TEST_CASE("every solver agrees with brute force on random problems") {
  Random random(1);
  std::map<std::size_t, int> by_count;
  for (int trial = 0; trial < 1000; ++trial) {
    CAPTURE(trial);
    const Matrix matrix = small_problem(random, trial % 3 == 0);
    const Solutions expected = brute_force(matrix);
    ++by_count[std::min<std::size_t>(expected.size(), 2)];
    for (const std::string_view name : {"dlx", "bitset", "sat", "auto"}) {
      if (!find_engine(name).available) continue;
      const auto found = list(*engines::make_cover_solver(name), matrix);
      REQUIRE(Solutions(found.begin(), found.end()) == expected);
    }
    REQUIRE(count("memo", matrix).solutions == expected.size());
    REQUIRE(make_link_memo({}, make_count_cache(400))->search(matrix, {}, {}).solutions == expected.size());
  }
  for (const auto& [solutions, problems] : by_count) CHECK(problems > 100);
}

TEST_CASE("bitset searches the tree of dlx, on every instruction set, to the published count") {
  const std::vector<std::pair<Matrix, std::uint64_t>> problems = {
      {bench::queens(9), 352},        {bench::langford(8), 300},      {bench::dominoes(6, 6), 6728},
      {bench::partitions(9), 21'147}, {bench::latin_squares(4), 576}, {bench::pentominoes(3, 20), 8},
      {bench::dominoes(1, 300), 1}};
  for (const auto& [matrix, published] : problems) {
    const Tally links = count("dlx", matrix);
    CHECK(links.solutions == published);
    for (const InstructionSet set : supported_instruction_sets()) {
      const Tally bits = make_bitset(set)->search(matrix, {}, {});
      CHECK(bits.solutions == published);
      CHECK(bits.nodes == links.nodes);
      CHECK(bits.guesses == links.guesses);
    }
  }
}

TEST_CASE("threads change neither the count, the nodes nor the order") {
  const Matrix matrix = bench::queens(11);
  Cores cores(4);
  const Cores::Claim own(cores);
  const Job wide{.budget = {}, .cores = &cores, .patience = 0.05};
  const auto solver = engines::make_cover_solver("dlx");
  const auto in_order = list(*solver, matrix);
  CHECK(in_order.size() == 2680);
  CHECK(list(*solver, matrix, wide) == in_order);
  CHECK(list(*engines::make_cover_solver("bitset"), matrix, wide) == in_order);
  CHECK(count("bitset", matrix, wide).nodes == count("dlx", matrix).nodes);

  const Job limited{.limit = 2000, .budget = {}, .cores = &cores, .patience = 0.05};
  CHECK(std::ranges::equal(list(*solver, matrix, limited), std::span(in_order).first(2000)));
  CHECK(count("bitset", matrix, limited).solutions == 2000);
}

TEST_CASE("shards add up, and are of about equal work") {
  const Matrix matrix = bench::queens(11);
  Count total = 0;
  std::vector<std::uint64_t> nodes;
  for (std::uint32_t index = 0; index < 3; ++index) {
    const Tally part = count_shard(matrix, {index, 3}, {}, *engines::make_cover_solver("dlx"), false);
    total += part.solutions;
    nodes.push_back(part.nodes.value_or(0));
  }
  CHECK(total == 2680);
  CHECK(std::ranges::max(nodes) * 10 < std::ranges::min(nodes) * 12);
}

TEST_CASE("auto remembers subproblems when it must, beyond 64 bits") {
  CHECK(count("auto", bench::dominoes(12, 12)).solutions == 53'060'477'521'960'000U);
  CHECK(count("auto", bench::dominoes(2, 99)).solutions.to_string() ==
        "354224848179261915075");  // Fibonacci's 100th.
}

TEST_CASE("a solution 50,000 options deep needs no stack") {
  const Matrix strip = bench::dominoes(1, 100'000);
  for (const std::string_view name : {"dlx", "memo", "auto"}) CHECK(count(name, strip).solutions == 1);
  CHECK_THROWS_AS(count("bitset", strip), Unsupported);
}

TEST_CASE("budgets and interrupts end every solver with a lower bound") {
  const Matrix matrix = bench::queens(20);
  const std::atomic<bool> set = true;
  for (const std::string_view name : {"dlx", "bitset", "memo", "sat", "auto"}) {
    CAPTURE(name);
    if (!find_engine(name).available) {
      CHECK_THROWS_WITH_AS(count(name, matrix), doctest::Contains("is absent"), Unsupported);
      continue;
    }
    const Tally cut = count(name, matrix, {.budget = {.max_nodes = 50}});
    CHECK(cut.ending == Ending::budget);
    CHECK(cut.nodes.value_or(50) == 50);
    CHECK(count(name, matrix, {.budget = {.seconds = 0.01}}).ending == Ending::budget);
    CHECK(count(name, matrix, {.budget = {.interrupt = &set}}).ending == Ending::interrupted);
  }
}

}  // namespace
}  // namespace quadrille::cover
