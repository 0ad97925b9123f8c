// The innermost sum of the contraction, for one (a1, a2):
//
//     sum over a3, and over its partners (b3, c3), of A[a3] * B[b3] * C[c3]
//
// The same pairs (b3, c3) serve every partner of a2, so they are listed once. Grouping them by A[a3], which
// has few values, makes long runs that are nothing but a multiply and an add.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engines/bands/entries.hpp"
#include "engines/bands/orbits.hpp"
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
  void build(const ThirdStack& stack, std::span<const bands::Orbit> orbits, const Entry* a_row) {
    runs_.clear();
    length_ = 0;
    while (!orbits.empty()) {
      const auto larger = std::ranges::upper_bound(orbits, orbits.front().size, {}, &bands::Orbit::size);
      add_orbits_of_one_size(stack, {orbits.begin(), larger}, a_row);
      orbits = {larger, orbits.end()};
    }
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

  /// A counting sort by entry.
  void add_orbits_of_one_size(const ThirdStack& stack, std::span<const bands::Orbit> orbits,
                              const Entry* a_row) {
    std::size_t live = 0;
    for (const bands::Orbit orbit : orbits) {
      live_[live] = orbit.position;
      live += a_row[orbit.position] != 0 ? 1 : 0;
    }
    std::size_t distinct = 0;
    for (const std::uint16_t a3 : std::span(live_).first(live)) {
      entries_[distinct] = a_row[a3];
      distinct += cursors_[a_row[a3]] == 0 ? 1 : 0;
      cursors_[a_row[a3]] += stack.count_of(a3);
    }
    for (const Entry entry : std::span(entries_).first(distinct)) {
      const std::uint32_t length = std::exchange(cursors_[entry], length_);
      const std::uint32_t weight = std::uint32_t{entry} * orbits.front().size;
      for (std::uint32_t done = 0; done < length; done += kLongestRun) {
        runs_.push_back({length_ + done, std::min(length - done, kLongestRun), weight});
      }
      length_ += length + ThirdStack::kCopyStep;  // Room for the last copy to overshoot.
    }
    for (const std::uint16_t a3 : std::span(live_).first(live)) {
      const std::uint32_t count = stack.count_of(a3);
      Term* const to = &terms_[std::exchange(cursors_[a_row[a3]], cursors_[a_row[a3]] + count)];
      const Term* const from = stack.terms_of(a3);
      for (std::size_t i = 0; i < count; i += ThirdStack::kCopyStep) {
        std::memcpy(to + i, from + i, ThirdStack::kCopyStep * sizeof(Term));
      }
    }
    for (const Entry entry : std::span(entries_).first(distinct)) cursors_[entry] = 0;
  }

  std::vector<Run> runs_;
  std::vector<Term> terms_ =
      std::vector<Term>(bands::kPartitions * (bands::kPartners + ThirdStack::kCopyStep));
  std::uint32_t length_ = 0;
  std::array<std::uint16_t, bands::kPartitions + 1> live_{};
  std::array<Entry, bands::kPartitions + 1> entries_{};
  std::array<std::uint32_t, kLargestEntry + 1> cursors_{};  // By entry. All zero between calls.
};

QUADRILLE_KERNEL_END
