// What `auto` chooses, and how searches keep their promises on threads, in shards and under budgets.

#include <doctest/doctest.h>

#include "bench/problems.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/questions/shard.hpp"
#include "cover/trees/split.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

using engines::make_cover_solver;

Job within(std::uint64_t nodes) { return {.budget = {.max_nodes = nodes}}; }

Tally shard_of(const char* strategy, const Matrix& matrix, Shard shard, const Job& job = {}) {
  return count_shard(matrix, shard, job, *make_cover_solver(strategy), std::string_view(strategy) == "auto");
}

/// One item, to be covered so many times by any of so many options.
Matrix choose(std::uint32_t chosen, int options) {
  bench::Builder problem(1);
  problem.set_bounds(0, chosen, chosen);
  for (int option = 0; option < options; ++option) problem.add({0});
  return problem.take();
}

Matrix pigeons(int holes) {
  bench::Builder problem(holes + 1, holes);
  for (int pair = 0; pair < holes * (holes + 1); ++pair)
    problem.add({pair / holes, holes + 1 + (pair % holes)});
  return problem.take();
}

TEST_CASE("the coloured and counted problems have their known counts") {
  for (const char* strategy : {"auto", "bitset", "memo+weighted"}) {
    CAPTURE(strategy);
    const auto solver = make_cover_solver(strategy);
    CHECK(solver->search(bench::even_tiles(5, 4), {}, {}).solutions == 1U << 12U);
    CHECK(solver->search(bench::two_ones_in_each_line(5), {}, {}).solutions == 2040);  // OEIS A001499.
    CHECK(solver->search(bench::guarding_queens(6, 3), {}, {}).solutions == 4);        // OEIS A002564.
  }
}

TEST_CASE("links keep colours apart on a problem of over 8,000 options") {
  const Matrix matrix = bench::even_tiles(2, 2100);
  REQUIRE(matrix.option_count() > 8000);
  const auto found = list(*make_dlx(), matrix, {.limit = 4, .budget = {}});
  CHECK(Solutions(found.begin(), found.end()).count(found.at(3)) == 1);
  for (const std::vector<Label>& solution : found) CHECK_FALSE(fault_in(matrix, solution));
}

