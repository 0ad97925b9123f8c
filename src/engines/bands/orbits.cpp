#include "engines/bands/orbits.hpp"

#include <algorithm>
#include <functional>

namespace quadrille::bands {
namespace {

/// The same for all partitions that the classes can turn into each other: it deals each class's digits out
/// again in ascending order, giving every triple as many as it had.
Triples sorted_within_classes(Triples triples, const DigitClasses& classes) {
  for (const Digits members : classes) {
    if (members == 0) break;
    unsigned undealt = members;
    for (Digits& triple : triples) {
      const unsigned before = undealt;
      for (unsigned held = triple & members; held != 0; held &= held - 1) undealt &= undealt - 1;
      triple = (triple & ~members) | (before ^ undealt);
    }
  }
  return triples;
}

struct Reordered {
  Partition least = kPartitions;
  Triples moved{};
};

/// The order of lines that sorts to the least partition.
Reordered best_order(const Triples& own, const DigitClasses& classes, const std::vector<LineOrder>& orders) {
  Reordered best;
  for (const LineOrder& order : orders) {
    const Triples moved = {own[order[0]], own[order[1]], own[order[2]]};
    const Partition sorted = Partitions::all().find(sorted_within_classes(moved, classes));
    if (sorted < best.least) best = {sorted, moved};
  }
  return best;
}

}  // namespace

Relabelling compose(const Relabelling& first, const Relabelling& second) {
  Relabelling both{};
  for (std::size_t digit = 0; digit < both.size(); ++digit)
    both[digit] = second[std::countr_zero(first[digit])];
  return both;
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): each set is written once, below.
DigitMap::DigitMap(const Relabelling& relabelling) {
  sets_[0] = 0;
#pragma GCC unroll 9
  for (std::size_t digit = 0; digit < 9; ++digit) {
    const Digits image = relabelling[digit];
    for (std::size_t lower = 0; lower < bit(digit); ++lower) sets_[bit(digit) + lower] = sets_[lower] | image;
  }
}

Image least_image(const Triples& own, const DigitClasses& classes, const std::vector<LineOrder>& orders) {
  const Reordered best = best_order(own, classes, orders);
  Image image{best.least, kIdentity};
  for (const Digits members : classes) {
    Bits<unsigned> undealt(members);
    for (const Digits triple : best.moved) {
      for (const unsigned digit : Bits<unsigned>(triple & members)) {
        image.relabelling[digit] = bit(*undealt);
        ++undealt;
      }
    }
  }
  return image;
}

DigitClasses one_class(Digits digits) {
  return count_bits(digits) > 1 ? DigitClasses{digits} : DigitClasses{};
}

DigitClasses refine(const DigitClasses& classes, Partition fixed) {
  DigitClasses finer{};
  std::size_t count = 0;
  for (const Digits members : classes) {
    for (const Digits triple : Partitions::all().triples(fixed)) {
      const unsigned shared = members & triple;
      if ((shared & (shared - 1)) != 0) finer[count++] = shared;
    }
  }
  std::ranges::sort(finer, std::greater());
  return finer;
}

double group_size(const DigitClasses& classes) {
  double size = 1;
  for (const Digits members : classes) {
    for (int factor = count_bits(members); factor > 1; --factor) size *= factor;
  }
  return size;
}

std::vector<Orbit> orbits_of(const Domain& domain, const DigitClasses& classes,
                             const std::vector<LineOrder>& orders) {
  const Partitions& partitions = Partitions::all();
  std::vector<Orbit> orbits;
  std::array<std::uint16_t, kPartitions> orbit_number{};  // From 1, by the orbit's least partition.
  for (std::size_t position = 0; position < domain.size(); ++position) {
    const Partition least = best_order(partitions.triples(domain.members[position]), classes, orders).least;
    if (orbit_number[least] == 0) {
      orbits.push_back({static_cast<std::uint16_t>(position), 0});
      orbit_number[least] = orbits.size();
    }
    ++orbits[orbit_number[least] - 1].size;
  }
  std::ranges::sort(orbits, {}, [](Orbit orbit) { return std::pair(orbit.size, orbit.position); });
  return orbits;
}

}  // namespace quadrille::bands
