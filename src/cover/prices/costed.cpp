#include "cover/prices/costed.hpp"

namespace quadrille::cover::prices {

namespace {

/// Clp's tolerances suit costs up to about this.
constexpr Cost kLargestForClp = 1'000'000;
constexpr Cost kLargestRest = Cost{1} << 62U;

}  // namespace

Costed::Costed(Matrix whole, std::span<const Cost> costs, Prices base_prices)
    : matrix(std::move(whole)),
      linear(linear_form(matrix)),
      costs_by_label(costs),
      base(std::move(base_prices)) {
  base.resize(matrix.item_count);
  take_base_prices();
}

/// A rest that is too large is lowered, which leaves every bound true. One that is too small cannot be
/// raised, so then the base prices are dropped.
void Costed::take_base_prices() {
  offset = least_worth(linear, base);
  rests.clear();
  Cost most = 1;
  for (const OptionIndex option : linear.labels) {
    const Wide rest = costs_by_label[matrix.labels[option]] - worth_of(linear.option(option), base);
    if (rest < -kLargestRest || offset < -kLargestRest || offset > kLargestRest) {
      std::ranges::fill(base, 0);
      take_base_prices();
      return;
    }
    rests.push_back(static_cast<Cost>(std::min<Wide>(rest, kLargestRest)));
    most = std::max(most, std::abs(rests.back()));
  }
  set_largest(most);
}

/// Prices get about as many bits as a double has, or fewer where no sum may overflow.
void Costed::set_largest(Cost cost) {
  largest = cost;
  unit = std::max(1.0, static_cast<double>(largest) / kLargestForClp);
  scale = std::clamp<Cost>((Cost{1} << 44U) / largest, 1, Cost{1} << 36U);
}

bool Costed::refine(std::span<const double> hints) {
  constexpr Cost kHeadroom = 1000;  // Above the costs that matter.
  if (largest <= kLargestForClp) return false;
  Prices prices = rounded(hints, unit);
  for (Item item = 0; item < matrix.item_count; ++item) {
    if (!matrix.is_exact(item)) prices[item] = 0;
  }
  // The options that matter are the few for each item whose net costs are least.
  std::vector<Wide> nets;
  for (const OptionIndex option : linear.labels)
    nets.push_back(rests[option] - worth_of(linear.option(option), prices));
  const auto edge =
      nets.begin() + std::min<std::ptrdiff_t>(std::ssize(nets) / 2, 3 * Cost{matrix.item_count});
  std::ranges::nth_element(nets, edge);
  const Wide enough = kHeadroom * std::max<Wide>({1, *edge, -*std::ranges::min_element(nets)});
  if (enough > largest / 2) return false;
  for (Item item = 0; item < matrix.item_count; ++item)
    base[item] =
        static_cast<Cost>(std::clamp<Wide>(Wide{base[item]} + prices[item], -kLargestRest, kLargestRest));
  take_base_prices();
  set_largest(std::min(largest, static_cast<Cost>(enough)));
  return true;
}

Programme Costed::programme(bool is_for_prices) const {
  constexpr double kPenalty = 50;  // Times the dearest option.
  std::vector<double> costs;
  for (const Cost rest : rests) costs.push_back(static_cast<double>(std::min(rest, largest)) / unit);
  return {linear, std::move(costs), kPenalty * static_cast<double>(largest) / unit, is_for_prices,
          /*may_repeat=*/false};
}

Costed::Proof Costed::prove(std::span<const double> hints, const PackedResidue& residue) const {
  const Prices prices = rounded(hints, unit * static_cast<double>(scale));
  const auto net_cost_of = [&](OptionIndex option) {
    return (Wide{rests[option]} * scale) - worth_of(linear.option(option), prices);
  };
  Proof proof{(offset * scale) + least_worth(linear, prices), std::vector<Wide>(linear.option_count())};
  for (const OptionIndex option : residue.chosen) proof.bound += net_cost_of(option);
  for (const OptionIndex option : linear.labels) {
    if (!residue.live[option]) continue;
    proof.nets[option] = net_cost_of(option);
    proof.bound += std::min<Wide>(proof.nets[option], 0);
  }
  return proof;
}

// In a few passes, each item that is still needed takes its share of the least net cost among its options.
// The last pass takes all that is left, as the taxes of Knuth's DLX5 do.
std::vector<double> greedy_prices(const Costed& problem, const PackedResidue& residue) {
  const Matrix& linear = problem.linear;
  std::vector<std::vector<OptionIndex>> options_of(linear.item_count);
  std::vector<double> nets(linear.option_count());
  std::vector<std::uint32_t> uses(linear.item_count);
  for (const OptionIndex option : residue.chosen) {
    for (const Item item : linear.option(option)) ++uses[item];
  }
  for (const OptionIndex option : linear.labels) {
    if (!residue.live[option]) continue;
    nets[option] = static_cast<double>(problem.rests[option]) / problem.unit;
    for (const Item item : linear.option(option)) options_of[item].push_back(option);
  }
  std::vector<double> prices(linear.item_count);
  for (const bool is_last : {false, false, true}) {
    for (Item item = 0; item < linear.item_count; ++item) {
      if (uses[item] >= linear.bounds[item].lower || options_of[item].empty()) continue;
      double rise = HUGE_VAL;
      for (const OptionIndex option : options_of[item])
        rise =
            std::min(rise, nets[option] / (is_last ? 1 : static_cast<double>(linear.option(option).size())));
      prices[item] += rise;
      for (const OptionIndex option : options_of[item]) nets[option] -= rise;
    }
  }
  return prices;
}

}  // namespace quadrille::cover::prices
