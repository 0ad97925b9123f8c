// Costs add, so each component is searched by itself. Prices do most of that. But they are slow where any
// solution is hard to find, and weak where many are alike, so a listing and a sweep contend with them.

#include "cover/questions/cheapest.hpp"

#include <numeric>
#include <queue>

#include "cover/automatic/brief_search.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/links/dlx.hpp"
#include "cover/plan/plan.hpp"
#include "cover/prices/core_search.hpp"
#include "cover/prices/paths.hpp"
#include "cover/sweep/contender.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::prices {
namespace {

/// Offers the ranking the solutions that the portfolio lists. With the limit 1, it withdraws as soon as the
/// ranking has a solution.
class ByListing final : public Contender {
 public:
  ByListing(const Contest& contest, std::uint64_t limit, Ranking& ranking, Job job)
      : limit_(limit), ranking_(ranking) {
    job.limit = limit;
    lister_ = make_portfolio(contest, job);
  }

  Report run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) override {
    if (limit_ == 1 && !ranking_.solutions().empty()) return {.status = Status::withdrawn};
    Job own = job;
    own.limit = limit_;
    double work = 0;
    const Visitor offer = [&](std::span<const Label> solution) {
      ranking_.offer(solution);
      work += tuning::kWorkToRankAnOption * static_cast<double>(solution.size());
      return true;
    };
    Report report = lister_->run(own, offer, slice);
    if (limit_ == 1) report.work_left.reset();
    report.work += work;
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return lister_->strategy(); }
  [[nodiscard]] std::uint64_t bytes() const override { return lister_->bytes(); }

 private:
  std::uint64_t limit_;
  Ranking& ranking_;
  std::unique_ptr<Contender> lister_;
};

/// Sweeps, and then finds the shortest paths through the diagram.
class ByPaths final : public Contender {
 public:
  ByPaths(const Matrix& matrix, std::span<const Cost> costs, Ranking& ranking)
      : sweep_(sweep::make_contender(matrix, {.diagram = &diagram_})), costs_(costs), ranking_(ranking) {}

  Report run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) override try {
    if (diagram_) {
      offer_cheapest_paths(*diagram_, costs_, ranking_, job);
      return {.status = Status::finished};
    }
    Report report = sweep_->run(job, {}, slice);
    work_of_paths_ += job.patience * tuning::kPathsOverSweep * report.work;
    if (report.work_left) report.work_left = work_of_paths_ + (*report.work_left * tuning::kPathsOverSweep);
    if (report.status != Status::finished) return report;
    report.status = diagram_ ? Status::unfinished : Status::withdrawn;
    report.next_step = work_of_paths_;
    return report;
  } catch (const CutShort&) {
    return {.status = Status::withdrawn};
  }

  [[nodiscard]] std::string strategy() const override { return sweep_->strategy(); }
  [[nodiscard]] std::uint64_t bytes() const override { return sweep_->bytes(); }

 private:
  std::shared_ptr<const sweep::Diagram> diagram_;
  std::unique_ptr<Contender> sweep_;
  std::span<const Cost> costs_;
  Ranking& ranking_;
  double work_of_paths_ = 0;
};

Wide sum_of_negatives(const Matrix& matrix, std::span<const Cost> costs) {
  Wide sum = 0;
  for (const Label option : matrix.labels) sum += std::min<Cost>(costs[option], 0);
  return sum;
}

/// What all the components are searched with.
struct Means {
  std::span<const Cost> costs;
  InstructionSet set;
  const RelaxationFactory& relax;
};

class ComponentSearch {
 public:
  ComponentSearch(std::shared_ptr<const Matrix> matrix, const Means& means, const Job& job)
      : matrix_(std::move(matrix)),
        ranking_(means.costs, job.limit, job.memory() / 4),
        bound_(sum_of_negatives(*matrix_, means.costs)),
        scheduler_(std::make_unique<Scheduler>(entries(means), job, 0, Turns::one_at_a_time)) {}

  [[nodiscard]] bool is_finished() const { return !scheduler_; }
  [[nodiscard]] const std::set<Priced>& solutions() const { return ranking_.solutions(); }
  [[nodiscard]] Wide bound() const {
    return solutions().empty() ? bound_ : std::min<Wide>(bound_, solutions().begin()->cost);
  }

