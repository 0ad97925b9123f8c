// Counting by bands, against search, published counts and the laws that any count obeys.

#include "engines/bands/bands.hpp"

#include <doctest/doctest.h>

#include "fixtures.hpp"

namespace quadrille::tests {
namespace {

Count count(const Grid& grid, Shard shard = {}, InstructionSet set = chosen_instruction_set(),
            Cores* cores = nullptr) {
  const Tally tally = bands::count(grid.values(), shard, {.budget = {}, .cores = cores}, set);
  REQUIRE(tally.ending == Ending::finished);
  return tally.solutions;
}

Grid with_first_rows(const std::string& rows) {
  return Grid::parse(rows + std::string(81 - rows.size(), '.'));
}

TEST_CASE("the empty grid has the count of Felgenhauer and Jarvis") {
  Cores cores(2);
  const Cores::Claim own(cores);
  CHECK(count(Grid(), {}, chosen_instruction_set(), &cores).to_string() == "6670903752021072936960");
}

TEST_CASE("auto turns to bands for a large count") {
  // Felgenhauer and Jarvis count 108,374,976 completions of this band with the first column's 72 orders
  // fixed.
  const sudoku::Batch batch(view(with_first_rows("123456789456789123789123456")));
  CHECK(search("auto", batch, {}).tally(0).solutions == std::uint64_t{108'374'976} * 72);
}

TEST_CASE("bands equals search, on impossible grids too") {
  Random random(1);
  int impossible = 0;
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  for (int trial = 0; trial < 120; ++trial) {
    const Grid grid = random_grid(Grid::parse(kSolution), 26 + (trial % 10), trial % 3 == 0, random);
    const Tally searched =
        search("slice", sudoku::Batch(view(grid)), {{.limit = 200'000, .budget = {}}, 0, {}}).tally(0);
    if (searched.ending != Ending::finished) continue;
    CAPTURE(grid.to_string());
    CHECK(count(grid, {}, sets[trial % sets.size()]) == searched.solutions);
    impossible += searched.solutions == 0 ? 1 : 0;
  }
  CHECK(impossible > 10);
  CHECK(count(Grid::parse(kImpossible)) == 0);
}

TEST_CASE("a count is unchanged by symmetries and is the sum over a cell's values") {
  Random random(2);
  // The second has interchangeable digits and clue-free lines.
  for (const char* text :
       {"5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7.",
        "534......6..1.5......34.56.....614.34.6..3..1.13..4..6..........................."}) {
    Grid grid = Grid::parse(text);
    const Count whole = count(grid);
    CHECK(whole.to_uint64() > 500'000U);
    for (const InstructionSet set : supported_instruction_sets())
      CHECK(count(shuffled(grid, random), {}, set) == whole);
    Count sum = 0;
    for (Value value = 1; value <= 9; ++value) {
      grid.set(8, 8, value);
      sum += count(grid);
    }
    CHECK(sum == whole);
  }
}

TEST_CASE("shards add up, and each is the same on any instruction set and threads") {
  const Grid grid =
      Grid::parse("5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7.");
  Cores cores(3);
  for (const std::uint32_t shards : {2U, 9U}) {
    Count sum = 0;
    for (std::uint32_t index = 0; index < shards; ++index) {
      const Count part = count(grid, {index, shards});
      CHECK(count(grid, {index, shards}, InstructionSet::portable, &cores) == part);
      sum += part;
    }
    CHECK(sum == count(grid));
  }
}

TEST_CASE("a folded count is the sum of the shards that release 1.0.0 stored, which still stand") {
  const Grid grid =
      Grid::parse("..........5.......3.7....4...98..3.................9.............................");
  const std::optional<bands::Boxes> boxes = bands::list_boxes(grid.values());
  CHECK((boxes && bands::cheapest_plans(grid.values(), *boxes, {}).loosened));
  constexpr std::uint64_t kFirst = 309'629'804'738'832;
  constexpr std::uint64_t kSecond = 298'196'324'806'032;
  CHECK(count(grid, {0, 2}) == kFirst);
  Cores cores(64);  // More than there is memory for passes, so they also share each pass.
  CHECK(count(grid, {}, chosen_instruction_set(), &cores) == kFirst + kSecond);
}

TEST_CASE("a count that is out of time stops with a lower bound") {
  const Tally tally = bands::count(Grid().values(), {}, {.budget = {.seconds = 0}}, chosen_instruction_set());
  CHECK(tally.ending == Ending::budget);
  CHECK(tally.solutions == 0);
}

}  // namespace
}  // namespace quadrille::tests
