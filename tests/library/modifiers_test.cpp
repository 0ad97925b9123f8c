// The branching rules and look-ahead, on links and on masks.

#include <doctest/doctest.h>

#include <numeric>
#include <utility>

#include "bench/problems.hpp"
#include "cover/count_cache.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/trees/parts.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

constexpr std::array kModifiers = {
    "",       "+first",          "+random", "+weighted",   "+failures",
    "+sharp", "+first+nonsharp", "+look",   "+first+look", "+weighted+sharp+look"};

/// Every kind of walker: those that list first, and then those that remember.
std::vector<std::unique_ptr<Walker>> walkers(std::string_view text, bool remembering) {
  const Modifiers modifiers = parse_modifiers(text);
  std::vector<std::unique_ptr<Walker>> all;
  all.push_back(remembering ? make_link_memo(modifiers, make_count_cache()) : make_dlx(modifiers));
  for (const InstructionSet set : supported_instruction_sets())
    all.push_back(make_bitset(set, modifiers, remembering ? make_count_cache() : nullptr));
  return all;
}

Count count_in_parts(Walker& cutter, Walker& walker, const Matrix& matrix) {
  cutter.load(matrix);
  const Split split = split_tree(cutter, 4, {}).value_or(Split{});
  walker.load(matrix);
  return walk_parts(split, walker, 100, 0)->run({}, {}, {}).solutions;
}

TEST_CASE("every engine and modifier agrees with brute force, whole and in parts") {
  Random random(2);
  for (const std::string_view modifiers : kModifiers) {
    const auto listers = walkers(modifiers, false);
    for (int trial = 0; trial < 150; ++trial) {
      CAPTURE(modifiers);
      CAPTURE(trial);
      const Matrix matrix = small_problem(random, trial % 4 == 0);
      const Solutions expected = brute_force(matrix);
      for (const auto& walker : listers) {
        const auto found = list(*walker, matrix);
        REQUIRE(Solutions(found.begin(), found.end()) == expected);
        REQUIRE(count_in_parts(*walker, *walker, matrix) == expected.size());
      }
      for (const auto& walker : walkers(modifiers, true)) {
        REQUIRE(count_in_parts(*make_dlx(), *walker, matrix) == expected.size());
        REQUIRE(walker->search(matrix, {}, {}).solutions == expected.size());
      }
    }
  }
}

/// Some hundreds of options, of a few primary items and two coloured ones each. Every primary item comes
/// `copies` times, so that sets of items take several words too.
Matrix large_problem(Random& random, std::uint32_t copies) {
  constexpr std::uint32_t kPrimary = 16;
  constexpr std::uint32_t kSecondary = 6;
  Matrix matrix;
  std::vector<Bounds> kinds(kPrimary, kExactlyOnce);
  kinds[0] = {2, 3};
  kinds[5] = {0, 2};
  for (const Bounds bounds : kinds) matrix.bounds.insert(matrix.bounds.end(), copies, bounds);
  matrix.item_count = matrix.primary_count() + kSecondary;
  matrix.sharp_items = {0, 3 * copies};
  std::vector<Item> order(kPrimary);
  std::iota(order.begin(), order.end(), 0);
  for (Label option = 0; option < 390; ++option) {
    random.shuffle(order);
    for (const Item item : std::span(order).first(3 + random.below(3))) {
      for (std::uint32_t copy = 0; copy < copies; ++copy) matrix.add_entry((item * copies) + copy);
    }
    for (const Item half : {0U, kSecondary / 2})
      matrix.add_entry(matrix.primary_count() + half + random.below(kSecondary / 2), random.below(4));
    matrix.end_option(option);
  }
  return matrix;
}

TEST_CASE("they agree with it too on problems that are packed again and again") {
  Random random(3);
  const Matrix narrow = large_problem(random, 1);
  const Solutions expected = brute_force(narrow);
  REQUIRE(expected.size() > 20);

  random = Random(3);
  const Matrix wide = large_problem(random, 17);
  for (const std::string_view modifiers : kModifiers) {
    CAPTURE(modifiers);
    for (const bool remembering : {false, true}) {
      const auto all = walkers(modifiers, remembering);
      for (const auto& walker : all)
        REQUIRE(walker->search(walker == all[0] ? narrow : wide, {}, {}).solutions == expected.size());
    }
    const auto found = list(*walkers(modifiers, false).back(), narrow);
    REQUIRE(Solutions(found.begin(), found.end()) == expected);
  }
}

TEST_CASE("on a plain problem, links and masks search one tree under every branching rule") {
  for (const Matrix& matrix : {bench::queens(8), bench::langford(7), bench::dominoes(3, 10)}) {
    for (const std::string_view modifiers : {"+first", "+random", "+weighted", "+failures"}) {
      CAPTURE(modifiers);
      const auto all = walkers(modifiers, false);
      for (const auto& walker : all) {
        CHECK(walker->search(matrix, {}, {}).nodes == all[0]->search(matrix, {}, {}).nodes);
        CHECK(list(*walker, matrix) == list(*all[0], matrix));
      }
    }
  }
}

