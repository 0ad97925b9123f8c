// Branching without leaving sliced form: a stuck lane keeps one branch, and hands the other to a dead lane.
//
// In a hard search about as many lanes die in a round as get stuck, so most can be paired. One shift of every
// vector moves a node between all the pairs that lie the same distance apart. A few such *hops* cost far less
// than taking the lanes apart.
#pragma once

#include <algorithm>
#include <array>

#include "engines/slice/inference.hpp"

QUADRILLE_KERNEL_BEGIN

/// Narrower vectors cannot shift each word by a distance of its own, or pair too few lanes.
inline constexpr bool kHandoverPays = kVectorBytes >= 32;

class Handover {
 public:
  /// Pairs lanes greedily: in each hop, each word takes the distance that serves the most.
  [[gnu::noinline]] Handover(Words givers, Words takers) {
    QUADRILLE_UNROLL
    for (unsigned hop = 0; hop < kHops; ++hop) {
      for (unsigned word = 0; word < kWords; ++word) {
        const unsigned source = source_of(word, hop);
        unsigned best = 0;
        QUADRILLE_UNROLL
        for (unsigned distance = 0; distance < kDistances; ++distance) {
          const unsigned served = std::popcount(shift(givers[source], distance, goes_up(hop)) & takers[word]);
          best = std::max(best, (served * kDistances) + distance);
        }
        const unsigned distance = best % kDistances;
        const std::uint64_t taking = shift(givers[source], distance, goes_up(hop)) & takers[word];
        const std::uint64_t giving = shift(taking, distance, !goes_up(hop));
        distances_[hop][word] = distance;
        takers_[hop][word] = taking;
        givers_[source] |= giving;
        takers[word] ^= taking;
        givers[source] ^= giving;
      }
    }
  }

  [[nodiscard]] QUADRILLE_INLINE Vector takers() const {
    Vector all{};
    QUADRILLE_UNROLL
    for (const Words& some : takers_) all |= from_words(some);
    return all;
  }

  /// Calls visit(giver, taker) with the numbers of each pair of lanes.
  QUADRILLE_INLINE void for_each(const auto& visit) const {
    QUADRILLE_UNROLL
    for (unsigned hop = 0; hop < kHops; ++hop) {
      for (unsigned word = 0; word < kWords; ++word) {
        const unsigned distance = distances_[hop][word];
        const unsigned first = (source_of(word, hop) * 64) + (goes_up(hop) ? -distance : distance);
        for (const unsigned i : Bits(takers_[hop][word])) visit(lane_at(first + i), lane_at((word * 64) + i));
      }
    }
  }

  /// In its branch cell, each giver keeps the lower digit and its taker gets the higher.
  [[gnu::noinline]] void apply(const CellVectors& branch_cells, Lanes& lanes, CellVectors& singles) const {
    const Handover plan = *this;  // Stores to the lanes cannot change a copy, so it stays in registers.
    for (unsigned cell = 0; cell < kCells; ++cell) {
      const Vector branching = branch_cells[cell] & from_words(plan.givers_);
      Vector past_lower{};
      QUADRILLE_UNROLL
      for (unsigned digit = 0; digit < 9; ++digit) {
        const Vector alive = lanes.digit(digit)[cell];
        const Vector kept = alive & ~past_lower;
        const Vector lower = kept & branching;
        past_lower |= lower;
        lanes.digit(digit)[cell] = plan.merge(kept, alive ^ lower);
      }
      singles[cell] = plan.merge(singles[cell] | branching, singles[cell] | branching);
    }
  }

 private:
  static constexpr unsigned kHops = 4;
  static constexpr unsigned kDistances = 16;

  // Two hops stay within a word. Two more take from the next word, so that none keeps a surplus.
  static constexpr unsigned source_of(unsigned word, unsigned hop) { return (word + (hop / 2)) % kWords; }
  static constexpr bool goes_up(unsigned hop) { return hop % 2 == 0; }

  template <class Set, class Distance>
  QUADRILLE_INLINE static Set shift(Set lanes, Distance distance, bool up) {
    return up ? lanes << distance : lanes >> distance;
  }

  /// Each taker gets its giver's bit of `given`, and the other lanes their own of `kept`.
  [[nodiscard]] QUADRILLE_INLINE Vector merge(Vector kept, Vector given) const {
    kept &= ~takers();
    QUADRILLE_UNROLL
    for (unsigned hop = 0; hop < kHops; ++hop) {
      kept |= shift(given, from_words(distances_[hop]), goes_up(hop)) & from_words(takers_[hop]);
      if (!goes_up(hop)) given = rotate_words(given);
    }
    return kept;
  }

  std::array<Words, kHops> distances_;
  std::array<Words, kHops> takers_;
  Words givers_{};
};

QUADRILLE_KERNEL_END
