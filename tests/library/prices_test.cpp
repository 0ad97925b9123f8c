// The cheapest solutions and the reasons for none, against brute force, whatever the relaxation says.

#include "quadrille/prices.hpp"

#include <doctest/doctest.h>

#include <map>

#include "bench/problems.hpp"
#include "cover/links/dlx.hpp"
#include "cover/prices/coarse.hpp"
#include "cover/prices/core_search.hpp"
#include "cover/prices/parity.hpp"
#include "cover/prices/paths.hpp"
#include "cover/prices/weights.hpp"
#include "cover/questions/cheapest.hpp"
#include "cover/sweep/diagram.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover::prices {
namespace {

/// Clp, with some of each answer replaced by noise and by nonsense.
class Spoiled final : public Relaxation {
 public:
  explicit Spoiled(std::unique_ptr<Relaxation> sound) : sound_(std::move(sound)) {}

  bool solve(double work, double cutoff) override { return sound_->solve(work, cutoff); }
  [[nodiscard]] double work() const override { return sound_->work(); }
  [[nodiscard]] double cost() const override { return spoil(sound_->cost()); }
  [[nodiscard]] std::span<const double> prices() const override { return spoil(sound_->prices(), prices_); }
  [[nodiscard]] std::span<const double> shares() const override { return spoil(sound_->shares(), shares_); }
  void loosen(double slack) override { sound_->loosen(slack); }
  void restrict_to(const PackedResidue& residue) override { sound_->restrict_to(residue); }
  [[nodiscard]] Basis basis() const override { return sound_->basis(); }
  void start_from(const Basis& basis) override { sound_->start_from(basis); }

 private:
  double spoil(double value) const {
    const std::array wrong = {value + 0.3, value * 1.01, -value, 1e300, std::nan(""), 0.5, 1e11};
    const std::size_t pick = random_.below(4 * wrong.size());
    return pick < wrong.size() ? wrong[pick] : value;
  }

  std::span<const double> spoil(std::span<const double> values, std::vector<double>& room) const {
    room.clear();
    for (const double value : values) room.push_back(spoil(value));
    return room;
  }

