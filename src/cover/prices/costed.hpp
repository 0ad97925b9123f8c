// A problem with costs, and the bounds that prices give for it.
#pragma once

#include "cover/prices/prices.hpp"
#include "cover/prices/relaxation.hpp"

namespace quadrille::cover::prices {

struct Costed {
  /// `costs` are by label, and must outlive it.
  Costed(Matrix whole, std::span<const Cost> costs, Prices base_prices = {});

  /// Floating point cannot tell small differences between large costs. If the hints show that the costs which
  /// matter are far smaller than the largest, this takes the hints as base prices, and returns true.
  bool refine(std::span<const double> hints);

  [[nodiscard]] Programme programme(bool is_for_prices) const;

  /// What a residue's solutions cost at least, and each option's net cost. Both are multiplied by `scale`.
  struct Proof {
    Wide bound;
    std::vector<Wide> nets;
  };
  [[nodiscard]] Proof prove(std::span<const double> hints, const PackedResidue& residue) const;

  Matrix matrix;
  Matrix linear;
  std::span<const Cost> costs_by_label;
  /// Only items with an exact number of uses have a *base price*, so every solution pays `offset` for them.
  Prices base;
  Wide offset = 0;
  std::vector<Cost> rests;  ///< For each option, its cost less the base prices of its items.
  Cost largest = 1;         ///< A relaxation sees no rest above this.
  double unit = 1;          ///< A relaxation sees each rest divided by this.
  Cost scale = 1;           ///< Prices are whole numbers of such parts of a unit of cost.

 private:
  void take_base_prices();
  void set_largest(Cost cost);
};

/// Hints at prices when there is no relaxation to ask.
std::vector<double> greedy_prices(const Costed& problem, const PackedResidue& residue);

}  // namespace quadrille::cover::prices
