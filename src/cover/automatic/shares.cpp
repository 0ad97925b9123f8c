#include "cover/automatic/shares.hpp"

#include <numeric>

#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// Estimates are cut to this, so that no sum of them overflows.
constexpr double kFarthest = 1e200;

}  // namespace

void Shares::note(std::size_t contender, const Report& report, double limit) {
  Record& record = records_[contender];
  record.work += report.work;
  record.found = std::min(record.found + report.solutions.to_double(), kFarthest);
  if (!report.work_left) return;
  // With a limit, the rate of the solutions may promise an earlier end.
  const double by_rate = record.found == 0 ? kFarthest : record.work * ((limit / record.found) - 1);
  const double left = std::max(0.0, std::min({kFarthest, by_rate, *report.work_left}));
  record.whole = 1 + record.work + left;
  // A contender is never believed to be nearly done. So one that keeps promising an end loses the lead.
  record.left = std::max(1 + (tuning::kLeastLeft * record.work), left);
}

void Shares::withdraw(std::size_t contender) {
  records_[contender].has_withdrawn = true;
  records_[contender].left = HUGE_VAL;
}

std::vector<double> Shares::fractions() const {
  const Record& first = records_[leader()];
  double horizon = 1;
  for (const Record& record : records_) horizon += tuning::kHorizon * record.work;
  std::vector<double> weights;
  for (const Record& record : records_) {
    double weight = record.share;
    if (std::isfinite(record.left)) weight *= std::min(1.0, first.left / std::min(record.left, horizon));
    if (&record == &first) weight += tuning::kLeadersShare * (first.work + 1) / first.left;
    weights.push_back(takes_part(record) ? std::max(weight, 1 / kFarthest) : 0);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto count = static_cast<double>(std::ssize(weights) - std::ranges::count(weights, 0));
  for (double& weight : weights) {
    if (weight != 0) weight = (tuning::kEvenPart / count) + ((1 - tuning::kEvenPart) * weight / sum);
  }
  return weights;
}

bool Shares::takes_part(const Record& record) const {
  return !record.has_withdrawn && (record.share != 0 || contenders_left() == 1);
}

std::size_t Shares::contenders_left() const {
  return std::ranges::count(records_, false, &Record::has_withdrawn);
}

void Shares::choose_leader() {
  const auto best = std::ranges::min_element(records_, {}, &Record::left);
  if (tuning::kMarginToLead * best->left < records_[leader_].left) leader_ = best - records_.begin();
}

std::size_t Shares::busiest() const {
  const auto work_of = [](const Record& record) { return record.has_withdrawn ? -1 : record.work; };
  return std::ranges::max_element(records_, {}, work_of) - records_.begin();
}

std::optional<std::size_t> Shares::best_tree() const {
  // Another rule must beat the plain one, which comes first, by the margin.
  const auto work_of_tree = [&](const Record& record) {
    if (!record.is_tree || record.has_withdrawn) return HUGE_VAL;
    return record.whole * (&record == records_.data() ? 1 : tuning::kMarginToLead);
  };
  const auto best = std::ranges::min_element(records_, {}, work_of_tree);
  return std::isfinite(work_of_tree(*best)) ? std::optional<std::size_t>(best - records_.begin())
                                            : std::nullopt;
}

}  // namespace quadrille::cover
