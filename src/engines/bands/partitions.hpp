// Partitions of the nine digits into three ordered triples, and the two relations between them.
//
// A filled box has two partitions: the digits of its three columns, and those of its three rows. Given both,
// every cell is known, since it holds the one digit that its row and its column share.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace quadrille::bands {

using Digits = std::uint16_t;  ///< Bit d for digit d.
using Triples = std::array<Digits, 3>;
using Partition = std::uint16_t;  ///< An index, below kPartitions.
/// A rearrangement of three lines.
using LineOrder = std::array<std::uint8_t, 3>;

inline constexpr Digits kAllDigits = 0x1FF;
inline constexpr int kPartitions = 1680;  // 9! / (3! 3! 3!)
inline constexpr int kPartners = 56;
inline constexpr int kCrossings = 216;  // 3! 3! 3!
inline constexpr std::array<LineOrder, 6> kLineOrders = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

struct Pair {
  std::uint16_t second;
  std::uint16_t third;
};

class Partitions {
 public:
  /// Built on first use, and constant from then on.
  static const Partitions& all();

  [[nodiscard]] const Triples& triples(Partition p) const { return triples_[p]; }
  [[nodiscard]] Partition find(const Triples& t) const { return index_[rank_[t[0]]][rank_[t[1]]]; }

  /// The partitions of two more boxes that complete each of this one's lines to all nine digits.
  [[nodiscard]] const std::array<Pair, kPartners>& partners(Partition p) const { return partners_[p]; }

  /// The partitions that a box with this one can have in the other direction: each of their triples takes
  /// one digit from each of this one's.
  [[nodiscard]] const std::array<Partition, kCrossings>& crossings(Partition p) const {
    return crossings_[p];
  }

 private:
  static constexpr int kTriples = 84;

  Partitions();
  [[nodiscard]] std::array<Pair, kPartners> list_partners(const Triples& own,
                                                          const std::vector<Digits>& all) const;
  [[nodiscard]] std::array<Partition, kCrossings> list_crossings(const Triples& own) const;

  std::vector<Triples> triples_;
  std::array<std::uint8_t, kAllDigits + 1> rank_{};  // Of a triple, among all triples.
  std::array<std::array<Partition, kTriples>, kTriples> index_{};
  std::vector<std::array<Pair, kPartners>> partners_;
  std::vector<std::array<Partition, kCrossings>> crossings_;
};

}  // namespace quadrille::bands
