#include "cover/parallel.hpp"

#include <algorithm>
#include <mutex>

#include "cover/split.hpp"
#include "support/meter.hpp"
#include "support/random.hpp"
#include "support/turnstile.hpp"

namespace quadrille::cover {
namespace {

/// Many small parts even out the work, but each costs a pass over the matrix.
std::size_t parts_for(const Matrix& matrix) {
  return std::clamp<std::size_t>(5'000'000 / (matrix.items.size() + matrix.item_count + 1), 16, 1024);
}

class PartedSearch {
 public:
  PartedSearch(const Matrix& matrix, const Job& job, const Visitor& visit)
      : matrix_(matrix), job_(job), visit_(visit), meter_(job) {}

  Tally run(const Split& split, const SolverFactory& make_solver) {
    total_ = {0, Ending::finished, split.nodes, split.guesses};
    for (const Part& part : split.parts) whole_share_ += part.share;
    parallel_for(job_.cores, split.parts.size(), [&]() -> Worker {
      return
          [&, solver = std::shared_ptr(make_solver()), read = make_part_reader(matrix_)](std::size_t index) {
            const Turnstile::Ticket ticket(turnstile_, index);
            try {
              const Part& part = split.parts[index];
              return add(search_part(*solver, index, read(part)), part);
            } catch (...) {
              cancel_ = true;
              throw;
            }
          };
    });
    if (visit_) total_.solutions = shown_;
    if (cancel_) total_.ending = Ending::limit;
    apply_limit(total_, job_);
    return total_;
  }

 private:
  /// A part that is ahead of its turn holds back this many options, and then waits.
  static constexpr std::size_t kMaxHeldOptions = 1U << 18U;

  Tally search_part(Solver& solver, std::size_t index, const Subproblem& subproblem) {
    Job job = meter_.remaining();
    job.cores = nullptr;
    job.progress = nullptr;
    job.cancel = &cancel_;
    if (!visit_) return solver.search(subproblem.matrix, job, {});

    std::vector<std::vector<Label>> held;
    std::size_t held_options = 0;
    const auto show_held = [&] {
      turnstile_.wait_for_turn(index);
      for (const std::vector<Label>& solution : held) {
        if (cancel_) break;
        ++shown_;
        if (!visit_(solution) || shown_ >= job_.limit) cancel_ = true;
      }
      held.clear();
      return !cancel_;
    };
    const Tally tally = solver.search(subproblem.matrix, job, [&](std::span<const Label> rest) {
      std::vector<Label>& solution = held.emplace_back(subproblem.chosen);
      solution.insert(solution.end(), rest.begin(), rest.end());
      held_options += solution.size();
      return (held_options < kMaxHeldOptions && !turnstile_.is_turn(index)) || show_held();
    });
    if (!held.empty()) show_held();
    return tally;
  }

  /// Returns whether to go on.
  bool add(const Tally& tally, const Part& part) {
    const std::lock_guard lock(mutex_);
    total_.solutions += tally.solutions;
    add_costs(total_, tally);
    if (gave_up(tally.ending)) total_.ending = tally.ending;
    if (!visit_) {
      apply_limit(total_, job_);
      if (total_.ending == Ending::limit) cancel_ = true;
    }
    share_done_ += part.share;
    job_.report(share_done_ / whole_share_);
    return !cancel_ && total_.ending == Ending::finished;
  }

  const Matrix& matrix_;
  const Job& job_;
  const Visitor& visit_;
  const Meter meter_;
  std::atomic<bool> cancel_ = false;
  Turnstile turnstile_;
  std::uint64_t shown_ = 0;  // Touched only by the part whose turn it is.
  double whole_share_ = 0;
  std::mutex mutex_;  // Guards what follows.
  double share_done_ = 0;
  Tally total_;
};

class Parallel final : public Solver {
 public:
  explicit Parallel(SolverFactory make_solver) : make_solver_(std::move(make_solver)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    if (job.cores == nullptr || job.budget.max_nodes != kUnlimited)
      return solver_->search(matrix, job, visit);

    // Most searches end before cutting would pay.
    const Meter meter(job);
    Job trial = job;
    trial.budget.max_nodes = 20'000 + (4 * std::uint64_t{matrix.primary_count()});
    Tally tried = solver_->search(matrix, trial, visit);
    if (tried.ending != Ending::budget || meter.expired()) return tried;

    // The parts cover the whole tree, so they begin with the solutions that the trial has shown.
    std::uint64_t repeats = tried.solutions.to_uint64().value_or(kUnlimited);
    const Visitor visit_new = [&](std::span<const Label> solution) {
      if (repeats == 0) return visit(solution);
      --repeats;
      return true;
    };
    const Split split = split_tree(matrix, parts_for(matrix));
    Tally tally = PartedSearch(matrix, meter.remaining(), visit ? visit_new : visit).run(split, make_solver_);
    keep_larger_count(tally, tried);
    return tally;
  }

 private:
  SolverFactory make_solver_;
  std::unique_ptr<Solver> solver_ = make_solver_();
};

}  // namespace

std::unique_ptr<Solver> make_parallel(SolverFactory make_tree_search) {
  return std::make_unique<Parallel>(std::move(make_tree_search));
}

Tally count_shard(const Matrix& matrix, Shard shard, const Job& job, const SolverFactory& make_solver) {
  constexpr std::size_t kMaxParts = 1U << 20U;
  Split split = split_tree(matrix, std::min(parts_for(matrix) * shard.count, kMaxParts));
  // Neighbouring parts are alike, so dealing them in order would give some shards all the large ones.
  Random(1).shuffle(split.parts);
  Split own;
  for (std::size_t index = shard.index; index < split.parts.size(); index += shard.count) {
    own.parts.push_back(std::move(split.parts[index]));
  }
  std::ranges::sort(own.parts, {}, &Part::turns);
  return PartedSearch(matrix, job, {}).run(own, make_solver);
}

}  // namespace quadrille::cover