TEST_CASE("a search that is paused at every few nodes goes on as if it had not been") {
  const Matrix matrix = bench::queens(8);
  for (const std::string_view modifiers : kModifiers) {
    CAPTURE(modifiers);
    for (const bool remembering : {false, true}) {
      for (const auto& walker : walkers(modifiers, remembering)) {
        walker->load(matrix);
        Count solutions = 0;
        double share = 0;
        for (Tally tally{0, Ending::budget, 0, 0}; tally.ending == Ending::budget;
             solutions += tally.solutions) {
          const double before = std::exchange(share, walker->share_passed());
          CHECK(share >= before - 1e-9);
          tally = walker->search_on({.budget = {.max_nodes = 7}}, {});
        }
        CHECK(solutions == 92);
      }
    }
  }
}

Matrix queens_by_rows(int n) {
  bench::Builder problem(2 * n, 4 * n);
  for (int cell = 0; cell < n * n; ++cell)
    problem.add(
        {cell / n, n + (cell % n), (2 * n) + (cell / n) + (cell % n), (5 * n) + (cell / n) - (cell % n)});
  return problem.take();
}

TEST_CASE("`first` is plain backtracking, and so is a rule of one's own that says the same") {
  const Matrix matrix = queens_by_rows(8);
  const InstructionSet set = chosen_instruction_set();
  const Modifiers own{.own_rule = {[](const Position&) { return 0; }}};
  for (const auto& solver :
       {engines::make_cover_solver("dlx+first"), engines::make_cover_solver("bitset+first"),
        engines::make_cover_solver("dlx", set, own)}) {
    const Tally tally = solver->search(matrix, {}, {});
    CHECK(tally.solutions == 92);
    CHECK(tally.nodes == 2056);  // Knuth, TAOCP 7.2.2: 2057 with the root.
  }
  const Modifiers wrong{.own_rule = {[](const Position& at) { return at.open.size(); }}};
  CHECK_THROWS_AS(make_dlx(wrong)->search(matrix, {}, {}), std::out_of_range);
  CHECK_THROWS_AS(engines::make_cover_solver("bitset", set, own), Unsupported);
}

TEST_CASE("weights and looking ahead find a small contradiction behind many free choices") {
  // Twenty items have two options each. Three more have four each, and are a triangle to be paired off.
  bench::Builder problem(23);
  for (int option = 0; option < 40; ++option) problem.add({option / 2});
  for (int option = 0; option < 6; ++option) problem.add({20 + (option % 3), 20 + ((option + 1) % 3)});
  Matrix matrix = problem.take();
  matrix.sharp_items = {21};
  const Job brief{.budget = {.max_nodes = 2000}};
  for (const std::string& engine : std::vector<std::string>{"dlx", "bitset"}) {
    for (const char* slow : {"", "+nonsharp"})
      CHECK(engines::make_cover_solver(engine + slow)->search(matrix, brief, {}).ending == Ending::budget);
    for (const char* quick : {"+weighted", "+look", "+sharp"})
      CHECK(engines::make_cover_solver(engine + quick)->search(matrix, brief, {}).ending == Ending::finished);
  }
}

TEST_CASE("the seed decides the random rule") {
  const auto nodes = [](std::uint64_t seed) {
    return make_dlx({.branching = Branching::random, .seed = seed})->search(bench::queens(8), {}, {}).nodes;
  };
  CHECK(nodes(1) == nodes(1));
  CHECK(nodes(1) != nodes(2));
}

TEST_CASE("a strategy that cannot be is refused, with what would do") {
  using doctest::Contains;
  CHECK(spelling_of(parse_modifiers("+look+sharp+weighted")) == "+weighted+sharp+look");
  CHECK_THROWS_WITH(find_engine("sat+look"), Contains("'dlx'"));
  CHECK_THROWS_WITH(find_engine("dlx+lok"), Contains("look"));
  CHECK_THROWS_WITH(find_engine("dlx+"), Contains("no modifier"));
  CHECK_THROWS_WITH(find_engine("dlx+first+random"), Contains("exclude"));
}

TEST_CASE("the verifier names each kind of fault") {
  Matrix matrix;
  matrix.item_count = 2;
  matrix.bounds = {{1, 2}};
  for (const Colour colour : {1U, 1U, 2U, kUncoloured, kUncoloured, 1U}) {
    matrix.add_entry(0);
    matrix.add_entry(1, colour);
    matrix.end_option(matrix.option_count());
  }
  const auto fault = [&](const std::vector<Label>& chosen) { return fault_in(matrix, chosen).value_or(""); };
  CHECK(fault({0, 1}).empty());
  CHECK(fault({}) == "item 0 is covered 0 times");
  CHECK(fault({0, 1, 5}) == "item 0 is covered 3 times");
  CHECK(fault({0, 0}) == "option 0 is chosen twice");
  CHECK(fault({6}) == "there is no option 6");
  for (const std::vector<Label>& pair : {std::vector<Label>{0, 2}, {0, 3}, {3, 4}})
    CHECK(fault(pair) == "item 1 is shared, but not in one colour");
}

}  // namespace
}  // namespace quadrille::cover