  std::unique_ptr<Relaxation> sound_;
  mutable Random random_{1};
  mutable std::vector<double> prices_;
  mutable std::vector<double> shares_;
};

std::vector<RelaxationFactory> sound_spoiled_and_none() {
  return {make_clp_relaxation,
          [](Programme programme) -> std::unique_ptr<Relaxation> {
            auto sound = make_clp_relaxation(std::move(programme));
            return sound ? std::make_unique<Spoiled>(std::move(sound)) : nullptr;
          },
          [](const Programme&) { return nullptr; }};
}

bool has_clp() { return make_clp_relaxation(least_shortfall(bench::dominoes(2, 2))) != nullptr; }

/// Small and tied, of both signs, or so large that a double cannot tell neighbours apart.
std::vector<Cost> random_costs(Random& random, const Matrix& matrix, int kind) {
  std::vector<Cost> costs(matrix.option_count());
  for (Cost& cost : costs) {
    const auto drawn = static_cast<Cost>(random.below(kind % 4 == 0 ? 3 : 1000));
    const Cost penalty = random.below(4) == 0 ? Cost{1} << 52U : 0;
    cost =
        std::array{drawn, 3 * (drawn - 500), drawn + (Cost{1} << 55U), (drawn * drawn) + penalty}[kind % 4];
  }
  return costs;
}

std::vector<Cost> least_costs(const Solutions& solutions, std::span<const Cost> costs, std::size_t how_many) {
  std::vector<Cost> sums;
  for (const std::vector<Label>& solution : solutions)
    sums.push_back(std::accumulate(solution.begin(), solution.end(), Cost{0},
                                   [&](Cost sum, Label option) { return sum + costs[option]; }));
  std::ranges::sort(sums);
  sums.resize(std::min(sums.size(), how_many));
  return sums;
}

/// Their costs, once each is known to be a solution of its own with that cost.
template <class Range>
std::vector<Cost> checked_costs(const Range& found, Solutions solutions, std::span<const Cost> costs) {
  std::vector<Cost> sums;
  for (const Priced& priced : found) {
    CHECK(solutions.erase(priced.options) == 1);
    CHECK(least_costs({priced.options}, costs, 1).at(0) == priced.cost);
    sums.push_back(priced.cost);
  }
  return sums;
}

/// So many bent trominoes, in a square tray whose cells are secondary.
Matrix tray(int side, std::uint32_t pieces) {
  bench::Builder problem(1, side * side);
  problem.set_bounds(0, pieces, pieces);
  for (int corner = 1; corner <= side * (side - 1); ++corner) {
    for (int left_out = 0; left_out < 4 && corner % side != 0; ++left_out) {
      std::vector<int> items = {0, corner, corner + 1, corner + side, corner + side + 1};
      items.erase(items.begin() + 1 + left_out);
      problem.add(items);
    }
  }
  return problem.take();
}

Matrix pairs_of(int points) {
  bench::Builder problem(points);
  for (int pair = 0; pair < points * points; ++pair) {
    if (pair / points < pair % points) problem.add({pair / points, pair % points});
  }
  return problem.take();
}

TEST_CASE("prices alone find the cheapest solutions, be the relaxation sound, spoiled or absent") {
  Random random(1);
  for (int number = 0; number < 120; ++number) {
    CAPTURE(number);
    const Matrix matrix =
        number % 5 == 0 ? small_problem(random, false) : branching_problem(random, 30, number % 3 == 0);
    const std::vector<Cost> costs = random_costs(random, matrix, number);
    const Solutions solutions = brute_force(matrix);
    const std::size_t how_many = number % 7 < 4 ? 1 : 6;
    for (const RelaxationFactory& relax : sound_spoiled_and_none()) {
      Ranking ranking(costs, how_many, kUnlimited);
      CoreSearch(Costed(matrix, costs), ranking, relax).run({.budget = {}, .patience = 0}, {}, {});
      CHECK(checked_costs(ranking.solutions(), solutions, costs) == least_costs(solutions, costs, how_many));
    }
  }
}

TEST_CASE("the cheapest solutions of several components, on threads, and cut short") {
  Random random(2);
  Cores cores(3);
  const Cores::Claim own(cores);
  for (int number = 0; number < 40; ++number) {
    CAPTURE(number);
    const Matrix matrix =
        side_by_side({branching_problem(random, 22, number % 2 == 0), bench::dominoes(2, 1 + (number % 4))});
    const std::vector<Cost> costs = random_costs(random, matrix, number / 2);
    const Solutions solutions = brute_force(matrix);
    const std::vector<Cost> expected = least_costs(solutions, costs, 4);
    for (const RelaxationFactory& relax : sound_spoiled_and_none()) {
      for (std::int64_t polls = 0;; polls += 1 + polls) {
        std::atomic<std::int64_t> polls_left = polls;
        const Job job{.limit = 4,
                      .budget = {},
                      .cores = number % 3 == 0 ? &cores : nullptr,
                      .polls_left = &polls_left,
                      .patience = 0};
        const Cheapest found = find_cheapest(matrix, costs, chosen_instruction_set(), job, {}, relax);
        const std::vector<Cost> sums = checked_costs(found.solutions, solutions, costs);
        if (!expected.empty()) CHECK(found.bound <= expected[0]);
        if (found.ending != Ending::finished) continue;
        CHECK(sums == expected);
        break;
      }
    }
  }
}

TEST_CASE("the shortest paths through a diagram are the cheapest solutions") {
  Random random(3);
  for (int number = 0; number < 40; ++number) {
    const Matrix matrix = branching_problem(random, 26, number % 3 == 0);
    const std::vector<Cost> costs = random_costs(random, matrix, number);
    const Solutions solutions = brute_force(matrix);
    auto sweep = std::make_unique<sweep::Sweep>(matrix, frontier_order(matrix, Meter({})), 1U << 28U, true);
    sweep->count_on({});
    Ranking ranking(costs, 5, kUnlimited);
    offer_cheapest_paths(*sweep::make_diagram(std::move(sweep)), costs, ranking, {});
    CHECK(checked_costs(ranking.solutions(), solutions, costs) == least_costs(solutions, costs, 5));
  }
}

TEST_CASE("without costs the cheapest solution has the fewest options, and bad costs are refused") {
  const CoverProblem problem = problem_of(bench::partitions(6));
  const quadrille::Cheapest cheapest = quadrille::find_cheapest(problem, {}, {.how_many = 33});
  REQUIRE(cheapest.solutions.size() ==
          33);  // Stirling's numbers: one partition into one part, and 31 into two.
  CHECK(cheapest.solutions[0].cost == 1);
  CHECK(cheapest.solutions[31].cost == 2);
  CHECK(cheapest.solutions[32].cost == 3);
  CHECK_THROWS_AS(quadrille::find_cheapest(problem, std::vector<Cost>(2)), std::invalid_argument);
  CHECK_THROWS_AS(quadrille::find_cheapest(problem, std::vector(63, Cost{1} << 60U)), std::invalid_argument);
}

/// By the definition, with none of the code that made them.
void check_weights(const Matrix& matrix, const std::vector<Cost>& weights) {
  for (const Label option : matrix.labels) {
    Cost sum = 0;
    for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      sum += weights[matrix.items[entry]];
      if (matrix.colour_at(entry) != kUncoloured) CHECK(weights[matrix.items[entry]] == 0);
    }
    CHECK(sum <= 0);
  }
  Cost least = 0;
  for (Item item = 0; item < matrix.item_count; ++item) {
    const Bounds bounds = item < matrix.primary_count() ? matrix.bounds[item] : Bounds{0, 1};
    least += std::min(weights[item] * bounds.lower, weights[item] * bounds.upper);
  }
  CHECK(least > 0);
}

