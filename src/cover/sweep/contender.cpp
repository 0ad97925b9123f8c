#include "cover/sweep/contender.hpp"

#include <utility>

#include "cover/checkpoint.hpp"
#include "cover/fingerprint.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::sweep {
namespace {

ItemOrder narrowest_order(const Matrix& matrix, const Meter& meter) {
  ItemOrder order = frontier_order(matrix, meter);
  if (matrix.item_count <= 2 * matrix.primary_count()) return order;
  ItemOrder other = frontier_order(matrix, meter, Taken::uncoloured);
  order.reads = other.reads += order.reads;
  return other.cost < order.cost ? other : order;
}

class Sweeper final : public Contender {
 public:
  Sweeper(const Matrix& matrix, Purpose purpose) : matrix_(matrix), purpose_(std::move(purpose)) {
    if (purpose_.earlier) purpose_.competes = false;
  }

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override {
    if (diagram_) return list_on(job, visit, slice);
    return sweep_ ? count_on(job, slice.work) : set_up(job);
  }

  [[nodiscard]] std::string strategy() const override { return "sweep"; }
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_; }

  void add_remainders(std::vector<Remainder>& remainders) override {
    if (purpose_.earlier) remainders.push_back(*purpose_.earlier);
    if (!sweep_) return;
    remainders.push_back({.problem = fingerprint_of(matrix_),
                          .method = Method::sweep,
                          .work = sweep_->work_done(),
                          .level = sweep_->swept_level()});
  }

 private:
  Report set_up(const Job& job) {
    const Meter meter(job);
    require_memory(job.budget, bytes_to_set_up(matrix_), "a sweep");
    const ItemOrder order = narrowest_order(matrix_, meter);
    const double sampling = purpose_.competes && !meter.expired() ? sample(order, meter.remaining()) : 0;
    if (meter.expired()) return {};
    sweep_ = std::make_unique<Sweep>(matrix_, order, job.memory(),
                                     purpose_.is_listing || purpose_.diagram != nullptr);
    const double work = sampling + sweep_->work_done();
    if (const auto earlier = std::exchange(purpose_.earlier, nullptr))
      sweep_->resume(earlier->level, earlier->work, job.cores);
    return {.work = work, .work_left = work_left()};
  }

  /// Returns the work that it took.
  double sample(ItemOrder order, const Job& job) {
    const double most_work = tuning::kShareOfASweepSample * work_to_set_up(matrix_);
    order.reads = 0;
    try {
      Sweep trial(matrix_, order, job.memory(), /*keeps_levels=*/false);
      by_sample_ = trial.work_by_sample(job, most_work);
      return trial.work_done();
    } catch (const OutOfMemory&) {
      return most_work;
    }
  }

  /// Each of the two estimates errs on the high side, so it gives the lower.
  [[nodiscard]] double work_left() const {
    const double done = sweep_->work_done();
    return std::min(sweep_->work_left(), std::max(by_sample_ - done, done));
  }

  Report count_on(const Job& job, double work) {
    Report report = sweep_->count_on(job, work);
    report.work_left = work_left();
    bytes_ = sweep_->bytes();
    const bool lists = purpose_.is_listing && (report.status != Status::finished || report.solutions != 0);
    if (lists && !sweep_->has_kept_levels())
      throw OutOfMemory("the levels of a sweep do not fit in the memory budget");
    if (report.status != Status::finished || !sweep_->has_kept_levels()) return report;
    work_of_a_batch_ = sweep_->work_done();
    diagram_ = make_diagram(std::move(sweep_));
    if (purpose_.diagram != nullptr) *purpose_.diagram = diagram_;
    return lists ? Report{.work = report.work, .nodes = report.nodes, .work_left = work_of_a_batch_} : report;
  }

  /// Each batch of solutions takes one walk back through all the levels, so the batches double.
  Report list_on(const Job& job, const Visitor& visit, TimeSlice slice) try {
    constexpr std::uint64_t kFirstBatch = 64;
    constexpr std::uint64_t kMostLabels = 4'000'000;
    const std::uint64_t batch =
        std::min({job.limit, slice.solutions, job.budget.max_nodes, std::max(kFirstBatch, 2 * listed_),
                  1 + (kMostLabels / (matrix_.primary_count() + 1))});
    std::vector<Count> ranks;
    for (; ranks.size() < batch && diagram_->count() > listed_; ++listed_) ranks.emplace_back(listed_);
    Report report{.work = work_of_a_batch_, .nodes = ranks.size(), .work_left = work_of_a_batch_};
    for (const std::vector<Label>& solution : diagram_->at(ranks, job)) {
      report.solutions += 1;
      if (!visit(solution)) return report;
    }
    if (diagram_->count() == listed_) report.status = Status::finished;
    return report;
  } catch (const CutShort&) {
    return {};
  }

  const Matrix& matrix_;
  Purpose purpose_;
  double by_sample_ = HUGE_VAL;  // An estimate of the work of all the passes.
  std::unique_ptr<Sweep> sweep_;
  std::uint64_t bytes_ = 0;
  std::shared_ptr<const Diagram> diagram_;
  double work_of_a_batch_ = 0;
  std::uint64_t listed_ = 0;
};

}  // namespace

std::unique_ptr<Contender> make_contender(const Matrix& matrix, Purpose purpose) {
  return std::make_unique<Sweeper>(matrix, std::move(purpose));
}

std::unique_ptr<Searcher> make_engine() {
  return make_resumable_searcher(
      [](const Matrix& matrix, const Job&, bool is_listing, Checkpoint* checkpoint) {
        return make_contender(
            matrix, {.competes = false,
                     .is_listing = is_listing,
                     .earlier = checkpoint != nullptr ? checkpoint->take(matrix, Method::sweep) : nullptr});
      });
}

double work_to_set_up(const Matrix& matrix) {
  const auto entries = static_cast<double>(matrix.items.size());
  const double length = entries / (matrix.option_count() + 1);
  const double items = std::min<double>(matrix.item_count, tuning::kMostItemsNearAFrontier);
  return entries * std::min(items * length * length, tuning::kMostOrderingWorkAnEntry);
}

}  // namespace quadrille::cover::sweep
