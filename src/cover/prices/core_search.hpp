// Only options of small net cost can be in a cheap solution. So this prices the whole problem once, searches
// a *core* of such options, and doubles the core until nothing outside it could win a place.
#pragma once

#include "cover/contender.hpp"
#include "cover/prices/branch_and_bound.hpp"

namespace quadrille::cover::prices {

/// It offers its solutions to the ranking, and finishes when no other can win a place there.
class CoreSearch final : public Contender {
 public:
  /// The ranking and the factory must outlive it.
  CoreSearch(Costed problem, Ranking& ranking, const RelaxationFactory& relax);

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override;
  [[nodiscard]] std::string strategy() const override { return "prices"; }

  /// No solution that it has yet to offer costs less.
  [[nodiscard]] Wide bound() const;

 private:
  [[nodiscard]] bool is_finished() const { return proved_ >= ranking_.cost_to_beat(); }
  double step(const Meter& meter);
  void take_prices(std::span<const double> hints);
  BranchAndBound& open_core();

  Costed problem_;
  Ranking& ranking_;
  const RelaxationFactory& relax_;
  std::unique_ptr<Relaxation> relaxation_;  // Of the whole, until it has given its prices.
  Costed::Proof proof_;
  std::size_t core_size_;
  bool has_tried_without_penalties_ = false;
  std::optional<BranchAndBound> core_;
  Wide outside_ = 0;               // A solution with an option outside the core costs at least this.
  Wide proved_ = -Wide{kDearest};  // The bound before this core.
  std::uint64_t nodes_ = 0;
};

}  // namespace quadrille::cover::prices
