// The innermost sum of the contraction, for one (a1, a2):
//
//     sum over a3, and over its partners (b3, c3), of W[a3] * B[b3] * C[c3]
//
// W is a row of A's folded table. The same pairs (b3, c3) serve every partner of a2, so they are listed once.
// Grouping them by W[a3], which has few values, makes long runs that are nothing but a multiply and an add.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engines/bands/entries.hpp"
#include "engines/bands/plan.hpp"

QUADRILLE_KERNEL_BEGIN

/// Byte offsets into a row of interleaved B and one of C.
struct Term {
  std::uint16_t b;
  std::uint16_t c;
};

/// The partners of every a3, as Terms.
class ThirdStack {
 public:
  /// A list may be read up to the next multiple of this.
  static constexpr std::size_t kCopyStep = 8;

  explicit ThirdStack(const bands::Plan& plan) {
    for (std::size_t a3 = 0; a3 < plan.columns(bands::Plan::kA, 2).size(); ++a3) {
      for (const bands::Pair pair : plan.partners(2, a3)) {
        terms_.push_back({static_cast<std::uint16_t>(pair.second * sizeof(Entries)),
                          static_cast<std::uint16_t>(pair.third * sizeof(Entries))});
      }
      starts_.push_back(terms_.size());
    }
    terms_.resize(terms_.size() + kCopyStep);
  }

  [[nodiscard]] const Term* terms_of(std::size_t a3) const { return &terms_[starts_[a3]]; }
  [[nodiscard]] std::uint32_t count_of(std::size_t a3) const { return starts_[a3 + 1] - starts_[a3]; }

 private:
  std::vector<Term> terms_;
  std::vector<std::uint32_t> starts_ = {0};
};

/// A row of interleaved B and one of C.
struct RowPair {
  const char* b;
  const char* c;
};

class TermList {
 public:
  /// Weights are taken so many bits at a time. Few have more.
  static constexpr unsigned kWeightBits = 14;

  /// A counting sort by the bits of each weight from `shift` up. Returns whether any weight has higher ones.
  bool build(const ThirdStack& stack, std::span<const std::uint64_t> row, unsigned shift) {
    const auto weight_of = [&](std::size_t a3) { return (row[a3] >> shift) & low_bits(kWeightBits); };
    std::size_t live = 0;
    std::uint64_t all_bits = 0;
    for (std::size_t a3 = 0; a3 < row.size(); ++a3) {
      live_[live] = a3;
      live += weight_of(a3) != 0 ? 1 : 0;
      all_bits |= row[a3];
    }
    std::size_t distinct = 0;
    for (const std::uint16_t a3 : std::span(live_).first(live)) {
      weights_[distinct] = weight_of(a3);
      distinct += cursors_[weight_of(a3)] == 0 ? 1 : 0;
      cursors_[weight_of(a3)] += stack.count_of(a3);
    }
    runs_.clear();
    std::uint32_t start = 0;
    for (const std::uint16_t weight : std::span(weights_).first(distinct)) {
      const std::uint32_t length = std::exchange(cursors_[weight], start);
      for (std::uint32_t done = 0; done < length; done += kLongestRun) {
        runs_.push_back({start + done, std::min(length - done, kLongestRun), weight});
      }
      start += length + ThirdStack::kCopyStep;  // Room for the last copy to overshoot.
    }
    if (terms_.size() < start) terms_.resize(start);
    for (const std::uint16_t a3 : std::span(live_).first(live)) {
      const std::uint32_t count = stack.count_of(a3);
      std::uint32_t& cursor = cursors_[weight_of(a3)];
      Term* const to = &terms_[std::exchange(cursor, cursor + count)];
      const Term* const from = stack.terms_of(a3);
      for (std::size_t i = 0; i < count; i += ThirdStack::kCopyStep) {
        std::memcpy(to + i, from + i, ThirdStack::kCopyStep * sizeof(Term));
      }
    }
    for (const std::uint16_t weight : std::span(weights_).first(distinct)) cursors_[weight] = 0;
    return all_bits >> (shift + kWeightBits) != 0;
  }

  [[nodiscard]] bool empty() const { return runs_.empty(); }

  /// Meanwhile it starts to fetch `next`, whose entries would otherwise arrive one miss at a time.
  [[nodiscard]] QUADRILLE_INLINE WideSums sum(RowPair rows, RowPair next, std::size_t row_bytes) const {
    const auto product = [rows](Term term) {
      return multiply_pairs(*reinterpret_cast<const Entries*>(rows.b + term.b),
                            *reinterpret_cast<const Entries*>(rows.c + term.c));
    };
    WideSums total{};
    std::size_t fetched = 0;
    for (const Run& run : runs_) {
      Sums sums{};
      const Term* term = &terms_[run.start];
      const Term* const end = term + run.length;
      for (; term + 4 <= end; term += 4) {
        sums += (product(term[0]) + product(term[1])) + (product(term[2]) + product(term[3]));
        __builtin_prefetch(next.b + fetched, 0, 2);
        __builtin_prefetch(next.c + fetched, 0, 2);
        fetched = std::min(fetched + 64, row_bytes);
      }
      for (; term != end; ++term) sums += product(*term);
      total += widen_and_weigh(sums, run.weight);
    }
    return total;
  }

 private:
  /// So many products fit a 32-bit sum.
  static constexpr std::uint32_t kLongestRun = 0xFFFFFFFFU / (2 * kLargestEntry * kLargestEntry) / 4 * 4;

  struct Run {
    std::uint32_t start;
    std::uint32_t length;
    std::uint32_t weight;
  };

  std::vector<Run> runs_;
  std::vector<Term> terms_;
  std::array<std::uint16_t, bands::kPartitions + 1> live_{};
  std::array<std::uint16_t, bands::kPartitions + 1> weights_{};
  std::vector<std::uint32_t> cursors_ =
      std::vector<std::uint32_t>(bit(kWeightBits));  // By weight. All zero between calls.
};

QUADRILLE_KERNEL_END
