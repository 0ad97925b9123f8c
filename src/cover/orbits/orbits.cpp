#include "cover/orbits/orbits.hpp"

#include "support/meter.hpp"

namespace quadrille::cover {
namespace orbits {

SymmetricCount::SymmetricCount(const Matrix& matrix, const SearcherFactory& make_searcher, Limits limits)
    : columns_(matrix),
      shallow_(columns_, Reach::shallow, make_searcher, limits),
      deep_(columns_, Reach::deep, make_searcher, limits) {}

bool SymmetricCount::prepare(const Job& job, double effort) {
  constexpr double kFirstTurn = 30'000;
  constexpr double kShallowShare = 0.1;
  constexpr double kLeastStake = 0.03;
  const Meter meter(job);
  while (work_done() < effort) {
    const double turn_ends = std::max(kFirstTurn, deep_.work_done() * 1.5);
    // A share of the shallow census's sure cost is staked on the deep one, and more if its residues do meet.
    const double stake = (kLeastStake + deep_.share_of_copies()) * shallow_.work_left();
    // While the deep census would not be worth a turn, the shallow one goes on alone.
    const bool worth_it = !deep_.is_ready() && turn_ends < stake;
    if (!shallow_.is_ready() && (!worth_it || shallow_.work_done() <= kShallowShare * deep_.work_done())) {
      shallow_.advance(job_for(shallow_, meter.remaining()),
                       shallow_.work_done() + std::max(1.0, kShallowShare * turn_ends / 3));
    } else if (worth_it) {
      deep_.advance(job_for(deep_, meter.remaining()), std::min(turn_ends, effort - shallow_.work_done()));
    } else {
      return is_prepared_ = true;
    }
    if (deep_.is_ready() && deep_.work_left() == 0) return is_prepared_ = true;
    if (shallow_.tally().ending != Ending::finished || deep_.tally().ending != Ending::finished)
      return is_prepared_ = true;
  }
  return false;
}

bool SymmetricCount::is_deep_better() const {
  constexpr double kMargin = 4;  // The deep census guesses from fewer probes, which tend to guess low.
  if (deep_.tally().ending != Ending::finished) return true;
  return shallow_.tally().ending == Ending::finished &&
         deep_.gain() >= 2 * std::min(shallow_.gain(), 1e100) &&
         kMargin * deep_.work_left() < shallow_.work_left();
}

double SymmetricCount::gain() const {
  if (!is_prepared_) return std::max(shallow_.gain(), deep_.gain());
  return (is_deep_better() ? deep_ : shallow_).gain();
}

Tally SymmetricCount::finish(const Job& job, const SearcherFactory& make_searcher) {
  Census& better = is_deep_better() ? deep_ : shallow_;
  better.finish(job_for(better, job), make_searcher);
  Tally tally = better.tally();
  keep_larger_count(tally, deep_.tally());
  apply_limit(tally, job);
  return tally;
}

/// A node budget is for both together.
Job SymmetricCount::job_for(const Census& census, Job job) const {
  std::uint64_t& nodes = job.budget.max_nodes;
  if (nodes != kUnlimited)
    nodes -= std::min(nodes, static_cast<std::uint64_t>(work_done() - census.work_done()));
  return job;
}

}  // namespace orbits

namespace {

class Orbits final : public Searcher {
 public:
  explicit Orbits(InstructionSet set) : make_searcher_([set] { return make_tree_search(set); }) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    if (visit) throw Unsupported("engine 'orbits' only counts; 'dlx' can show solutions");
    const Meter meter(job);
    orbits::SymmetricCount count(matrix, make_searcher_);
    count.prepare(job, HUGE_VAL);
    return count.finish(meter.remaining(), make_searcher_);
  }

 private:
  SearcherFactory make_searcher_;
};

}  // namespace

std::unique_ptr<Searcher> make_orbits(InstructionSet set) { return std::make_unique<Orbits>(set); }

}  // namespace quadrille::cover
