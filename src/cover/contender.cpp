#include "cover/contender.hpp"

#include "cover/checkpoint.hpp"

namespace quadrille::cover {
namespace {

class ContenderSearcher final : public Searcher {
 public:
  ContenderSearcher(ResumableFactory make, bool is_resumable)
      : make_(std::move(make)), is_resumable_(is_resumable) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    const Meter meter(job);
    Checkpoint* const checkpoint = visit ? nullptr : checkpoint_;
    const std::unique_ptr<Contender> contender = make_(matrix, job, static_cast<bool>(visit), checkpoint);
    Tally tally = checkpoint != nullptr ? checkpoint->count(matrix, *contender, meter.remaining())
                                        : run_to_end(*contender, meter.remaining(), visit);
    strategy_ = contender->strategy();
    return tally;
  }

  [[nodiscard]] std::string strategy() const override { return strategy_; }

  bool use_checkpoint(Checkpoint& checkpoint) override {
    checkpoint_ = &checkpoint;
    return is_resumable_;
  }

 private:
  ResumableFactory make_;
  bool is_resumable_;
  Checkpoint* checkpoint_ = nullptr;
  std::string strategy_;
};

}  // namespace

Report& Report::operator+=(const Report& later) {
  status = later.status;
  solutions += later.solutions;
  work += later.work;
  nodes += later.nodes;
  guesses = guesses && later.guesses ? std::optional(*guesses + *later.guesses) : std::nullopt;
  work_left = later.work_left;
  next_step = later.next_step;
  return *this;
}

Job less(Job job, std::uint64_t nodes, const Count& found) {
  if (job.budget.max_nodes != kUnlimited) job.budget.max_nodes -= std::min(nodes, job.budget.max_nodes);
  if (job.limit != kUnlimited) job.limit -= std::min(found.to_uint64().value_or(kUnlimited), job.limit);
  return job;
}

bool is_spent(const Job& job, const Report& done) {
  return done.nodes >= job.budget.max_nodes || (job.limit != kUnlimited && done.solutions >= job.limit);
}

Tally run_to_end(Contender& contender, const Job& job, const Visitor& visit, std::uint64_t* nodes_spent) {
  const Meter meter(job);
  std::uint64_t shown = 0;
  bool is_stopped = false;
  const Visitor show = [&](std::span<const Label> solution) {
    ++shown;
    is_stopped = !visit(solution) || shown == job.limit;
    return !is_stopped;
  };
  Report total = empty_report();
  do {
    total += contender.run(less(meter.remaining(), total.nodes, total.solutions), visit ? show : visit, {});
  } while (total.status == Status::unfinished && !is_stopped && !is_spent(job, total) && !meter.expired());

  if (nodes_spent != nullptr) *nodes_spent += total.nodes;
  Tally tally{visit ? shown : total.solutions, Ending::finished, {}, total.guesses};
  if (total.guesses) tally.nodes = total.nodes;
  if (total.status != Status::finished) tally.ending = meter.expired().value_or(Ending::budget);
  if (is_stopped) tally.ending = Ending::limit;
  apply_limit(tally, job);
  return tally;
}

std::unique_ptr<Searcher> make_searcher(ContenderFactory make) {
  const auto afresh = [make = std::move(make)](const Matrix& matrix, const Job& job, bool is_listing,
                                               Checkpoint*) { return make(matrix, job, is_listing); };
  return std::make_unique<ContenderSearcher>(afresh, false);
}

std::unique_ptr<Searcher> make_resumable_searcher(ResumableFactory make) {
  return std::make_unique<ContenderSearcher>(std::move(make), true);
}

}  // namespace quadrille::cover
