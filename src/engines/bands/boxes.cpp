#include "engines/bands/boxes.hpp"

#include <algorithm>
#include <numeric>

#include "support/bits.hpp"

namespace quadrille::bands {
namespace {

template <class Predicate>
bool keep_if(Domain& domain, const Predicate& wanted) {
  const std::size_t dropped = std::erase_if(domain.members, [&](Partition p) { return !wanted(p); });
  domain.position.fill(Domain::kAbsent);
  for (std::size_t i = 0; i < domain.size(); ++i)
    domain.position[domain.members[i]] = static_cast<std::int16_t>(i);
  return dropped != 0;
}

/// `clues` has the digits that each line of each box must hold.
Chute chute_that_fits(const std::array<Triples, 3>& clues) {
  Chute chute;
  for (int box = 0; box < 3; ++box) {
    Domain& domain = chute.boxes[box];
    domain.members.resize(kPartitions);
    std::iota(domain.members.begin(), domain.members.end(), 0);
    keep_if(domain, [&needed = clues[box], &partitions = Partitions::all()](Partition p) {
      const Triples& held = partitions.triples(p);
      return ((needed[0] & ~held[0]) | (needed[1] & ~held[1]) | (needed[2] & ~held[2])) == 0;
    });
  }
  for (const LineOrder& order : kLineOrders) {
    const auto stays_or_is_empty = [&](int line) {
      return order[line] == line || (clues[0][line] | clues[1][line] | clues[2][line]) == 0;
    };
    if (stays_or_is_empty(0) && stays_or_is_empty(1) && stays_or_is_empty(2))
      chute.free_orders.push_back(order);
  }
  return chute;
}

/// Returns whether anything was dropped.
bool prune(Boxes& boxes, int direction, int index) {
  const Partitions& partitions = Partitions::all();
  Chute& chute = boxes.chutes[direction][index];
  std::array<std::array<bool, kPartitions>, 3> partnered{};
  std::size_t triples = 0;
  for (const Partition p : chute.boxes[0].members) {
    for (const Pair pair : partitions.partners(p)) {
      if (!chute.boxes[1].has(pair.second) || !chute.boxes[2].has(pair.third)) continue;
      partnered[0][p] = partnered[1][pair.second] = partnered[2][pair.third] = true;
      ++triples;
    }
  }
  chute.triple_count = static_cast<double>(triples);

  bool dropped = false;
  for (int box = 0; box < 3; ++box) {
    const Domain& across = boxes.chutes[1 - direction][box].boxes[index];
    dropped |= keep_if(chute.boxes[box], [&](Partition p) {
      return partnered[box][p] &&
             std::ranges::any_of(partitions.crossings(p), [&](Partition q) { return across.has(q); });
    });
  }
  return dropped;
}

double count_fillings(const Domain& columns, const Domain& rows) {
  std::size_t fillings = 0;
  for (const Partition p : columns.members) {
    for (const Partition q : Partitions::all().crossings(p)) fillings += rows.has(q) ? 1 : 0;
  }
  return static_cast<double>(fillings);
}

}  // namespace

std::optional<Boxes> list_boxes(std::span<const Value> givens) {
  Boxes boxes;
  boxes.absent_digits = kAllDigits;
  std::array<std::array<std::array<Triples, 3>, 3>, 2> clues{};
  for (int cell = 0; cell < 81; ++cell) {
    if (givens[cell] == kBlank) continue;
    const auto digit = static_cast<Digits>(bit(givens[cell] - 1));
    const int row = cell / 9;
    const int column = cell % 9;
    clues[0][column / 3][row / 3][column % 3] |= digit;
    clues[1][row / 3][column / 3][row % 3] |= digit;
    boxes.absent_digits &= ~digit;
  }
  // Clues that clash need no test of their own: they ask for one digit in two triples of a box, or in one
  // line of two boxes, and nothing fits that.
  for (int i = 0; i < 6; ++i) boxes.chutes[i / 3][i % 3] = chute_that_fits(clues[i / 3][i % 3]);

  for (bool dropped = true; dropped;) {
    dropped = false;
    for (int i = 0; i < 6; ++i) {
      dropped |= prune(boxes, i / 3, i % 3);
      if (boxes.chutes[i / 3][i % 3].triple_count == 0) return std::nullopt;
    }
  }
  for (int box = 0; box < 9; ++box) {
    const int band = box / 3;
    const int stack = box % 3;
    boxes.fillings[band][stack] =
        count_fillings(boxes.chutes[0][stack].boxes[band], boxes.chutes[1][band].boxes[stack]);
  }
  return boxes;
}

std::vector<Pair> live_partners(Partition p, const Domain& second, const Domain& third) {
  std::array<Pair, kPartners + 1> live{};
  std::size_t count = 0;
  for (const Pair pair : Partitions::all().partners(p)) {
    const int in_second = second.position[pair.second];
    const int in_third = third.position[pair.third];
    live[count] = {static_cast<std::uint16_t>(in_second), static_cast<std::uint16_t>(in_third)};
    count += (in_second | in_third) >= 0 ? 1 : 0;
  }
  return {live.begin(), live.begin() + count};
}

}  // namespace quadrille::bands