  /// Returns what it has taken from the budget of nodes.
  std::uint64_t take_turn(Job job) {
    job.limit = kUnlimited;
    job.progress = nullptr;
    job.activity = nullptr;
    const Report report = scheduler_->run(job, {}, {1 + (job.patience * kWorkOfAStep / 4)});
    if (by_prices_ != nullptr) bound_ = by_prices_->bound();
    if (report.status == Status::finished) {
      scheduler_.reset();
      bound_ = kDearest;
    }
    return report.nodes;
  }

 private:
  std::vector<Entry> entries(const Means& means) {
    const auto by_prices = [&](const Job&, const Standings&) {
      auto search = std::make_unique<CoreSearch>(Costed(*matrix_, means.costs), ranking_, means.relax);
      by_prices_ = search.get();
      return search;
    };
    const auto by_listing = [&](std::uint64_t limit, double share) {
      const Contest contest{*matrix_, means.set, /*is_listing=*/true};
      return Entry{
          .engine = "auto",
          .share = share,
          .first_step = tuning::kListingStart.work_an_entry * static_cast<double>(matrix_->items.size()),
          .make = [this, contest, limit](const Job& job, const Standings&) {
            return std::make_unique<ByListing>(contest, limit, ranking_, job);
          }};
    };
    const auto by_paths = [&](const Job&, const Standings&) {
      return std::make_unique<ByPaths>(*matrix_, means.costs, ranking_);
    };
    return {{.engine = "prices", .share = tuning::kCheapestByPricesShare, .make = by_prices},
            by_listing(1, tuning::kCheapestFirstShare),
            by_listing(kUnlimited, tuning::kCheapestByListingShare),
            {.engine = "sweep",
             .share = tuning::kCheapestByPathsShare,
             .first_step = sweep::work_to_set_up(*matrix_),
             .make = by_paths}};
  }

  std::shared_ptr<const Matrix> matrix_;
  Ranking ranking_;
  Wide bound_;
  const CoreSearch* by_prices_ = nullptr;  // The first contender, which is never withdrawn.
  std::unique_ptr<Scheduler> scheduler_;   // Until it has finished.
};

/// The cheapest ways to join one solution of each. Both are in rising order, and so is the result.
std::vector<Priced> cheapest_pairs(const std::vector<Priced>& a, const std::vector<Priced>& b,
                                   const Job& job) {
  using Pair = std::tuple<Cost, std::size_t, std::size_t>;
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> next;
  for (std::size_t i = 0; i < a.size() && !b.empty(); ++i) next.emplace(a[i].cost + b[0].cost, i, 0);
  std::vector<Priced> joined;
  while (!next.empty() && joined.size() < job.limit) {
    const auto [cost, i, j] = next.top();
    next.pop();
    if (j + 1 < b.size()) next.emplace(a[i].cost + b[j + 1].cost, i, j + 1);
    std::vector<Label>& options = joined.emplace_back(cost).options;
    std::ranges::merge(a[i].options, b[j].options, std::back_inserter(options));
    if (joined.size() > job.memory() / 2 / (48 + (2 * sizeof(Label) * options.size())))
      throw OutOfMemory("so many solutions do not fit in the memory budget");
  }
  return joined;
}

/// In halves, so that many small components do not each cost the length of a whole solution.
std::vector<Priced> cheapest_combinations(
    std::size_t first, std::size_t count, const Job& job,
    const std::function<std::vector<Priced>(std::size_t)>& cheapest_of) {
  if (count < 2) return count == 0 ? std::vector<Priced>(1) : cheapest_of(first);
  const std::vector<Priced> some = cheapest_combinations(first, count / 2, job, cheapest_of);
  if (some.empty()) return {};
  return cheapest_pairs(
      some, cheapest_combinations(first + (count / 2), count - (count / 2), job, cheapest_of), job);
}

class CheapestSearch {
 public:
  CheapestSearch(const Means& means, const Job& job) : means_(means), job_(job) {}

