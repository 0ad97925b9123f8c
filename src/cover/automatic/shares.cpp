#include "cover/automatic/shares.hpp"

#include <numeric>

#include "cover/tuning.hpp"

namespace quadrille::cover {

void Shares::note(std::size_t contender, const Report& report, double limit) {
  Record& record = records_[contender];
  record.work += report.work;
  record.found = std::min(record.found + report.solutions.to_double(), 1e100);
  if (!report.work_left) return;
  // With a limit, the rate of the solutions may promise an earlier end.
  const double by_rate = record.found == 0 ? HUGE_VAL : record.work * limit / record.found;
  const double whole = std::min({record.work + *report.work_left, by_rate, 1e200});
  record.estimates[record.work] = {whole, record.found};
  record.least_promise = std::min(record.least_promise, whole);
}

double Shares::left_of(const Record& record) const {
  if (record.has_withdrawn || record.estimates.empty()) return HUGE_VAL;
  const Estimate own = record.estimates.rbegin()->second;
  double whole = own.whole_work;
  if (record.is_tree && best_tree_ && record.work < records_[*best_tree_].work) {
    const Record& best = records_[*best_tree_];
    const auto& [work_then, then] = *best.estimates.lower_bound(record.work);
    whole *= std::min(best.estimates.rbegin()->second.whole_work / then.whole_work, best.work / work_then);
    whole *= std::sqrt((100 + (then.found * record.work / work_then)) / (100 + own.found));
  }
  return std::max(whole - record.work, 0.1 * record.work);
}

void Shares::choose_leader() {
  const auto best_of = [&](std::optional<std::size_t> best, bool trees) {
    for (std::size_t index = 0; index < records_.size(); ++index) {
      const double to_beat = best ? left_of(records_[*best]) : HUGE_VAL;
      if (records_[index].is_tree == trees && left_of(records_[index]) < to_beat) best = index;
    }
    return best;
  };
  best_tree_ = best_of(best_tree_, true);
  leader_ = best_of(best_tree_, false).value_or(leader_);
}

std::vector<double> Shares::fractions() const {
  const Record& leader = records_[leader_];
  const double to_beat = left_of(leader);
  std::vector<double> weights;
  for (const Record& record : records_) {
    const double left = left_of(record);
    const double promise = std::isfinite(left) ? std::clamp(to_beat / left, 0.2, 1.0) : 1;
    weights.push_back(record.has_withdrawn ? 0 : (record.share * promise) + 1e-100);
  }
  if (std::isfinite(to_beat)) {
    const double overrun = std::max(1.0, leader.work / leader.least_promise);
    weights[leader_] += 1 / std::min(10.0, (1 + std::log10(1 + (to_beat / leader.work))) * overrun);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

std::size_t Shares::contenders_left() const {
  return std::ranges::count(records_, false, &Record::has_withdrawn);
}

double Shares::whole_work(std::size_t contender) const {
  return records_[contender].work + left_of(records_[contender]);
}

std::optional<double> Shares::work_left() const {
  const double left = left_of(records_[leader_]);
  return std::isfinite(left) ? std::optional(left * 1.2) : std::nullopt;
}

}  // namespace quadrille::cover
