#include "cover/prices/core_search.hpp"

#include <utility>

#include "cover/restricted.hpp"

namespace quadrille::cover::prices {
namespace {

constexpr std::size_t kFirstCoreAnItem = 3;
constexpr std::uint64_t kNodesBeforeTrials = 20;

}  // namespace

CoreSearch::CoreSearch(Costed problem, Ranking& ranking, const RelaxationFactory& relax)
    : problem_(std::move(problem)),
      ranking_(ranking),
      relax_(relax),
      relaxation_(relax(problem_.programme(/*is_for_prices=*/true))),
      core_size_(kFirstCoreAnItem * (problem_.matrix.item_count + 1)) {
  const Matrix& matrix = problem_.matrix;
  take_prices(relaxation_ ? std::vector<double>(matrix.item_count)
                          : greedy_prices(problem_, {std::vector(matrix.option_count(), true), {}}));
}

Report CoreSearch::run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) {
  const Meter meter(job);
  const std::uint64_t nodes_before = nodes_;
  Report report;
  while (!is_finished() && !slice.is_used_up_by(report) && !is_spent(job, report) && !meter.expired()) {
    report.work += 1 + step(meter);
    report.nodes = nodes_ - nodes_before;
  }
  if (is_finished()) report.status = Status::finished;
  return report;
}

Wide CoreSearch::bound() const {
  return core_ ? std::max(proved_, std::min(outside_, core_->bound())) : proved_;
}

/// Goes on for a fraction of a second, and returns the work done.
double CoreSearch::step(const Meter& meter) {
  if (relaxation_) {
    const double before = relaxation_->work();
    const bool is_solved = relaxation_->solve(kWorkOfAStep);
    const double work = relaxation_->work() - before;
    take_prices(relaxation_->prices());
    if (is_solved)
      relaxation_ = problem_.refine(relaxation_->prices()) ? relax_(problem_.programme(true)) : nullptr;
    return work;
  }
  BranchAndBound& core = core_ ? *core_ : open_core();
  const auto is_done = [&] { return core.bound() >= std::min<Wide>(outside_, ranking_.cost_to_beat()); };
  double work = 0;
  if (!is_done()) {
    ++nodes_;
    work = core.step(meter, static_cast<double>(nodes_) > meter.remaining().patience * kNodesBeforeTrials);
  }
  if (is_done()) {
    proved_ = bound();
    core_.reset();
    core_size_ *= 2;
  }
  return work;
}

void CoreSearch::take_prices(std::span<const double> hints) {
  proof_ = problem_.prove(hints, {std::vector(problem_.matrix.option_count(), true), {}});
  proved_ = std::max(proved_, divide_up(proof_.bound, problem_.scale));
}

BranchAndBound& CoreSearch::open_core() {
  const auto least_cost_with = [&](Wide net) {
    return divide_up(proof_.bound + std::max<Wide>(net, 0), problem_.scale);
  };
  std::vector<OptionIndex> options;
  for (const OptionIndex option : problem_.linear.labels) {
    if (proof_.bound + proof_.nets[option] <= (Wide{ranking_.cost_to_beat()} - 1) * problem_.scale)
      options.push_back(option);
  }
  // An option is a *penalty* if it costs far more than those that matter. One core is tried without them.
  const auto is_penalty = [&](OptionIndex option) { return problem_.rests[option] > problem_.largest; };
  const std::size_t ordinary = options.size() - std::ranges::count_if(options, is_penalty);
  std::size_t size =
      options.size() > 2 * core_size_ ? core_size_ : options.size();  // Else it saves too little.
  if (size >= ordinary && !std::exchange(has_tried_without_penalties_, true)) size = ordinary;
  outside_ = kDearest;
  if (size < options.size()) {
    const auto edge = options.begin() + static_cast<std::ptrdiff_t>(size);
    std::ranges::nth_element(options, edge, {},
                             [&](OptionIndex option) { return std::pair(proof_.nets[option], option); });
    outside_ = std::min(outside_, least_cost_with(proof_.nets[*edge]));
    options.erase(edge, options.end());
    std::ranges::sort(options);
  }
  return core_.emplace(Costed(with_only(problem_.matrix, options), problem_.costs_by_label, problem_.base),
                       ranking_, relax_);
}

}  // namespace quadrille::cover::prices
