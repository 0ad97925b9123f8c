// Counting by symmetry, against plain search and published counts.

#include <doctest/doctest.h>

#include <numeric>

#include "bench/problems.hpp"
#include "cover/links/dlx.hpp"
#include "cover/orbits/census.hpp"
#include "cover/orbits/symmetry.hpp"
#include "cover/questions/shard.hpp"
#include "fixtures.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille::cover::orbits {
namespace {

enum class Flaw : std::uint8_t { none, colour, bound };

/// `copies` copies of a few items, and options that stay a problem when the copies are rotated or reflected.
/// A flaw is one colour or one bound that spoils that.
Matrix planted_problem(Random& random, Flaw flaw) {
  const Item copies = 2 + random.below(3);
  const Item primaries = 1 + random.below(3);
  const Item kinds = primaries + random.below(3);
  Matrix matrix;
  matrix.item_count = kinds * copies;
  for (Item kind = 0; kind < primaries; ++kind) {
    const auto lower = static_cast<std::uint32_t>(random.below(3));
    const Bounds bounds =
        random.below(3) == 0 ? Bounds{lower, std::max(lower, 1U) + (lower % 2)} : kExactlyOnce;
    matrix.bounds.insert(matrix.bounds.end(), copies, bounds);
  }
  const Item images = copies * (1 + random.below(2));
  for (auto seeds = 2 + random.below(4); seeds > 0; --seeds) {
    std::vector<std::pair<Item, Colour>> uses;
    const auto surely = random.below(matrix.primary_count());
    for (Item item = 0; item < matrix.item_count; ++item) {
      const bool primary = item < matrix.primary_count();
      if (item == surely || random.below(primary ? 7 : 4) == 0)
        uses.emplace_back(item, primary ? 0 : random.below(3));
    }
    for (Item image = 0; image < images; ++image) {
      for (const auto& [item, colour] : uses) {
        const Item copy = image < copies ? item % copies : copies - (item % copies);
        matrix.add_entry((item / copies * copies) + ((copy + image) % copies), colour);
      }
      matrix.end_option(matrix.option_count());
    }
  }
  if (flaw == Flaw::bound) ++matrix.bounds[random.below(matrix.primary_count())].upper;
  const auto coloured =
      std::ranges::find_if(matrix.colours, [](Colour colour) { return colour != kUncoloured; });
  if (flaw == Flaw::colour && coloured != matrix.colours.end()) *coloured = 3 - *coloured;
  return matrix;
}

/// With no patience, no residue is too small to have its symmetries found.
Tally census_of(const Matrix& matrix, Reach reach, const Job& job = {.budget = {}, .patience = 0},
                std::uint64_t bytes = 1U << 28U, std::uint64_t* nodes = nullptr) {
  const Standings standings;
  return run_to_end(*make_census(matrix, reach, chosen_instruction_set(), bytes, standings), job, {}, nodes);
}

Tally count(const Matrix& matrix, const Job& job = {}) {
  return engines::make_cover_solver("orbits")->search(matrix, job, {});
}

Matrix empty_grid(const Shape& shape) { return sudoku::to_matrix(sudoku::view(Grid(shape))); }

TEST_CASE("orbits is there exactly when nauty is") {
  CHECK(find_engine("orbits").available == has_nauty());
  if (!has_nauty()) CHECK_THROWS_WITH_AS(count({}), doctest::Contains("is absent"), Unsupported);
}

TEST_CASE("both censuses agree with search on problems with planted symmetry" * doctest::skip(!has_nauty())) {
  Random random(1);
  int plentiful = 0;
  std::array<int, 3> asymmetric{};
  for (int trial = 0; trial < 450; ++trial) {
    CAPTURE(trial);
    const Matrix matrix = planted_problem(random, static_cast<Flaw>(trial % 3));
    const Tally searched = make_dlx()->search(matrix, {.budget = {.max_nodes = 3000}}, {});
    if (searched.ending != Ending::finished) continue;
    plentiful += searched.solutions > 3 ? 1 : 0;
    const Columns columns(matrix);
    asymmetric[trial % 3] += SymmetryFinder().find(Residue(columns).to_matrix()).any ? 0 : 1;
    for (const Reach reach : {Reach::shallow, Reach::deep}) {
      REQUIRE(census_of(matrix, reach).solutions == searched.solutions);
      REQUIRE(census_of(matrix, reach, {.budget = {}, .patience = 0}, 1400).solutions == searched.solutions);
    }
  }
  CHECK(plentiful > 150);
  CHECK(asymmetric[0] == 0);
  CHECK(asymmetric[1] > 5);
  CHECK(asymmetric[2] > 5);
}

TEST_CASE("symmetry keeps the count of a shard, with colours and bounds too" * doctest::skip(!has_nauty())) {
  Random random(2);
  int shortened = 0;
  for (int trial = 0; trial < 450; ++trial) {
    CAPTURE(trial);
    const Matrix matrix = planted_problem(random, static_cast<Flaw>(trial % 3));
    const Tally searched = make_dlx()->search(matrix, {.budget = {.max_nodes = 3000}}, {});
    if (searched.ending != Ending::finished) continue;
    const Tally by_kinds = count_shard(matrix, {0, 1}, {}, *make_dlx(), /*uses_symmetry=*/true);
    REQUIRE(by_kinds.solutions == searched.solutions);
    shortened += by_kinds.nodes < searched.solutions.to_uint64() ? 1 : 0;
  }
  CHECK(shortened > 20);
}

TEST_CASE("a very symmetric shard is counted from a few of its parts" * doctest::skip(!has_nauty())) {
  const Matrix matrix = bench::latin_squares(6);
  Count total = 0;
  for (std::uint32_t index = 0; index < 3; ++index) {
    const Job job{.budget = {.max_nodes = 50'000'000}};
    total += count_shard(matrix, {index, 3}, job, *make_dlx(), /*uses_symmetry=*/true).solutions;
  }
  CHECK(total == 812'851'200);  // OEIS A002860.
}

TEST_CASE("published counts come out, on any number of threads" * doctest::skip(!has_nauty())) {
  Cores cores(3);
  const Cores::Claim own(cores);
  for (const Job& job : {Job{}, Job{.budget = {}, .cores = &cores}}) {
    CHECK(count(empty_grid(Shape::sudoku(2, 3)), job).solutions == 28'200'960);
    CHECK(count(empty_grid(Shape::latin(6)), job).solutions == 812'851'200);
    CHECK(census_of(bench::queens(10), Reach::shallow, {.budget = {}, .cores = job.cores, .patience = 0})
              .solutions == 724);
  }
}

TEST_CASE("auto turns to orbits where search is hopeless" * doctest::skip(!has_nauty())) {
  Grid grid(Shape::latin(7));
  grid.set(6, 3, 5);
  const auto solver = engines::make_cover_solver("auto");
  CHECK(solver->search(sudoku::to_matrix(sudoku::view(grid)), {}, {}).solutions == 61'479'419'904'000 / 7);
  CHECK(solver->strategy() == "orbits");
}

TEST_CASE("all eight symmetries of a chessboard save search" * doctest::skip(!has_nauty())) {
  const Matrix queens = bench::queens(14);
  std::uint64_t nodes = 0;
  CHECK(census_of(queens, Reach::shallow, {}, 1U << 28U, &nodes).solutions == 365'596);  // OEIS A000170.
  CHECK(6 * nodes < make_dlx()->search(queens, {}, {}).nodes.value_or(0));
}

TEST_CASE("a census that is cut short has a lower bound" * doctest::skip(!has_nauty())) {
  const Matrix matrix = empty_grid(Shape::latin(6));
  for (const Reach reach : {Reach::shallow, Reach::deep}) {
    int partial = 0;
    for (std::uint64_t nodes = 10'000;; nodes += nodes / 8) {
      const Tally tally = census_of(matrix, reach, {.budget = {.max_nodes = nodes}});
      if (tally.ending == Ending::finished) break;
      CHECK(tally.solutions <= 812'851'200);
      partial += tally.solutions > 0 ? 1 : 0;
    }
    CHECK(partial > 0);
  }
  const Tally limited = count(matrix, {.limit = 1000, .budget = {}});
  CHECK(limited.solutions == 1000);
  CHECK(limited.ending == Ending::limit);
}

}  // namespace
}  // namespace quadrille::cover::orbits
