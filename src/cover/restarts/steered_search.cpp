#include "cover/restarts/steered_search.hpp"

#include <bit>
#include <utility>

#include "cover/restarts/dive.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// Term n, from 1, of 1 1 2 1 1 2 4 1 1 2 ..., which loses only a logarithm to the best fixed budget (Luby,
/// Sinclair and Zuckerman, 1993).
std::uint64_t luby(std::uint64_t n) {
  while (!std::has_single_bit(n + 1)) n -= std::bit_floor(n) - 1;
  return (n + 1) / 2;
}

class SteeredSearch final : public Contender {
 public:
  SteeredSearch(std::shared_ptr<Walker> walker, const Standings& standings)
      : walker_(std::move(walker)), standings_(standings), random_(walker_->modifiers().seed) {
    if (walker_->modifiers().belief) dive_.emplace(walker_->matrix());
    begin_run();
  }

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override {
    const Meter meter(job);
    Report total = empty_report();
    do {
      if (should_restart(job)) {
        if (job.observer != nullptr) job.observer->restart();
        walker_->climb_to_root();
        begin_run();
      }
      if (dive_ && is_diving_) {
        total.work += charge(dive_on(*dive_));
        continue;
      }
      Job step = less(meter.remaining(), total.nodes, total.solutions);
      step.budget.max_nodes = std::min(step.budget.max_nodes, has_found_ ? kLongStep : kShortStep);
      const Tally tally = walker_->search_on(step, visit);
      const double effort = walker_->effort();
      total += report_of(tally, charge(1 + effort - std::exchange(effort_reported_, effort)));
      has_found_ = has_found_ || tally.solutions != 0;
      if (tally.ending != Ending::budget) break;
    } while (!slice.is_used_up_by(total) && !is_spent(job, total) && !meter.expired());
    // The last run is an ordinary search of the whole tree.
    const double share = walker_->share_passed();
    if (has_found_) total.work_left = effort_reported_ * (1 - share) / std::max(share, 1e-100);
    return total;
  }

  [[nodiscard]] std::string strategy() const override { return walker_->strategy(); }
  [[nodiscard]] std::uint64_t bytes() const override { return (dive_ ? 3 : 1) * walker_->bytes(); }

 private:
  static constexpr std::uint64_t kShortStep = 32;  // In nodes.
  static constexpr std::uint64_t kLongStep = 1024;

  [[nodiscard]] bool should_restart(const Job& job) const {
    if (has_found_ || !walker_->modifiers().restarts) return false;
    if (!standings_.solution.empty()) return true;
    const double unit = dive_ ? tuning::kDeadEndsADive : tuning::kDeadEndsARun;
    const double most = is_in_chain_ ? tuning::kDeadEndsInTheChain
                                     : (1 + (job.patience * unit)) * static_cast<double>(luby(runs_));
    return static_cast<double>(walker_->brancher().dead_ends()) >= most;
  }

  void begin_run() {
    is_in_chain_ = chains_lead_ < 0;
    runs_ += is_in_chain_ ? 0 : 1;
    is_diving_ = dive_ && standings_.solution.empty();
    if (dive_ && is_diving_) {
      dive_->begin(is_in_chain_ || runs_ == 1, random_);
      walker_->brancher().advise({}, 0);
      return;
    }
    const Matrix& matrix = walker_->matrix();
    const std::uint64_t salt = random_.below(kUnlimited);
    Advice advice;
    for (OptionIndex option = 0; option < matrix.option_count(); ++option) {
      const bool is_known = std::ranges::binary_search(standings_.solution, matrix.labels[option]);
      advice.merits.push_back(is_known ? 1 : noise(salt, option));
    }
    has_found_ = !standings_.solution.empty();  // That solution is near.
    walker_->brancher().advise(std::move(advice), salt);
  }

  /// The chain and the fresh dives get equal work. Returns it.
  double charge(double work) {
    if (dive_) chains_lead_ += is_in_chain_ ? work : -work;
    return work;
  }

  double dive_on(Dive& dive) {
    const double work = dive.step(random_);
    is_diving_ = !dive.is_over();
    if (is_diving_) return work;
    const double left = dive.options_left();
    const bool is_near = left <= tuning::kNearEnough * usual_left_;
    if (is_in_chain_) usual_left_ += tuning::kWeightOfADive * (left - usual_left_);
    // Most dives of the chain end too far from a solution to be worth a search.
    if (is_in_chain_ && !is_near) {
      begin_run();
    } else {
      walker_->brancher().advise(dive.advice(), random_.below(kUnlimited));
    }
    return work;
  }

  std::shared_ptr<Walker> walker_;
  const Standings& standings_;
  Random random_;
  std::optional<Dive> dive_;
  bool is_diving_ = false;
  bool is_in_chain_ = false;
  double chains_lead_ = 0;
  double usual_left_ = 0;   // Live options, where a dive of the chain ends.
  std::uint64_t runs_ = 0;  // Outside the chain.
  bool has_found_ = false;
  double effort_reported_ = 0;
};

}  // namespace

std::unique_ptr<Contender> make_steered_search(std::shared_ptr<Walker> walker, const Standings& standings) {
  return std::make_unique<SteeredSearch>(std::move(walker), standings);
}

}  // namespace quadrille::cover
