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

double size_of(const Domain& domain) { return static_cast<double>(domain.size()); }

/// What the choice of band A and of the first stack settles.
struct FirstStack {
  double passes = 0;       // One for each lane group of each a1.
  double pair_passes = 0;  // The same, each divided by what symmetry leaves of the pairs (a2, a3),
  double row_passes = 0;   // and of the a2 alone.
  std::array<double, 3> slices{};
};

FirstStack survey(const Layout& layout) {
  FirstStack first;
  const DigitClasses classes = one_class(layout.absent_digits());
  const Domain& domain = layout.columns(Layout::kA, 0);
  std::array<std::array<bool, kPartitions>, 3> needed{};
  for (const Orbit orbit : orbits_of(domain, classes, layout.stack(0).free_orders)) {
    const std::vector<Pair> partners = layout.partners(0, orbit.position);
    const double groups = std::ceil(static_cast<double>(partners.size()) / kLanes);
    const double symmetries = group_size(refine(classes, domain.members[orbit.position]));
    first.passes += groups;
    first.pair_passes += groups / symmetries;
    // An a2 keeps some symmetry of its own, so the saving is about the power 3/4.
    first.row_passes += groups / std::sqrt(symmetries * std::sqrt(symmetries));
    needed[Layout::kA][orbit.position] = true;
    for (const Pair pair : partners) needed[Layout::kB][pair.second] = needed[Layout::kC][pair.third] = true;
  }
  for (int band = 0; band < 3; ++band)
    first.slices[band] = static_cast<double>(std::ranges::count(needed[band], true));
  return first;
}

/// The share of A's table that is not zero, if the band's fillings fell on it at random.
double density_of_a(const Layout& layout) {
  double mean = layout.band(Layout::kA).triple_count;
  for (int s = 0; s < 3; ++s) {
    mean *= layout.fillings(Layout::kA, s) / size_of(layout.rows(Layout::kA, s)) /
            size_of(layout.columns(Layout::kA, s));
  }
  return 1 - (1 / (1 + mean + (mean * mean / 2)));  // Close to 1 - exp(-mean).
}

double slice_price(const Layout& layout, int band) {
  const double first_rows = layout.fillings(band, 0) / size_of(layout.columns(band, 0));
  const double row_triples = first_rows * layout.band(band).triple_count / size_of(layout.rows(band, 0));
  const double additions =
      (row_triples + layout.fillings(band, 1)) / static_cast<double>(layout.band(band).free_orders.size());
  const double vectors_a_row = (size_of(layout.columns(band, 2)) / kLanes) + 2;
  return (2 * kPartners * first_rows) +
         (vectors_a_row * (additions + (8 * size_of(layout.columns(band, 1)))));
}

double price(const Layout& layout, const FirstStack& first) {
  const auto size = [&](int band, int s) { return size_of(layout.columns(band, s)); };
  const auto orders = [&](int s) { return static_cast<double>(layout.stack(s).free_orders.size()); };
  const double row_pairs = layout.stack(1).triple_count / orders(1);
  const double terms = layout.stack(2).triple_count * density_of_a(layout) / orders(2);
  const double fetches = std::min(size(Layout::kB, 2) + size(Layout::kC, 2), 2 * terms);
  const double listing = size(Layout::kA, 1) * size(Layout::kA, 2) / orders(1) / orders(2);

  double total = first.pair_passes * ((row_pairs * terms * kTermPrice) + (listing * kListingPrice));
  total += first.row_passes * row_pairs * (kRowPairPrice + (fetches * kFetchPrice));
  for (const int band : {Layout::kB, Layout::kC}) {
    total += first.passes * size(band, 1) * (size(band, 2) + kLanes) * kInterleavePrice;
  }
  for (int band = 0; band < 3; ++band) total += first.slices[band] * slice_price(layout, band);
  return total;
}

}  // namespace

Layout cheapest_layout(const Boxes& boxes) {
  Layout best(boxes, 0, 0, kLineOrders[0]);
  double least = std::numeric_limits<double>::infinity();
  for (int band = 0; band < 6; ++band) {
    FirstStack first;
    for (std::size_t order = 0; order < kLineOrders.size(); ++order) {
      const Layout layout(boxes, band / 3, band % 3, kLineOrders[order]);
      if (order % 2 == 0) first = survey(layout);  // Each two orders share their first stack.
      if (const double cost = price(layout, first); cost < least) {
        least = cost;
        best = layout;
      }
    }
  }
  return best;
}

}  // namespace quadrille::bands
