// The sweep, and the questions about all solutions, against brute force and against formulae.

#include "quadrille/diagram.hpp"

#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "bench/problems.hpp"
#include "cover/sweep/sweep.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

/// Kasteleyn's formula, for even m and n: the product over j and k of 4 cos^2(j pi / (m + 1)) + 4 cos^2(k pi
/// / (n + 1)). It holds modulo any prime that has those roots of unity, where no rounding can enter.
void check_by_kasteleyn(const Count& count, std::uint64_t m, std::uint64_t n) {
  const std::uint64_t order = (m + 1) * (n + 1);
  const auto is_prime = [](std::uint64_t p) {
    return std::ranges::none_of(std::views::iota(2U, 50'000U), [&](unsigned d) { return p % d == 0; });
  };
  std::uint64_t prime = 1 + (2'000'000'000 / order * order);
  while (!is_prime(prime)) prime += order;
  const auto power = [&](std::uint64_t base, std::uint64_t exponent) {
    std::uint64_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % prime)
      result = exponent % 2 == 1 ? result * base % prime : result;
    return result;
  };
  // With w a primitive root of unity of order size + 1, each is 2 + w^j + w^-j.
  const auto terms = [&](std::uint64_t size) {
    std::set<std::uint64_t> values;
    for (std::uint64_t base = 2; values.size() != size / 2; ++base) {
      const std::uint64_t root = power(base, (prime - 1) / (size + 1));
      if (root != 1) values.insert((2 + root + power(root, size)) % prime);
    }
    return values;
  };
  std::uint64_t product = 1;
  for (const std::uint64_t a : terms(m)) {
    for (const std::uint64_t b : terms(n)) product = product * (a + b) % prime;
  }
  CHECK(count % prime == product);
}

/// The sets of a diagram in DLX6's form, with options from 0.
Solutions sets_in(const std::string& zdd) {
  std::vector<Solutions> nodes = {{}, {{}}};
  std::istringstream lines(zdd);
  for (std::string line; std::getline(lines, line);) {
    std::ranges::replace_if(line, [](char c) { return std::isxdigit(c) == 0; }, ' ');
    std::size_t node = 0;
    Label number = 0;
    std::size_t without = 0;
    std::size_t with = 0;
    std::istringstream(line) >> std::hex >> node >> std::dec >> number >> std::hex >> without >> with;
    REQUIRE(node == nodes.size());
    Solutions sets = nodes.at(without);
    for (std::vector<Label> set : nodes.at(with)) {
      if (number != 0) set.insert(std::ranges::lower_bound(set, number - 1), number - 1);
      sets.insert(set);
    }
    nodes.push_back(sets);
  }
  return nodes.back();
}

void check_questions(const CoverProblem& problem, const CoverSettings& settings, const Solutions& expected) {
  const Diagram diagram(problem, settings);
  REQUIRE(diagram.count() == expected.size());
  std::vector<Count> counts(problem.option_count());
  for (const std::vector<Label>& solution : expected) {
    for (const Label option : solution) counts[option] += 1;
  }
  CHECK(diagram.option_counts(settings) == counts);
  const auto samples = diagram.sample(20, 1, settings);
  CHECK(samples.size() == (expected.empty() ? 0 : 20));
  for (const std::vector<Label>& sample : samples) CHECK(expected.contains(sample));
  std::ostringstream zdd;
  diagram.write_zdd(zdd, {}, settings);
  CHECK(sets_in(zdd.str()) == expected);
}

TEST_CASE("the sweep counts dominoes as Kasteleyn's formula does, however they are written") {
  Random random(1);
  Cores cores(3);
  const Cores::Claim own(cores);
  const auto sweep = engines::make_cover_solver("sweep");
  for (const auto& [m, n] : {std::pair(2, 2), {8, 8}, {16, 16}, {6, 90}}) {
    const Matrix board = bench::dominoes(m, n);
    const Count count = sweep->search(board, {}, {}).solutions;
    check_by_kasteleyn(count, m, n);
    CHECK(sweep->search(shuffled(board, random), {.budget = {}, .cores = &cores, .patience = 0}, {})
              .solutions == count);
  }
}

TEST_CASE("a sample foretells the work of a sweep whose frontier is wide but has few states") {
  // One square of side 1, two of side 2, and so on. No partridge puzzle of an order from 2 to 7 has a
  // solution.
  constexpr int kOrder = 5;
  constexpr int kSide = kOrder * (kOrder + 1) / 2;
  bench::Builder problem((kSide * kSide) + kOrder);
  for (int size = 1; size <= kOrder; ++size) {
    const int piece = (kSide * kSide) + size - 1;
    problem.set_bounds(piece, size, size);
    for (int corner = 0; corner < kSide * kSide; ++corner) {
      if (std::max(corner / kSide, corner % kSide) + size > kSide) continue;
      std::vector<int> items = {piece};
      for (int cell = 0; cell < size * size; ++cell)
        items.push_back(corner + (cell / size * kSide) + (cell % size));
      problem.add(items);
    }
  }
  const Matrix matrix = problem.take();
  const ItemOrder order = frontier_order(matrix, Meter({}));
  const double guess = sweep::Sweep(matrix, order, 1U << 28U, false).work_by_sample({}, HUGE_VAL);
  sweep::Sweep whole(matrix, order, 1U << 28U, false);
  const double by_width = whole.work_left();
  const double set_up = whole.work_done();
  CHECK(whole.count_on({}).solutions == 0);
  const double work = whole.work_done() - set_up;
  CHECK(guess > work / 3);
  CHECK(guess < work * 3);
  CHECK(by_width > work * 1000);
}

TEST_CASE("every question about all solutions agrees with brute force") {
  Random random(2);
  for (int number = 0; number < 90; ++number) {
    CAPTURE(number);
    const Matrix matrix =
        number % 3 == 0 ? side_by_side({small_problem(random, false), branching_problem(random, 10, false)})
                        : branching_problem(random, 24, number % 2 == 0);
    const CoverProblem problem = problem_of(matrix);
    Solutions expected = brute_force(matrix);
    CoverSettings settings{.threads = 1 + (number % 2U * 2)};
    if (number % 4 == 0) {
      settings.with = {static_cast<Option>(random.below(matrix.option_count()))};
      settings.without = {static_cast<Option>(random.below(matrix.option_count()))};
      std::erase_if(expected, [&](const std::vector<Label>& solution) {
        return std::ranges::count(solution, settings.with[0]) == 0 ||
               std::ranges::count(solution, settings.without[0]) != 0;
      });
      CHECK(problem.count(settings).solutions == expected.size());
    }
    for (const char* engine : {"auto", "sweep", "dlx"}) {
      CAPTURE(engine);
      settings.engine = engine;
      check_questions(problem, settings, expected);
    }
  }
}

TEST_CASE("samples are uniform and independent, from a diagram and from a listing") {
  const CoverProblem board = problem_of(bench::dominoes(4, 4));
  for (const char* engine : {"sweep", "dlx"}) {
    CAPTURE(engine);
    const Diagram diagram(board, {.engine = engine});
    std::map<std::vector<Option>, int> in_one_call;
    std::map<std::vector<Option>, int> over_seeds;
    int repeats = 0;
    for (const std::vector<Option>& sample : diagram.sample(3600, 7)) ++in_one_call[sample];
    for (std::uint64_t seed = 0; seed < 3600; ++seed) {
      const auto pair = diagram.sample(2, seed);
      ++over_seeds[pair[1]];
      repeats += pair[0] == pair[1] ? 1 : 0;
    }
    CHECK(std::abs(repeats - 100) < 35);
    for (const auto& times : {in_one_call, over_seeds}) {
      CHECK(times.size() == 36);
      double chi_squared = 0;
      for (const int seen : std::views::values(times)) chi_squared += (seen - 100.0) * (seen - 100.0) / 100;
      CHECK(chi_squared < 67);  // With 35 degrees of freedom, it is larger once in a thousand.
    }
  }
}

TEST_CASE("a large diagram gives the same on any threads, and its samples follow its counts") {
  const Matrix matrix = bench::dominoes(16, 16);
  const CoverProblem board = problem_of(matrix);
  const Diagram diagram(board, {.threads = 3});
  const std::vector<Count> counts = diagram.option_counts({.threads = 3});
  check_by_kasteleyn(2 * counts[0], 16, 16);  // A corner has two dominoes, which mirror each other.
  CHECK(counts[100] == board.count({.with = {100}}).solutions);
  const auto samples = diagram.sample(1000, 5, {.threads = 3});
  CHECK(samples == Diagram(board).sample(1000, 5));
  std::vector<int> seen(counts.size());
  for (const std::vector<Option>& sample : samples) {
    CHECK_FALSE(fault_in(matrix, sample));
    for (const Option option : sample) ++seen[option];
  }
  for (Option option = 0; option < counts.size(); ++option)
    CHECK(std::abs(seen[option] - (1000 * counts[option].to_double() / diagram.count().to_double())) < 70);
}

TEST_CASE("a question that does not fit its budget is refused") {
  const CoverProblem board = problem_of(bench::dominoes(14, 14));
  const std::atomic<bool> set = true;
  CHECK_THROWS_AS(Diagram(board, {.budget = {.interrupt = &set}}), CutShort);
  CHECK_THROWS_AS(Diagram(board, {.engine = "sweep", .budget = {.memory = 1'000'000}}), OutOfMemory);
  CHECK_THROWS_AS(Diagram(board, {.with = {9999}}), std::invalid_argument);
  const Diagram diagram(board);
  CHECK_THROWS_AS(std::ignore = diagram.option_counts({.budget = {.interrupt = &set}}), CutShort);
  CHECK_THROWS_AS(std::ignore = diagram.sample(kUnlimited / 2, 1), OutOfMemory);
}

}  // namespace
}  // namespace quadrille::cover