TEST_CASE("auto does not search one by one what is the same many times over") {
  const auto solver = make_cover_solver("auto");
  CHECK(solver->search(choose(20, 40), within(1'000'000), {}).solutions == 137'846'528'820U);
  const Tally none = solver->search(pigeons(13), within(3'000'000), {});
  CHECK(none.ending == Ending::finished);
  CHECK(none.solutions == 0);
}

TEST_CASE("auto finds the rule that a problem needs") {
  // Many free choices come first, and hide that three queens cannot guard the board. One option joins the
  // two.
  Matrix matrix = side_by_side({bench::even_tiles(12, 12), bench::guarding_queens(7, 3)});
  matrix.add_entry(0);
  matrix.add_entry(matrix.primary_count() - 1);
  matrix.end_option(matrix.option_count());
  const auto solver = make_cover_solver("auto");
  CHECK(solver->search(matrix, within(2'000'000), [](auto) { return true; }).ending == Ending::finished);
  CHECK(make_cover_solver("bitset")->search(matrix, within(2'000'000), {}).ending == Ending::budget);
}

TEST_CASE("auto follows the rule that finds solutions fastest") {
  // Permutations that never rise by more than one. A secondary item forbids each greater rise.
  constexpr int kLength = 24;
  const auto rise = [](int place, int from, int to) {
    return (((place * kLength) + from + 1) * kLength) + kLength + to;
  };
  bench::Builder problem(2 * kLength, kLength * kLength * kLength);
  for (int place = 0; place < kLength; ++place) {
    for (int value = 0; value < kLength; ++value) {
      std::vector<int> items = {place, kLength + value};
      for (int next = value + 2; next < kLength; ++next) items.push_back(rise(place, value, next));
      for (int last = value - 2; last >= 0 && place > 0; --last)
        items.push_back(rise(place - 1, last, value));
      problem.add(items);
    }
  }
  const Matrix matrix = problem.take();
  CHECK(make_cover_solver("auto")->search(matrix, within(600'000), {}).solutions == 1U << (kLength - 1U));
  CHECK(make_cover_solver("memo")->search(matrix, within(600'000), {}).ending == Ending::budget);
}

TEST_CASE("auto leaves masks where a node on links costs next to nothing") {
  const auto solver = make_cover_solver("auto");
  CHECK(solver->search(choose(1, 200'000), {}, {}).solutions == 200'000);
  CHECK_FALSE(solver->strategy().starts_with("memo"));
}

TEST_CASE("threads change neither the solutions of any strategy nor their order") {
  const Matrix matrix = bench::queens(11);
  Cores cores(3);
  const Cores::Claim own(cores);
  for (const char* strategy :
       {"bitset+weighted", "bitset+random+look", "bitset+first+look", "dlx+failures", "auto"}) {
    CAPTURE(strategy);
    const auto solver = make_cover_solver(strategy);
    const auto alone = list(*solver, matrix);
    CHECK(std::set(alone.begin(), alone.end()).size() == 2680);
    CHECK(alone.size() == 2680);
    CHECK(list(*solver, matrix, {.budget = {}, .cores = &cores}) == alone);
    CHECK(list(*solver, matrix, {.limit = 1500, .budget = {}, .cores = &cores}) ==
          list(*solver, matrix, {.limit = 1500, .budget = {}}));
  }
}

TEST_CASE("threads share one memory") {
  Cores cores(3);
  const Cores::Claim own(cores);
  const Matrix matrix = bench::dominoes(12, 12);
  const auto solver = make_cover_solver("memo");
  const Tally together = solver->search(matrix, {.budget = {}, .cores = &cores}, {});
  CHECK(together.solutions == 53'060'477'521'960'000U);
  CHECK(together.nodes.value_or(0) < 10 * solver->search(matrix, {}, {}).nodes.value_or(0));
  CHECK(solver->search(matrix, {.limit = 1ULL << 40U, .budget = {}, .cores = &cores}, {}).solutions ==
        1ULL << 40U);
}

TEST_CASE("a shard has one count, whichever strategy does it") {
  for (const Matrix& matrix :
       {bench::two_ones_in_each_line(5), bench::guarding_queens(5, 3), bench::even_tiles(4, 4)}) {
    const Count expected = shard_of("dlx", matrix, {1, 3}).solutions;
    CHECK(expected > 0);
    for (const char* strategy : {"bitset+look", "dlx+first", "memo+weighted", "auto"})
      CHECK(shard_of(strategy, matrix, {1, 3}).solutions == expected);
  }
  const Matrix plain = bench::queens(9);
  CHECK(shard_of("textbook", plain, {1, 3}).solutions == shard_of("dlx", plain, {1, 3}).solutions);
}

TEST_CASE("a shard has the same count as its parts have, each by brute force") {
  Random random(5);
  int with_solutions = 0;
  for (int number = 0; number < 60; ++number) {
    CAPTURE(number);
    const Matrix matrix =
        number == 0 ? bench::two_ones_in_each_line(4) : branching_problem(random, 30, number % 3 == 0);
    const Solutions solutions = brute_force(matrix);
    Count expected = 0;
    const Columns columns(matrix);
    for (const Bookmark& bookmark : parts_of(matrix, {1, 3}, {}).value_or(std::vector<Bookmark>())) {
      const PackedResidue part = residue_at(bookmark, columns).packed();
      const auto is_allowed = [&](Label option) {
        return part.live[option] || std::ranges::count(part.chosen, option) != 0;
      };
      expected += std::ranges::count_if(solutions, [&](const std::vector<Label>& solution) {
        const auto has = [&](Label option) { return std::ranges::binary_search(solution, option); };
        return std::ranges::all_of(part.chosen, has) && std::ranges::all_of(solution, is_allowed);
      });
    }
    with_solutions += expected > 0 ? 1 : 0;
    CHECK(shard_of("dlx", matrix, {1, 3}).solutions == expected);
    CHECK(shard_of("sweep", matrix, {1, 3}).solutions == expected);
  }
  CHECK(with_solutions > 20);
}

TEST_CASE("a shard of a count that no tree search could finish is swept") {
  const Matrix matrix = bench::dominoes(16, 16);
  Count total = 0;
  for (std::uint32_t index = 0; index < 2; ++index)
    total += shard_of("auto", matrix, {index, 2}, within(20'000'000)).solutions;
  CHECK(total.to_string() == "2444888770250892795802079170816");  // OEIS A004003.
}

TEST_CASE("the search on words has the published counts, however often it is paused") {
  const std::vector<std::pair<Matrix, unsigned>> problems = {{bench::pentominoes(4, 15), 1472},
                                                             {bench::queens(12), 14'200},
                                                             {bench::langford(8), 300},
                                                             {bench::partitions(9), 21'147}};
  for (const InstructionSet set : supported_instruction_sets()) {
    for (const auto& [matrix, expected] : problems) {
      const auto walker = make_bitset(set, parse_modifiers("+words"));
      walker->load(matrix);
      Count total = 0;
      for (Tally tally{0, Ending::budget, {}, {}}; tally.ending == Ending::budget; total += tally.solutions) {
        tally = walker->search_on(within(5000), {});
        REQUIRE(tally.nodes <= 5000);
      }
      CHECK(total == expected);
    }
  }
}

TEST_CASE("the parts of a shard share one memory, and one budget of nodes") {
  const Matrix matrix = bench::dominoes(10, 10);
  Count total = 0;
  for (std::uint32_t index = 0; index < 2; ++index)
    total += shard_of("memo", matrix, {index, 2}, within(1'000'000)).solutions;
  CHECK(total == 258'584'046'368U);

  for (const char* strategy : {"dlx", "bitset", "textbook", "auto"}) {
    CAPTURE(strategy);
    const Tally cut = shard_of(strategy, bench::queens(12), {0, 2}, within(5000));
    CHECK(cut.ending == Ending::budget);
    CHECK(cut.nodes == 5000);
  }
}

TEST_CASE("splitting is linear in the options of an item, and stops when told to") {
  const auto effort = [](int options) {
    const Matrix matrix = choose(1, options);
    const auto walker = make_dlx();
    walker->load(matrix);
    const Split split = split_tree(*walker, 16, {}).value_or(Split{});
    CHECK(split.parts.size() == options);
    walker->climb_to_root();
    Guide guide(split, *walker);
    for (const Part& part : split.parts) REQUIRE_FALSE(guide.go_to(part, {}));
    return walker->effort();
  };
  CHECK(effort(40'000) < 5 * effort(10'000));

  const std::atomic<bool> set = true;
  const Tally stopped = shard_of("auto", bench::queens(30), {0, 1000}, {.budget = {.interrupt = &set}});
  CHECK(stopped.ending == Ending::interrupted);
  CHECK(stopped.solutions == 0);
}

}  // namespace
}  // namespace quadrille::cover
