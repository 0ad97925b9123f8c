// Every exact-cover strategy in the catalogue, in every way that it can be run, against brute force.

#include <doctest/doctest.h>

#include <sstream>

#include <numeric>

#include "bench/problems.hpp"
#include "cover/questions/shard.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

struct Strategy {
  std::string name;
  EngineInfo info;
};

/// The refusal of an unknown modifier names all the known ones, so a new one is tested without more ado.
std::vector<Modifiers> every_set_of_modifiers() {
  std::string known;
  try {
    parse_modifiers("+?");
  } catch (const Unsupported& refusal) {
    known = refusal.what();
  }
  std::istringstream names(known.substr(known.find("from ") + 5));
  std::vector<Modifiers> all(1);
  for (std::string name; std::getline(names >> std::ws, name, ',');) {
    for (const Modifiers& without : std::vector(all)) {
      try {
        all.push_back(parse_modifiers("+" + name, without));
      } catch (const Unsupported&) {
        continue;  // It excludes one of the others.
      }
    }
  }
  REQUIRE(all.size() >= 7 * 3 * 8);
  return all;
}

std::vector<Strategy> all_strategies() {
  std::vector<Strategy> strategies;
  int steered = 0;
  for (const EngineInfo& info : all_engines()) {
    if (!info.exact_cover || !info.available || !info.counts) continue;
    for (const Modifiers& modifiers :
         info.takes_modifiers ? every_set_of_modifiers() : std::vector<Modifiers>(1)) {
      // A steered search treats all rules alike, so one in seven of those will do.
      if (!modifiers.is_steered() || ++steered % 7 == 0)
        strategies.push_back({std::string(info.name) + spelling_of(modifiers), info});
    }
  }
  return strategies;
}

/// One strategy on one problem, with every threshold so low that threads and all of `auto` come into play.
struct Trial {
  const Strategy& strategy;
  const Matrix& matrix;
  const Solutions& expected;

  [[nodiscard]] std::unique_ptr<Searcher> solver() const { return engines::make_cover_solver(strategy.name); }

  [[nodiscard]] Tally count_in_shards(const Job& job) const {
    Tally total;
    for (std::uint32_t index = 0; index < 2; ++index) {
      const Tally part =
          count_shard(matrix, {index, 2}, job, *solver(), /*uses_symmetry=*/!strategy.info.takes_modifiers);
      total.solutions += part.solutions;
      total.ending = std::max(total.ending, part.ending);
    }
    return total;
  }

  /// Only true solutions, each once, and all of them if it says so.
  [[nodiscard]] Tally checked_listing(const Job& job) const {
    Solutions unseen = expected;
    const Tally tally = solver()->search(matrix, job, [&](std::span<const Label> labels) {
      std::vector solution(labels.begin(), labels.end());
      std::ranges::sort(solution);
      CHECK(unseen.erase(solution) == 1);
      return true;
    });
    CHECK(tally.solutions == expected.size() - unseen.size());
    return tally;
  }

  /// True if the tally is complete.
  [[nodiscard]] bool is_sound(const Tally& tally) const {
    if (tally.ending != Ending::finished) {
      REQUIRE(tally.ending == Ending::budget);
      REQUIRE(tally.solutions <= expected.size());
      return false;
    }
    REQUIRE(tally.solutions == expected.size());
    return true;
  }

  [[nodiscard]] std::vector<std::function<Tally(const Job&)>> ways() const {
    std::vector<std::function<Tally(const Job&)>> all = {
        [this](const Job& job) { return solver()->search(matrix, job, {}); },
        [this](const Job& job) { return count_in_shards(job); }};
    if (strategy.info.solves) all.emplace_back([this](const Job& job) { return checked_listing(job); });
    return all;
  }
};

template <class Test>
void for_each_trial(std::uint64_t seed, int problems, std::uint32_t options, const Test& test) {
  Random random(seed);
  int solvable = 0;
  for (int number = 0; number < problems; ++number) {
    CAPTURE(number);
    const Matrix matrix = branching_problem(random, options, number % 3 == 0);
    const Solutions expected = brute_force(matrix);
    solvable += expected.empty() ? 0 : 1;
    for (const Strategy& strategy : all_strategies()) {
      CAPTURE(strategy.name);
      if (strategy.info.name != "textbook" || matrix.is_plain()) test(Trial{strategy, matrix, expected});
    }
  }
  CHECK(2 * solvable > problems);
}

TEST_CASE("every strategy counts, lists and shards rightly, on one thread and on three") {
  Cores cores(3);
  const Cores::Claim own(cores);
  for_each_trial(1, 6, 36, [&](const Trial& trial) {
    const Job alone{.budget = {}, .patience = 0};
    const Job together{.budget = {}, .cores = &cores, .patience = 0};
    for (const auto& way : trial.ways()) {
      CHECK(trial.is_sound(way(alone)));
      CHECK(trial.is_sound(way(together)));
    }
    if (trial.strategy.info.solves)
      CHECK(list(*trial.solver(), trial.matrix, together) == list(*trial.solver(), trial.matrix, alone));
    for (Job limited : {alone, together}) {
      limited.limit = 3;
      CHECK(trial.solver()->search(trial.matrix, limited, {}).solutions ==
            std::min<std::size_t>(3, trial.expected.size()));
    }
  });
}

TEST_CASE("a search that is cut short at any poll is never taken for complete, and shows only solutions") {
  Cores cores(3);
  const Cores::Claim own(cores);
  for_each_trial(2, 3, 18, [&](const Trial& trial) {
    for (const auto& way : trial.ways()) {
      for (Cores* const helpers : {static_cast<Cores*>(nullptr), &cores}) {
        // On one thread every poll takes its turn, until there are so many that they repeat what came before.
        bool is_complete = false;
        for (std::int64_t polls = 0; !is_complete; polls += 1 + (polls / (helpers == nullptr ? 40 : 2))) {
          CAPTURE(polls);
          std::atomic<std::int64_t> polls_left = polls;
          is_complete =
              trial.is_sound(way({.budget = {}, .cores = helpers, .polls_left = &polls_left, .patience = 0}));
        }
      }
    }
  });
}

TEST_CASE("a random rule that looks ahead counts alike on any number of threads") {
  Cores cores(2);
  const Cores::Claim own(cores);
  for (const char* strategy : {"dlx+random+look", "bitset+random+look"}) {
    const Tally tally = engines::make_cover_solver(strategy)->search(bench::latin_squares(5),
                                                                     {.budget = {}, .cores = &cores}, {});
    CHECK(tally.solutions == 161'280);  // OEIS A002860.
  }
}

}  // namespace
}  // namespace quadrille::cover
