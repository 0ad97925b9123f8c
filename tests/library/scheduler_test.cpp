// The scheduler, with contenders that only pretend to work.

#include "cover/automatic/scheduler.hpp"

#include <doctest/doctest.h>

#include "bench/problems.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/links/dlx.hpp"
#include "cover/trees/tree_search.hpp"
#include "engines/catalogue.hpp"
#include "random_covers.hpp"

namespace quadrille::cover {
namespace {

/// What it says is left, given the work that it has done.
using Claim = std::function<std::optional<double>(double)>;

class Pretender final : public Contender {
 public:
  Pretender(double needed, Claim claim, double& total)
      : needed_(needed), claim_(std::move(claim)), total_(total) {}

  Report run(const Job& /*job*/, const Visitor& /*visit*/, TimeSlice slice) override {
    const double work = std::min(slice.work, needed_ - done_);
    total_ += work;
    done_ += work;
    return {.status = work < slice.work ? Status::finished : Status::unfinished,
            .work = work,
            .work_left = claim_(done_)};
  }
  [[nodiscard]] std::string strategy() const override { return std::isfinite(needed_) ? "honest" : "liar"; }

 private:
  double needed_;
  Claim claim_;
  double& total_;
  double done_ = 0;
};

/// The work of all, when these entries are pretenders of which only one ever finishes.
double work_of_all(std::vector<Entry> entries, std::size_t best, double needed, const Claim& own,
                   const Claim& others) {
  double total = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    entries[index].make = [&, index](const Job&, const Standings&) {
      return std::make_unique<Pretender>(index == best ? needed : HUGE_VAL, index == best ? own : others,
                                         total);
    };
  }
  Scheduler scheduler(std::move(entries), {});
  CHECK(run_to_end(scheduler, {}, {}).ending == Ending::finished);
  CHECK(scheduler.strategy() == "honest");
  return total;
}

std::vector<Entry> largest_portfolio(std::uint64_t limit) {
  Matrix matrix = bench::queens(8);
  matrix.sharp_items = {0};
  std::vector<Entry> entries =
      portfolio_for({matrix, chosen_instruction_set(), false}, {.limit = limit, .budget = {}});
  for (Entry& entry : entries) entry.first_step = 0;
  return entries;
}

TEST_CASE("however the contenders lie, the whole takes at most the stated multiple of the best") {
  Random random(1);
  const std::vector<Claim> claims = {[](double) { return std::nullopt; },
                                     [](double) { return 0; },
                                     [](double) { return 1e300; },
                                     [](double done) { return done; },
                                     [](double done) { return 1e9 / done; },
                                     [](double) { return std::nan(""); },
                                     [](double) { return -1e12; },
                                     [&](double) { return std::exp(static_cast<double>(random.below(60))); }};
  for (const std::uint64_t limit : {std::uint64_t{1}, kUnlimited}) {
    const std::vector<Entry> entries = largest_portfolio(limit);
    for (std::size_t best = 0; best < entries.size(); ++best) {
      for (std::size_t pair = 0; pair < claims.size() * claims.size(); ++pair) {
        CAPTURE(best);
        CAPTURE(pair);
        constexpr double kNeeded = 3e7;
        REQUIRE(
            work_of_all(entries, best, kNeeded, claims[pair / claims.size()], claims[pair % claims.size()]) <=
            15 * static_cast<double>(entries.size()) * kNeeded);
      }
    }
  }
}

TEST_CASE("a contender that rightly promises least gets most of the work") {
  constexpr double kNeeded = 3e9;
  const std::vector<Entry> entries = largest_portfolio(kUnlimited);
  const Claim truth = [](double done) { return kNeeded - done; };
  const Claim hopeless = [](double) { return 1e15; };
  for (std::size_t best = 0; best < entries.size(); ++best)
    CHECK(work_of_all(entries, best, kNeeded, truth, hopeless) < 2 * kNeeded);
}

TEST_CASE("a tree search spends the whole of a turn, however many solutions it counts") {
  const Matrix matrix = bench::dominoes(8, 8);
  const std::shared_ptr<Walker> walker = make_dlx();
  walker->load(matrix);
  TreeSearch search(walker, 1U << 30U, Spreading::mixed, {});
  constexpr double kWork = 5e7;
  CHECK(search.run({}, {}, {kWork}).work >= kWork);
}

/// Finds one solution, and proves nothing.
class Lucky final : public Contender {
 public:
  Report run(const Job& /*job*/, const Visitor& /*visit*/, TimeSlice /*slice*/) override {
    return {.status = Status::withdrawn, .solutions = 1};
  }
  [[nodiscard]] std::string strategy() const override { return "lucky"; }
};

TEST_CASE("a contender that proves nothing can reach a limit, but never makes a count exact") {
  const Entry entry{.engine = "lucky", .share = 1, .make = [](const Job&, const Standings&) {
                      return std::make_unique<Lucky>();
                    }};
  for (const std::uint64_t limit : {1, 2}) {
    const Job job{.limit = limit, .budget = {}};
    Scheduler scheduler({entry, entry}, job);
    const Tally tally = run_to_end(scheduler, job, {});
    CHECK(tally.solutions == 1);
    CHECK(tally.ending == (limit == 1 ? Ending::limit : Ending::budget));
  }
}

TEST_CASE("whichever strategy auto names as the winner can do the job by that name") {
  Random random(2);
  std::set<std::string> winners;
  for (int number = 0; number < 150; ++number) {
    const Matrix matrix = number % 5 == 0 ? bench::langford(5 + (number % 3))
                                          : branching_problem(random, 15 + (number / 3), number % 3 == 0);
    const Visitor visit = number % 2 == 0 ? Visitor() : [](auto) { return true; };
    const Job job{.limit = number % 4 == 1 ? 1 : kUnlimited, .budget = {}, .patience = 0};
    const auto automatic = engines::make_cover_solver("auto");
    const Tally tally = automatic->search(matrix, job, visit);
    const std::string winner = automatic->strategy().empty() ? "auto" : automatic->strategy();
    CAPTURE(winner);
    winners.insert(winner);
    CHECK(engines::make_cover_solver(winner)->search(matrix, job, visit).solutions == tally.solutions);
  }
  CHECK(winners.size() > 3);
}

}  // namespace
}  // namespace quadrille::cover
