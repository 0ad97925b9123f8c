#include "cover/prices/branch_and_bound.hpp"

#include <utility>

namespace quadrille::cover::prices {

BranchAndBound::BranchAndBound(Costed problem, Ranking& ranking, const RelaxationFactory& relax)
    : problem_(std::move(problem)), ranking_(ranking) {
  Residue root(columns_);
  if (!root.settle()) return;
  relaxation_ = relax(problem_.programme(/*is_for_prices=*/false));
  open_.emplace(-Wide{kDearest}, Node{root.packed(), {}});
}

double BranchAndBound::step(const Meter& meter, bool tries_branchings) {
  constexpr double kShareOfDives = 0.05;
  const auto work_of_relaxation = [&] { return relaxation_ ? relaxation_->work() : 0; };
  const double before = work_of_relaxation();
  const bool is_diving = dive_.has_value();
  if (is_diving) {
    dive_on();
  } else {
    open_next(meter, tries_branchings);
  }
  const double work =
      work_of_relaxation() - before + (30 * static_cast<double>(problem_.matrix.items.size() + 100));
  work_ += work;
  if (is_diving) diving_work_ += work;
  if (!dive_ && tries_branchings && !open_.empty() && diving_work_ < kShareOfDives * work_)
    dive_ = open_.begin()->second;
  return work;
}

void BranchAndBound::open_next(const Meter& meter, bool tries_branchings) {
  // When memory is short it takes the node of greatest bound, which is soonest done with.
  const std::uint64_t node_bytes =
      200 + (2 * (std::uint64_t{problem_.matrix.option_count()} + problem_.matrix.item_count));
  const bool is_short =
      open_.size() * node_bytes > std::min<std::uint64_t>(meter.remaining().memory() / 4, 1U << 29U);
  const auto next = is_short ? open_.lower_bound(open_.rbegin()->first) : open_.begin();
  const Wide known = next->first;
  if (known < ranking_.cost_to_beat() && !relax(next->second)) return;
  PackedResidue packed = std::move(open_.extract(next).mapped().residue);
  const std::optional<PricedNode> priced =
      known < ranking_.cost_to_beat() ? price(std::move(packed)) : std::nullopt;
  if (!priced) return;
  const Relaxation::Basis basis = relaxation_ ? relaxation_->basis() : Relaxation::Basis();
  // Branching is dear, so a node that is no longer the best waits, in case it need never branch.
  if (const Wide risen = divide_up(priced->proof.bound, problem_.scale);
      tries_branchings && !is_short && risen > std::max(known, bound())) {
    open_.emplace(risen, Node{priced->residue.packed(), basis});
    return;
  }
  const Fork fork{problem_, priced->residue, priced->proof, relaxation_.get()};
  const Wide own = std::max(known, divide_up(priced->proof.bound, problem_.scale));
  for (PackedResidue& branch : tries_branchings ? fork.branches_on_trial(cutoff(), meter) : fork.branches())
    open_.emplace_hint(open_.lower_bound(own), own, Node{std::move(branch), basis});
}

void BranchAndBound::dive_on() {
  if (!dive_ || !relax(*dive_)) return;
  const std::optional<PricedNode> priced = price(std::exchange(dive_, {}).value_or(Node{}).residue);
  if (!priced) return;
  if (auto deeper = Fork{problem_, priced->residue, priced->proof, relaxation_.get()}.likeliest_choice())
    dive_ = Node{std::move(*deeper), {}};
}

/// In the relaxation's terms.
double BranchAndBound::cutoff() const {
  return (static_cast<double>(ranking_.cost_to_beat() - problem_.offset) - 0.99) / problem_.unit;
}

/// False if it needs another step.
bool BranchAndBound::relax(Node& node) {
  if (!relaxation_) return true;
  relaxation_->restrict_to(node.residue);
  if (!node.basis.empty()) relaxation_->start_from(std::exchange(node.basis, {}));
  return relaxation_->solve(kWorkOfAStep, cutoff());
}

/// Offers the solution that the node suggests. Nothing if no other there can win a place.
std::optional<BranchAndBound::PricedNode> BranchAndBound::price(PackedResidue packed) {
  Costed::Proof proof = relaxation_ ? problem_.prove(relaxation_->prices(), packed)
                                    : problem_.prove(greedy_prices(problem_, packed), packed);
  Residue residue(columns_, std::move(packed));
  const auto is_too_dear = [&](Wide scaled) {
    return scaled > (Wide{ranking_.cost_to_beat()} - 1) * problem_.scale;
  };
  if (relaxation_ && !is_too_dear(proof.bound)) offer_if_solution(residue, relaxation_->shares());
  if (is_too_dear(proof.bound)) return std::nullopt;
  for (const OptionIndex option : problem_.linear.labels) {
    if (is_too_dear(proof.bound + proof.nets[option])) residue.ban(option);
  }
  if (!residue.settle()) return std::nullopt;
  if (residue.live_count() != 0) return PricedNode{std::move(residue), std::move(proof)};
  offer_if_solution(residue, {});
  return std::nullopt;
}

/// Rounds the shares.
void BranchAndBound::offer_if_solution(Residue residue, std::span<const double> shares) {
  for (OptionIndex option = 0; option < shares.size(); ++option) {
    if (shares[option] > 0.5) residue.choose(option);
  }
  for (Item item = 0; item < problem_.matrix.primary_count(); ++item) {
    if (residue.bounds_of(item).lower != 0) return;
  }
  std::vector<Label> solution;
  for (const OptionIndex option : residue.packed().chosen) solution.push_back(problem_.matrix.labels[option]);
  ranking_.offer(solution);
}

}  // namespace quadrille::cover::prices
