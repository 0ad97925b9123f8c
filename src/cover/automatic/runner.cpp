#include "cover/automatic/runner.hpp"

#include <algorithm>
#include <cmath>

#include "support/meter.hpp"
#include "support/random.hpp"

namespace quadrille::cover {
namespace {

constexpr double kFirstStage = 1e6;
constexpr double kEndless = 1e100;

Modifiers without_learning(Modifiers modifiers) {
  if (modifiers.branching != Branching::first) modifiers.branching = Branching::fewest;
  return modifiers;
}

}  // namespace

bool Runner::has_same_probes(const Runner& other) const {
  return spelling_of(without_learning(walker_->modifiers())) ==
         spelling_of(without_learning(other.walker_->modifiers()));
}

void Runner::start(const Matrix& matrix, const Job& job, const Runner* same_probes) {
  walker_->load(matrix);
  limit_ = job.limit;
  first_stage_ = std::max(kFirstStage, 15.0 * static_cast<double>(matrix.items.size()));
  if (same_probes != nullptr) {
    probed_nodes_ = same_probes->probed_nodes_;
    return;
  }
  walker_->brancher().reset(matrix, without_learning(walker_->modifiers()));
  probe(first_stage_, job);
  walker_->brancher().reset(matrix, walker_->modifiers());
  walker_->climb_to_root();
}

bool Runner::run_stage(const Stint& stint) {
  const bool goes_on = search_until(std::ldexp(first_stage_, static_cast<int>(stages())), stint);
  effort_ = walker_->effort();
  by_share_.push_back(search_effort_ / std::max(walker_->share_passed(), 1 / kEndless));
  by_probes_.push_back(probed_nodes_ * search_effort_ / (nodes_ + 1));
  const auto found = static_cast<double>(found_.to_uint64().value_or(kUnlimited));
  const bool has_rate = limit_ != kUnlimited && found != 0;
  by_rate_.push_back(has_rate ? search_effort_ * static_cast<double>(limit_) / found : HUGE_VAL);
  return goes_on;
}

bool Runner::search_until(double effort, const Stint& stint) {
  while (search_effort_ < effort) {
    // Nodes differ in cost, so it goes by steps, and at most doubles its nodes in each.
    const double affordable = (effort - search_effort_) * nodes_ / (search_effort_ + 1);
    const double before = walker_->effort();
    const auto spent = stint(*walker_, found_, static_cast<std::uint64_t>(std::min(affordable, nodes_)) + 4);
    if (!spent) return false;
    nodes_ += static_cast<double>(*spent);
    search_effort_ += walker_->effort() - before + 1;
  }
  return true;
}

void Runner::probe(double effort, const Job& job) {
  const Meter meter(job);
  const double end = walker_->effort() + effort;
  Random random(1);
  double nodes = 0;
  int probes = 0;
  // A probe that is far dearer than planned is cut short, and then says that the tree is at least so large.
  const auto may_descend = [&] { return walker_->effort() < end + (4 * effort) && !meter.expired(); };
  for (; probes == 0 || (walker_->effort() < end && !meter.expired()); ++probes) {
    walker_->climb_to_root();
    double width = 1;
    for (std::size_t level = 0; may_descend(); ++level) {
      const std::optional<Choice> choice = walker_->choose(meter.remaining());
      if (!choice || choice->branches == 0) break;
      nodes += width = std::min(width * choice->branches, kEndless);
      walker_->open(*choice);
      walker_->advance(level, random.below(choice->branches));
    }
  }
  probed_nodes_ = nodes / probes;
}

double Runner::blend(std::size_t stages) const {
  const double spent = std::ldexp(first_stage_, static_cast<int>(stages) - 1);
  return std::sqrt(std::max(by_share_[stages - 1], spent) * std::max(by_probes_[stages - 1], spent));
}

double Runner::outlook(std::size_t stages) const {
  return std::min(std::sqrt(std::max(by_share_[stages - 1], first_stage_) * blend(stages)),
                  by_rate_[stages - 1]);
}

double Runner::forecast() const { return std::min(blend(stages()), by_rate_.back()); }

bool Runner::is_credible() const {
  constexpr double kMostDisagreement = 30;
  const auto [low, high] = std::minmax(by_share_.back(), by_probes_.back());
  return by_probes_.back() > search_effort_ && high < kMostDisagreement * low;
}

}  // namespace quadrille::cover
