// Tries one method after another on the same job, each on a budget of its own, within the job's budget.
#pragma once

#include <algorithm>

#include "support/meter.hpp"

namespace quadrille {

class Attempts {
 public:
  explicit Attempts(const Job& job) : meter_(job), nodes_left_(job.budget.max_nodes) {}

  /// Calls `search` with the job cut down to `nodes`. Returns true if the job is over, answered or not.
  template <class Search>
  bool attempt(std::uint64_t nodes, const Search& search) {
    Job limited = meter_.remaining();
    const bool is_last = nodes >= nodes_left_;
    limited.budget.max_nodes = std::min(nodes, nodes_left_);
    Tally tally = search(limited);
    const std::uint64_t spent = tally.nodes.value_or(limited.budget.max_nodes);
    if (nodes_left_ != kUnlimited) nodes_left_ -= std::min(spent, nodes_left_);
    if (gave_up(tally.ending)) keep_larger_count(tally, total_);
    add_costs(tally, total_);
    total_ = tally;
    if (total_.ending != Ending::budget) return true;
    total_.ending = meter_.expired().value_or(Ending::budget);
    return meter_.expired() || (is_last && nodes_left_ == 0);
  }

  /// The last attempt's answer, with the costs of all.
  [[nodiscard]] const Tally& tally() const { return total_; }

 private:
  Meter meter_;
  std::uint64_t nodes_left_;
  Tally total_{0, Ending::finished, 0, 0};
};

}  // namespace quadrille
