#include "engines/bands/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/bands/orbits.hpp"

namespace quadrille::bands {
namespace {

// Rough cycles, for a processor with sixteen lanes.
constexpr double kLanes = 16;
constexpr double kTermPrice = 1.7;
constexpr double kRowPairPrice = 60;
constexpr double kFetchPrice = 1.5;  // Of one vector from beyond the first-level cache.
constexpr double kListingPrice = 6;  // Of one (a2, a3).
constexpr double kInterleavePrice = 14;
constexpr double kFoldPrice = 5;  // Of one entry of A.
/// A cheaper count would spend too much of its time on pricing folds.
constexpr double kLeastPriceToFold = 3e8;

double size_of(const Domain& domain) { return static_cast<double>(domain.size()); }

/// What the choice of band A and of the first stack settles.
struct FirstStack {
  double passes = 0;       // One for each lane group of each a1.
  double pair_passes = 0;  // The same, each divided by what symmetry leaves of the pairs (a2, a3),
  double row_passes = 0;   // and of the a2 alone.
  std::array<double, 3> slices{};
};

FirstStack survey(const Plan& plan) {
  FirstStack first;
  const DigitClasses classes = one_class(plan.absent_digits());
  const Domain& domain = plan.columns(Plan::kA, 0);
  std::array<std::array<bool, kPartitions>, 3> needed{};
  for (const Orbit orbit : orbits_of(domain, classes, plan.stack(0).free_orders)) {
    const std::vector<Pair> partners = plan.partners(0, orbit.position);
    const double groups = std::ceil(static_cast<double>(partners.size()) / kLanes);
    const double symmetries = group_size(refine(classes, domain.members[orbit.position]));
    first.passes += groups;
    first.pair_passes += groups / symmetries;
    // An a2 keeps some symmetry of its own, so the saving is about the power 3/4.
    first.row_passes += groups / std::sqrt(symmetries * std::sqrt(symmetries));
    needed[Plan::kA][orbit.position] = true;
    for (const Pair pair : partners) needed[Plan::kB][pair.second] = needed[Plan::kC][pair.third] = true;
  }
  for (int band = 0; band < 3; ++band)
    first.slices[band] = static_cast<double>(std::ranges::count(needed[band], true));
  return first;
}

/// The share of A's table that is not zero, if the band's fillings fell on it at random.
double density_of_a(const Plan& plan) {
  double mean = plan.band(Plan::kA).triple_count;
  for (int s = 0; s < 3; ++s) {
    mean *= plan.fillings(Plan::kA, s) / size_of(plan.rows(Plan::kA, s)) / size_of(plan.columns(Plan::kA, s));
  }
  return 1 - (1 / (1 + mean + (mean * mean / 2)));  // Close to 1 - exp(-mean).
}

double slice_price(const Plan& plan, int band) {
  const double first_rows = plan.fillings(band, 0) / size_of(plan.columns(band, 0));
  const double row_triples = first_rows * plan.band(band).triple_count / size_of(plan.rows(band, 0));
  const double additions =
      (row_triples + plan.fillings(band, 1)) / static_cast<double>(plan.band(band).free_orders.size());
  const double vectors_a_row = (size_of(plan.columns(band, 2)) / kLanes) + 2;
  return (2 * kPartners * first_rows) + (vectors_a_row * (additions + (8 * size_of(plan.columns(band, 1)))));
}

double price(const Plan& plan, const FirstStack& first) {
  const auto size = [&](int band, int s) { return size_of(plan.columns(band, s)); };
  const auto orders = [&](int s) { return static_cast<double>(plan.stack(s).free_orders.size()); };
  const double row_pairs = plan.stack(1).triple_count / orders(1);
  const double terms = plan.stack(2).triple_count * density_of_a(plan) / orders(2);
  const double fetches = std::min(size(Plan::kB, 2) + size(Plan::kC, 2), 2 * terms);
  const double listing = size(Plan::kA, 1) * size(Plan::kA, 2) / orders(1) / orders(2);

  double total = first.pair_passes * ((row_pairs * terms * kTermPrice) + (listing * kListingPrice));
  total += first.row_passes * row_pairs * (kRowPairPrice + (fetches * kFetchPrice));
  for (const int band : {Plan::kB, Plan::kC}) {
    total += first.passes * size(band, 1) * (size(band, 2) + kLanes) * kInterleavePrice;
  }
  for (int band = 0; band < 3; ++band) total += first.slices[band] * slice_price(plan, band);
  return total;
}

double fold_price(const Plan& own) {
  double entries = 1 / group_size(one_class(own.absent_digits()));
  for (int s = 0; s < 3; ++s)
    entries *= size_of(own.columns(Plan::kA, s)) / static_cast<double>(own.stack(s).free_orders.size());
  const std::vector<Orbit> slices =
      orbits_of(own.columns(Plan::kA, 0), one_class(own.absent_digits()), own.stack(0).free_orders);
  return (entries * kFoldPrice) + (static_cast<double>(slices.size()) * slice_price(own, Plan::kA));
}

std::unique_ptr<Boxes> without_band_a(std::span<const Value> givens, const Plan& plan) {
  std::array<Value, 81> rest{};
  for (int cell = 0; cell < 81; ++cell) rest[cell] = plan.in_band_a(cell) ? kBlank : givens[cell];
  std::optional<Boxes> boxes = list_boxes(rest);
  return boxes ? std::make_unique<Boxes>(std::move(*boxes)) : nullptr;
}

struct Priced {
  Plan plan;
  double price = std::numeric_limits<double>::infinity();
};

/// The best order of the stacks. `band` is A: 0 to 2, or 3 to 5 if the grid is transposed.
Priced cheapest_order(const Boxes& boxes, int band) {
  Priced best{{boxes, 0, 0, kLineOrders[0]}};
  FirstStack first;
  for (std::size_t order = 0; order < kLineOrders.size(); ++order) {
    const Plan plan(boxes, band / 3, band % 3, kLineOrders[order]);
    if (order % 2 == 0) first = survey(plan);  // Each two orders share their first stack.
    if (const double cost = price(plan, first); cost < best.price) best = {plan, cost};
  }
  return best;
}

}  // namespace

Plans cheapest_plans(std::span<const Value> givens, const Boxes& boxes, Shard shard) {
  Priced plain = cheapest_order(boxes, 0);
  for (int band = 1; band < 6; ++band) {
    if (const Priced other = cheapest_order(boxes, band); other.price < plain.price) plain = other;
  }
  Plans best{plain.plan, plain.plan, nullptr};
  double least = plain.price;
  // Shards are defined by the unfolded layout. Each would also fold onto nearly all that the whole does.
  if (shard.count > 1 || least < kLeastPriceToFold) return best;

  for (int band = 0; band < 6; ++band) {
    std::unique_ptr<Boxes> loosened = without_band_a(givens, Plan(boxes, band / 3, band % 3, kLineOrders[0]));
    if (!loosened) continue;
    const Priced outer = cheapest_order(*loosened, band);
    const Plan own = outer.plan.over(boxes);
    if (const double cost = outer.price + fold_price(own); cost < least) {
      least = cost;
      best = {own, outer.plan, std::move(loosened)};
    }
  }
  return best;
}

}  // namespace quadrille::bands
