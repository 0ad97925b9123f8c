// Counts that are stopped again and again, and go on from what they saved.

#include "cover/checkpoint.hpp"

#include "bench/problems.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/fingerprint.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

/// As a file would hold it.
Saved copy_of(const Saved& saved) {
  Saved copy = saved;
  for (Remainder& remainder : copy.remainders) {
    SweptLevel& level = remainder.level;
    const auto records =
        std::make_shared<std::vector<std::uint64_t>>(level.records.begin(), level.records.end());
    level.records = *records;
    level.owner = records;
  }
  return copy;
}

/// One run from `saved`, whose clock runs out at that poll. Returns all that it saved on the way.
std::pair<Tally, std::vector<Saved>> run_from(const Saved& saved, const std::string& engine,
                                              const Matrix& matrix, std::int64_t polls, unsigned threads) {
  std::vector<Saved> saves = {saved};
  Checkpoint checkpoint(saved, [&](const Saved& now) { saves.push_back(copy_of(now)); });
  const std::unique_ptr<Searcher> solver = engines::make_cover_solver(engine);
  REQUIRE(solver->use_checkpoint(checkpoint));
  Cores cores(threads);
  std::atomic<std::int64_t> polls_left = polls;
  const Job job{
      .budget = {}, .cores = threads > 1 ? &cores : nullptr, .polls_left = &polls_left, .patience = 0};
  Tally tally = solver->search(matrix, job, {});
  return {std::move(tally), std::move(saves)};
}

/// Stops the count at random, and resumes from its last save or an earlier one. Returns the remainders used.
std::multiset<Method> check_resuming(const std::string& engine, const Matrix& matrix, const Count& truth,
                                     std::int64_t polls, Random& random, unsigned most_threads = 3) {
  CAPTURE(engine);
  std::multiset<Method> used;
  for (Saved saved;; polls += 1 + (polls / 3)) {
    for (const Remainder& remainder : saved.remainders) used.insert(remainder.method);
    auto [tally, saves] = run_from(saved, engine, matrix, polls, 1 + random.below(most_threads));
    if (tally.ending == Ending::finished) {
      REQUIRE(tally.solutions == truth);
      return used;
    }
    REQUIRE(tally.solutions <= truth);
    saved = saves[random.below(2) == 0 ? saves.size() - 1 : random.below(saves.size())];
  }
}

TEST_CASE("a resumed count equals brute force, under any engine that keeps a checkpoint and on any threads") {
  Random random(1);
  std::size_t resumptions = 0;
  for (int number = 0; number < 40; ++number) {
    CAPTURE(number);
    const Matrix matrix = branching_problem(random, 26, number % 3 == 0);
    const Count truth = brute_force(matrix).size();
    for (const char* engine : {"dlx", "dlx+look", "dlx+random", "bitset+weighted", "bitset+words",
                               "memo+look", "sweep", "orbits", "auto"}) {
      if (find_engine(engine).available)
        resumptions += check_resuming(engine, matrix, truth, 3, random).size();
    }
  }
  CHECK(resumptions > 500);
}

TEST_CASE("each method goes on from a remainder of its own") {
  Random random(2);
  for (const char* engine : {"dlx", "bitset+weighted", "memo"})
    CHECK(check_resuming(engine, bench::dominoes(6, 6), 6728, 20, random).count(Method::trees) > 2);
  CHECK(check_resuming("memo", bench::two_ones_in_each_line(5), 2040, 20, random).count(Method::trees) > 2);
  CHECK(check_resuming("sweep", bench::dominoes(8, 8), 12'988'816, 20, random).count(Method::sweep) > 2);
  const Matrix several = side_by_side({bench::queens(7), bench::dominoes(4, 6), bench::latin_squares(4)});
  CHECK(!check_resuming("auto", several, 40 * 281 * 576, 100, random).empty());
  const Matrix one_has_none = side_by_side({bench::queens(7), bench::langford(6)});
  check_resuming("auto", one_has_none, 0, 10, random);
  if (!find_engine("orbits").available) return;
  CHECK(check_resuming("orbits", bench::latin_squares(6), 812'851'200, 10, random, 1)
            .contains(Method::deep_census));
}

TEST_CASE("runs of one short length add up to the whole count") {
  const Matrix matrix = bench::dominoes(8, 6);
  for (const char* engine : {"dlx", "sweep"}) {
    const std::int64_t polls = engine == std::string("dlx") ? 100'000 : 30;
    Saved saved;
    int runs = 1;
    for (; runs < 100; ++runs) {
      auto [tally, saves] = run_from(saved, engine, matrix, polls, 1);
      if (tally.ending == Ending::finished) break;
      saved = saves.back();
    }
    CHECK(runs > 2);
    CHECK(runs < 100);
  }
}

TEST_CASE("no contender begins again the work that a resumed one goes on with") {
  const Matrix matrix = bench::queens(8);
  const auto fresh_after = [&](const char* rule, std::uint64_t one_way) {
    const Remainder earlier{.problem = fingerprint_of(matrix), .rule = rule, .one_way = one_way};
    Checkpoint checkpoint({{}, {earlier}}, [](const Saved&) {});
    std::set<std::string> names;
    for (const Entry& entry :
         portfolio_for({matrix, chosen_instruction_set(), false, 1, nullptr, &checkpoint}, {})) {
      if (!entry.earlier && entry.share != 0)
        names.insert(std::string(entry.engine) + spelling_of(entry.rule.value_or(Modifiers{})));
    }
    return names;
  };
  CHECK_FALSE(fresh_after("", 1).contains("memo"));
  CHECK_FALSE(fresh_after("+look", 1).contains("memo+look"));
  CHECK(fresh_after("+look", 1).contains("memo"));
  CHECK_FALSE(fresh_after("", 420).contains("orbits"));
}

TEST_CASE("an engine that could keep nothing says so") {
  Checkpoint checkpoint({}, [](const Saved&) {});
  for (const char* engine : {"textbook", "dlx+restarts", "repair"})
    CHECK_FALSE(engines::make_cover_solver(engine)->use_checkpoint(checkpoint));
}

}  // namespace
}  // namespace quadrille::cover