void check_parity(const Matrix& matrix, const std::vector<Item>& items) {
  const auto is_named = [&](Item item) { return std::ranges::count(items, item) == 1; };
  for (const Label option : matrix.labels)
    CHECK(std::ranges::count_if(matrix.option(option), is_named) % 2 == 0);
  std::uint32_t uses = 0;
  for (const Item item : items) {
    REQUIRE(matrix.bounds.at(item).lower == matrix.bounds.at(item).upper);
    uses += matrix.bounds[item].lower;
  }
  CHECK(uses % 2 == 1);
}

void check_conflict(Matrix matrix, const std::vector<Item>& conflict, bool is_least) {
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (std::ranges::count(conflict, item) == 0) matrix.bounds[item].lower = 0;
  }
  CHECK(brute_force(matrix).empty());
  for (const Item item : is_least ? conflict : std::vector<Item>()) {
    Matrix without = matrix;
    without.bounds[item].lower = 0;
    CHECK_FALSE(brute_force(without).empty());
  }
}

TEST_CASE("every kind of reason holds, and a solvable problem gets none") {
  Random random(4);
  std::map<Reason::Kind, int> by_kind;
  for (int number = 0; number < 300; ++number) {
    CAPTURE(number);
    const Matrix matrix = number % 2 == 0 ? small_problem(random, number % 4 == 0)
                                          : branching_problem(random, 10, number % 3 == 0);
    const std::optional<Reason> reason = explain(problem_of(matrix));
    REQUIRE(reason.has_value() == brute_force(matrix).empty());
    for (const RelaxationFactory& relax : sound_spoiled_and_none()) {
      if (const std::optional<Prices> weights = refuting_weights(matrix, relax, {}))
        check_weights(matrix, *weights);
    }
    CHECK((reason || Parity(matrix).run({}, {}, {}).status == Status::withdrawn));
    if (!reason) continue;
    ++by_kind[reason->kind];
    if (reason->kind == Reason::Kind::weights) {
      check_weights(matrix, reason->weights);
    } else {
      check_conflict(matrix, reason->conflict, /*is_least=*/reason->kind == Reason::Kind::conflict);
    }
    if (reason->kind == Reason::Kind::parity) check_parity(matrix, reason->conflict);
  }
  CHECK(by_kind[Reason::Kind::conflict] > 10);
  CHECK(by_kind[Reason::Kind::parity] > 0);
  CHECK((by_kind[Reason::Kind::weights] > 10 || !has_clp()));
}

TEST_CASE("the reasons are the ones that people give" * doctest::skip(!has_clp())) {
  std::vector<Cost> by_area(50, -1);
  by_area[0] = 3;
  CHECK(explain(problem_of(tray(7, 17))).value_or(Reason{}).weights == by_area);

  bench::Builder board(62);  // Square k of the chessboard is item k - 1.
  for (int square = 1; square < 63; ++square) {
    if (square % 8 != 7 && square != 62) board.add({square - 1, square});
    if (square + 8 < 63) board.add({square - 1, square + 7});
  }
  std::vector<Cost> by_colour;
  for (int square = 1; square < 63; ++square) by_colour.push_back(((square / 8) + square) % 2 == 0 ? -1 : 1);
  CHECK(explain(problem_of(board.take())).value_or(Reason{}).weights == by_colour);
}