  /// The costs must have no common divisor, so that a better solution is better by at least 1.
  Cheapest search(const Matrix& matrix, const BoundsReport& report) {
    require_memory(job_.budget, 4 * bytes_of_links(matrix), "the search for the cheapest");
    const std::optional<Plan> plan = plan_for(matrix, meter_);
    const std::vector<Priced> settled = plan ? settle_small_components(*plan) : std::vector<Priced>();
    if (settled.empty()) {
      const bool is_refuted = result_.ending == Ending::finished;
      result_.bound = is_refuted ? kDearest : static_cast<Cost>(sum_of_negatives(matrix, means_.costs));
      return result_;
    }
    take_stock(settled.front().cost, report);
    while (!std::ranges::all_of(searches_, &ComponentSearch::is_finished) && has_time()) {
      for (const auto& search : searches_) {
        if (search->is_finished() || !has_time()) continue;
        result_.nodes += search->take_turn(less(meter_.remaining(), result_.nodes));
        if (search->is_finished() && search->solutions().empty())
          return {{}, kDearest, Ending::finished, result_.nodes};
      }
      take_stock(settled.front().cost, report);
    }
    const auto cheapest_of = [&](std::size_t index) {
      return std::vector(searches_[index]->solutions().begin(), searches_[index]->solutions().end());
    };
    result_.solutions =
        cheapest_pairs(settled, cheapest_combinations(0, searches_.size(), job_, cheapest_of), job_);
    return result_;
  }

 private:
  bool has_time() {
    const bool has_nodes = result_.nodes < job_.budget.max_nodes;
    result_.ending = meter_.expired().value_or(has_nodes ? Ending::finished : Ending::budget);
    return result_.ending == Ending::finished;
  }

  /// The cheapest ways to cover the components that a brief search can list, with the forced options. The
  /// others get a search of their own. Empty if one has no solution, or if the time runs out.
  std::vector<Priced> settle_small_components(const Plan& plan) {
    BriefSearch brief(means_.set);
    const auto cheapest_of = [&](std::size_t index) -> std::vector<Priced> {
      if (!has_time()) return {};
      const std::shared_ptr<const Matrix> component = plan.components.at(index);
      Ranking ranking(means_.costs, job_.limit, job_.memory() / 4);
      Job for_all = meter_.remaining();
      for_all.limit = for_all.budget.max_nodes = kUnlimited;
      const auto [tally, has_ended] = brief.search(*component, for_all, [&](std::span<const Label> solution) {
        ranking.offer(solution);
        return true;
      });
      if (tally.ending == Ending::finished) return {ranking.solutions().begin(), ranking.solutions().end()};
      searches_.push_back(std::make_unique<ComponentSearch>(component, means_, job_));
      return std::vector<Priced>(1);
    };
    Ranking forced(means_.costs, 1, kUnlimited);
    forced.offer(plan.forced);
    return cheapest_pairs({*forced.solutions().begin()},
                          cheapest_combinations(0, plan.components.size(), job_, cheapest_of), job_);
  }

  /// Sets the result's bound, and reports it with the cost of the best solution so far.
  void take_stock(Cost settled, const BoundsReport& report) {
    Wide bound = settled;
    std::optional<Cost> best = settled;
    for (const auto& search : searches_) {
      bound += search->bound();
      best = best && !search->solutions().empty() ? std::optional(*best + search->solutions().begin()->cost)
                                                  : std::nullopt;
    }
    result_.bound = static_cast<Cost>(std::clamp<Wide>(bound, -kDearest, kDearest));
    report(best, result_.bound);
  }

  Means means_;
  const Job& job_;
  Meter meter_{job_};
  std::vector<std::unique_ptr<ComponentSearch>> searches_;
  Cheapest result_;
};

}  // namespace

Cheapest find_cheapest(const Matrix& matrix, std::span<const Cost> costs, InstructionSet set, const Job& job,
                       const BoundsReport& report, const RelaxationFactory& relax) {
  const Cost divisor =
      std::max<Cost>(1, std::accumulate(costs.begin(), costs.end(), Cost{0}, std::gcd<Cost, Cost>));
  std::vector<Cost> divided;
  for (const Cost cost : costs) divided.push_back(cost / divisor);
  const auto undivided = [&](Cost cost) {
    return std::clamp(cost, -kDearest / divisor, kDearest / divisor) * divisor;
  };
  const BoundsReport own_report = [&](std::optional<Cost> best, Cost bound) {
    if (report) report(best ? std::optional(undivided(*best)) : best, undivided(bound));
  };
  Cheapest result = CheapestSearch({divided, set, relax}, job).search(matrix, own_report);
  result.bound = undivided(result.bound);
  for (Priced& solution : result.solutions) solution.cost *= divisor;
  return result;
}

}  // namespace quadrille::cover::prices
