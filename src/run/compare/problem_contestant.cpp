// Times one of our own engines on an exact-cover problem.

#include <algorithm>

#include "api/internals.hpp"
#include "cover/verify.hpp"
#include "run/compare/contestant.hpp"

namespace quadrille::run {
namespace {

class ProblemContestant final : public Contestant {
 public:
  ProblemContestant(std::unique_ptr<cover::Searcher> solver, bool solves, const Sample& sample,
                    const CompareOptions& options)
      : solver_(std::move(solver)),
        problem_(*sample.problem),
        options_(options),
        workforce_(options.threads),
        job_{.limit = limit_for(sample, options), .budget = budget_for(sample, options)} {
    if (!options.first || !solves) return;
    keep_ = [this](std::span<const Option> solution) {
      solution_.emplace(solution.begin(), solution.end());
      return true;
    };
  }

  void warm_up() override {
    Job brief = job_;
    brief.budget.max_nodes = std::min<std::uint64_t>(brief.budget.max_nodes, 1000);
    brief.budget.seconds = std::min(brief.budget.seconds, 0.05);
    search(brief);
  }

  void run(Measurement& measurement) override {
    Job job = job_;
    job.cores = workforce_.cores();
    measurement.tallies.resize(1);
    time_passes(measurement, options_, [&] { measurement.tallies[0] = search(job); });
    if (solution_ && cover::fault_in(Internals::matrix_of(problem_), *solution_)) {
      measurement.failure = "wrong solution";
      measurement.outcome = Measurement::Outcome::wrong;
    }
  }

  void observe(DepthCounter& counter) override {
    Job job = job_;
    job.observer = &counter;
    counter.end_search(search(job));
  }

 private:
  Tally search(const Job& job) { return solver_->search(Internals::matrix_of(problem_), job, keep_); }

  std::unique_ptr<cover::Searcher> solver_;
  const CoverProblem& problem_;
  const CompareOptions& options_;
  Workforce workforce_;
  Job job_;
  cover::Visitor keep_;
  std::optional<std::vector<Option>> solution_;
};

}  // namespace

std::unique_ptr<Contestant> make_contestant(std::unique_ptr<cover::Searcher> solver, bool solves,
                                            const Sample& sample, const CompareOptions& options) {
  return std::make_unique<ProblemContestant>(std::move(solver), solves, sample, options);
}

}  // namespace quadrille::run