TEST_CASE("a large problem is explained at once by parity, or by the sizes of its options") {
  const CoverSettings few_nodes{.budget = {.max_nodes = 1'000'000}};
  const Matrix langford = bench::langford(14);
  const Reason odd = explain(problem_of(langford), few_nodes).value_or(Reason{});
  REQUIRE(odd.kind == Reason::Kind::parity);
  check_parity(langford, odd.conflict);

  bench::Builder ring(200);  // Any three of four neighbours.
  for (int first = 0; first < 200; ++first) {
    for (const int gap : {1, 2}) ring.add({first, (first + gap) % 200, (first + 3) % 200});
    ring.add({first, (first + 1) % 200, (first + 2) % 200});
  }
  const CoverProblem problem = problem_of(ring.take());
  CHECK(explain(problem, few_nodes).value_or(Reason{}).kind == Reason::Kind::sizes);
  CHECK(quadrille::find_cheapest(problem, {}, {}, {.budget = {.max_nodes = 1}}).ending == Ending::finished);
}

TEST_CASE("costs that every solution pays, and huge penalties, take no more nodes" *
          doctest::skip(!has_clp())) {
  Random random(5);
  bench::Builder sets(60);
  std::vector<Cost> plain;
  for (std::vector<int> items(60); plain.size() < 700;
       plain.push_back(static_cast<Cost>(random.below(100)))) {
    std::iota(items.begin(), items.end(), 0);
    random.shuffle(items);
    sets.add(plain.size() < 60 ? std::vector{static_cast<int>(plain.size())}
                               : std::vector{items[0], items[1], items[2]});
  }
  const CoverProblem problem = problem_of(sets.take());
  const auto cheapest = [&](Cost penalty, Cost an_item, std::uint64_t nodes) {
    std::vector<Cost> costs = plain;
    for (Option option = 0; option < costs.size(); ++option) {
      for (const Use use : problem.uses_of(option))
        costs[option] += (an_item * (1 + use.item)) + (option < 60 ? penalty : 0);
    }
    return quadrille::find_cheapest(problem, costs, {}, {.budget = {.max_nodes = nodes}});
  };
  const quadrille::Cheapest usual = cheapest(10'000, 0, kUnlimited);
  for (const auto& [penalty, an_item] : {std::pair<Cost, Cost>(1e15, 0), {10'000, 1e11}, {1e15, 1e9}}) {
    const quadrille::Cheapest found = cheapest(penalty, an_item, 1000 + (3 * usual.nodes));
    CHECK(found.ending == Ending::finished);
    CHECK(found.bound == usual.bound + (an_item * 60 * 61 / 2));
  }
}

TEST_CASE("a tightened problem has the same solutions" * doctest::skip(!has_clp())) {
  for (const auto& [side, pieces] : {std::pair(4, 5U), {5, 8U}, {5, 7U}, {6, 12U}}) {
    const Matrix matrix = tray(side, pieces);
    const std::optional<Matrix> tight = tightened(matrix, linear_form(matrix), make_clp_relaxation);
    REQUIRE(tight);
    const auto dlx = make_dlx();
    auto found = list(*dlx, tight.value_or(Matrix{}));
    for (std::vector<Label>& solution : found) std::erase(solution, kFiller);
    const auto by_auto = list(*engines::make_cover_solver("auto"), matrix, {.budget = {}, .patience = 0});
    CHECK(Solutions(found.begin(), found.end()) == Solutions(by_auto.begin(), by_auto.end()));
    CHECK(found.size() == engines::make_cover_solver("sweep")->search(matrix, {}, {}).solutions);
    for (const std::vector<Label>& solution : by_auto) CHECK_FALSE(fault_in(matrix, solution));
  }
  CHECK_FALSE(tightened(bench::queens(8), linear_form(bench::queens(8)), make_clp_relaxation));
}

TEST_CASE("auto refutes by parity and by prices, whether it counts or lists") {
  std::vector<Matrix> problems = {pairs_of(61)};
  if (has_clp()) problems.push_back(tray(31, 321));
  for (const Matrix& matrix : problems) {
    for (const Visitor& visit : {Visitor(), Visitor([](auto) { return true; })}) {
      const Tally tally =
          engines::make_cover_solver("auto")->search(matrix, {.budget = {.max_nodes = 3'000'000}}, visit);
      CHECK(tally.ending == Ending::finished);
      CHECK(tally.solutions == 0);
    }
  }
}

}  // namespace
}  // namespace quadrille::cover::prices
