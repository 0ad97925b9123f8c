#include "engines/bands/partitions.hpp"

#include "support/bits.hpp"

namespace quadrille::bands {
namespace {

Triples completed(unsigned first, unsigned second) {
  return {static_cast<Digits>(first), static_cast<Digits>(second),
          static_cast<Digits>(kAllDigits ^ first ^ second)};
}

}  // namespace

const Partitions& Partitions::all() {
  static const Partitions partitions;
  return partitions;
}

Partitions::Partitions() {
  std::vector<Digits> all_triples;
  for (Digits digits = 0; digits <= kAllDigits; ++digits) {
    if (count_bits(digits) != 3) continue;
    rank_[digits] = all_triples.size();
    all_triples.push_back(digits);
  }
  for (const Digits first : all_triples) {
    for (const Digits second : all_triples) {
      if ((first & second) != 0) continue;
      index_[rank_[first]][rank_[second]] = triples_.size();
      triples_.push_back(completed(first, second));
    }
  }
  partners_.reserve(kPartitions);
  crossings_.reserve(kPartitions);
  for (const Triples& own : triples_) {
    partners_.push_back(list_partners(own, all_triples));
    crossings_.push_back(list_crossings(own));
  }
}

std::array<Pair, kPartners> Partitions::list_partners(const Triples& own,
                                                      const std::vector<Digits>& all) const {
  std::vector<Digits> second_lines;
  for (const Digits triple : all) {
    if ((triple & own[1]) == 0) second_lines.push_back(triple);
  }
  std::array<Pair, kPartners> partners{};
  std::size_t count = 0;
  for (const Digits first : all) {
    if ((first & own[0]) != 0) continue;
    for (const Digits second : second_lines) {
      if ((first & second) != 0 || (own[2] & ~(first | second)) != 0) continue;
      const Triples rest = completed(kAllDigits ^ own[0] ^ first, kAllDigits ^ own[1] ^ second);
      partners[count++] = {find(completed(first, second)), find(rest)};
    }
  }
  return partners;
}

std::array<Partition, kCrossings> Partitions::list_crossings(const Triples& own) const {
  std::array<std::array<unsigned, 3>, 3> digit{};
  for (int line = 0; line < 3; ++line) {
    int i = 0;
    for (const unsigned member : Bits(own[line])) digit[line][i++] = bit(member);
  }
  std::array<Partition, kCrossings> crossings{};
  std::size_t count = 0;
  for (const LineOrder& x : kLineOrders) {
    for (const LineOrder& y : kLineOrders) {
      for (const LineOrder& z : kLineOrders) {
        const auto across = [&](int i) { return digit[0][x[i]] | digit[1][y[i]] | digit[2][z[i]]; };
        crossings[count++] = find(completed(across(0), across(1)));
      }
    }
  }
  return crossings;
}

}  // namespace quadrille::bands
