#include "cover/questions/solutions.hpp"

#include "cover/automatic/automatic.hpp"
#include "cover/automatic/brief_search.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/plan/plan.hpp"
#include "cover/sweep/contender.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

using Sets = std::vector<std::shared_ptr<const SolutionSet>>;

/// Every combination of one solution from each factor, with the forced options.
class ProductSet final : public SolutionSet {
 public:
  ProductSet(std::vector<Label> forced, Sets factors)
      : forced_(std::move(forced)), factors_(std::move(factors)) {
    std::vector<Count> counts;
    for (const auto& factor : factors_) counts.push_back(factor->count());
    count_ = product_of(counts);
  }

  [[nodiscard]] Count count() const override { return count_; }

  void add_option_counts(std::span<Count> totals, const Count& factor, const Job& job) const override {
    const Meter meter(job);
    const Count all = factor * count_;
    for (const Label option : forced_) totals[option] += all;
    for (const auto& own : factors_) own->add_option_counts(totals, all / own->count(), meter.remaining());
  }

  void add_samples(std::span<std::vector<Label>> samples, Random& random, const Job& job) const override {
    const Meter meter(job);
    for (std::vector<Label>& sample : samples) sample.insert(sample.end(), forced_.begin(), forced_.end());
    for (const auto& factor : factors_) factor->add_samples(samples, random, meter.remaining());
  }

  [[nodiscard]] ZddNode to_zdd(ZddNode rest, const MakeZddNode& make_node, const Job& job) const override {
    const Meter meter(job);
    for (const auto& factor : factors_) rest = factor->to_zdd(rest, make_node, meter.remaining());
    for (const Label option : forced_) rest = make_node(option, kNoSets, rest);
    return rest;
  }

 private:
  std::vector<Label> forced_;
  Sets factors_;
  Count count_;
};

/// Stands in for a listing, whose work is known from the count, and so need not be done. It finishes when a
/// sweep that leads all the way would have done as much. If it wins, each question will list the solutions.
class PlannedListing final : public Contender {
 public:
  explicit PlannedListing(double work) : work_(work) {}

  Report run(const Job& /*job*/, const Visitor& /*visit*/, TimeSlice slice) override {
    given_ += slice.work;
    return {.status = given_ < work_ * tuning::kEvenPart / 2 ? Status::unfinished : Status::finished,
            .work = slice.work,
            .work_left = tuning::kWorstSweepEstimate * work_};
  }
  [[nodiscard]] std::string strategy() const override { return "auto"; }

 private:
  double work_;
  double given_ = 0;
};

/// Null unless a sweep keeps its levels, and wins against a listing that takes so much work.
std::shared_ptr<const sweep::Diagram> diagram_within(double work, const Matrix& matrix, const Job& job) {
  const Meter meter(job);
  std::shared_ptr<const sweep::Diagram> diagram;
  Scheduler scheduler(
      {{.engine = "auto",
        .share = tuning::kDiagramShare,
        .make = [&](const Job&, const Standings&) { return std::make_unique<PlannedListing>(work); }},
       {.engine = "sweep",
        .share = tuning::kDiagramShare,
        .first_step = sweep::work_to_set_up(matrix),
        .make = [&](const Job&,
                    const Standings&) { return sweep::make_contender(matrix, {.diagram = &diagram}); }}},
      job, 0, Turns::one_at_a_time);
  run_to_end(scheduler, job, {});
  if (const std::optional<Ending> ending = meter.expired()) throw CutShort(*ending);
  return diagram;
}

/// The choice rests on the count and on the sweep's own work, and not on which contender won the count. So a
/// seed gives the same samples everywhere.
std::shared_ptr<const SolutionSet> solutions_of(const Matrix& component, InstructionSet set,
                                                BriefSearch& brief, const Job& job) {
  const Meter meter(job);
  std::shared_ptr<const sweep::Diagram> diagram;
  auto [tally, has_ended] = brief.search(component, job, {});
  if (!has_ended)
    tally = run_to_end(*make_portfolio({component, set, /*is_listing=*/false, 1, &diagram}, job),
                       meter.remaining(), {});
  const Count count = exact_count(tally);
  const double work_to_list = tuning::kWorkToListOne * std::min(count.to_double(), kMostListed);
  const double work = std::min(work_to_list, tuning::kSweepWorkAByte * static_cast<double>(job.memory()));
  if (work < sweep::work_to_set_up(component)) {
    diagram.reset();
  } else if (!diagram || diagram->work() > work) {
    diagram = diagram_within(work, component, meter.remaining());
  }
  if (diagram) return diagram;
  return listed_solutions(component, count, [set] { return make_automatic(set); }, meter.remaining());
}

}  // namespace

std::shared_ptr<const SolutionSet> all_solutions(const Matrix& matrix, InstructionSet set, const Job& job) {
  constexpr std::uint64_t kBytesAComponent = 600;
  const Meter meter(job);
  const auto no_solutions = [&] { return listed_solutions({}, 0, {}, job); };
  std::optional<Plan> plan = plan_for(matrix, meter);
  if (!plan) return no_solutions();
  const Components& components = plan->components;
  require_memory(job.budget, kBytesAComponent * components.size(), "the diagram");
  // One component without a solution spares the counting of the others.
  Job for_one = meter.remaining();
  for_one.limit = 1;
  if (components.size() > 1 && make_automatic(set)->search(matrix, for_one, {}).ending == Ending::finished)
    return no_solutions();
  BriefSearch brief(set);
  Sets factors;
  for (std::size_t index = 0; index < components.size(); ++index) {
    factors.push_back(solutions_of(*components.at(index), set, brief, meter.remaining()));
    if (factors.back()->count() == 0) return factors.back();
  }
  return std::make_shared<ProductSet>(std::move(plan->forced), std::move(factors));
}

}  // namespace quadrille::cover
