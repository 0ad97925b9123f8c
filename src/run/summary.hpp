// Totals over the records of a run.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "quadrille/check.hpp"
#include "support/meter.hpp"

namespace quadrille::run {

// An *outcome* is the word for what became of a record: the name of a verdict of any kind, or one of these.
inline constexpr std::string_view kInvalid = "invalid";
inline constexpr std::string_view kExact = "exact";
inline constexpr std::string_view kAtLeast = "at-least";
inline constexpr std::string_view kEstimate = "estimate";
inline constexpr std::string_view kDone = "done";
inline constexpr std::string_view kMissing = "missing";
inline constexpr std::string_view kMatch = "match";
inline constexpr std::string_view kNew = "new";

/// In the order that --stats lists them.
inline constexpr std::array kOutcomes = {name_of(Verdict::unique),
                                         name_of(AnswerVerdict::right),
                                         name_of(AnswerVerdict::partial),
                                         name_of(AnswerVerdict::wrong),
                                         kMissing,
                                         name_of(ClueVerdict::minimal),
                                         name_of(ClueVerdict::reducible),
                                         kMatch,
                                         kNew,
                                         name_of(Verdict::multiple),
                                         name_of(Verdict::none),
                                         name_of(Verdict::solved),
                                         name_of(Verdict::unknown),
                                         kInvalid,
                                         kExact,
                                         kAtLeast,
                                         kEstimate,
                                         kDone};

inline std::string_view kind_of_count(const Tally& tally) {
  return tally.ending == Ending::finished ? kExact : kAtLeast;
}

/// For a search that showed every solution that it found.
inline Verdict verdict_of_listing(const Tally& tally) {
  if (gave_up(tally.ending)) return Verdict::unknown;
  return tally.solutions == 0 ? Verdict::none : Verdict::solved;
}

struct Summary {
  std::array<std::uint64_t, kOutcomes.size()> outcomes{};
  std::uint64_t records = 0;
  Tally costs{0, Ending::finished, 0, 0};
  bool out_of_budget = false;
  std::uint64_t empty_cells = 0;  ///< Of the puzzles whose answers were checked,
  std::uint64_t right_cells = 0;  ///< and how many of them the answers got right.

  void add(std::string_view outcome) {
    ++outcomes.at(place_of(outcome));
    ++records;
  }

  void add(std::string_view outcome, const Tally& tally) {
    add(outcome);
    add_search(tally);
  }

  void add_search(const Tally& tally) {
    add_costs(costs, tally);
    out_of_budget = out_of_budget || tally.ending == Ending::budget;
  }

  void add(const Summary& other) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) outcomes[i] += other.outcomes[i];
    records += other.records;
    empty_cells += other.empty_cells;
    right_cells += other.right_cells;
    add_costs(costs, other.costs);
    out_of_budget = out_of_budget || other.out_of_budget;
  }

  [[nodiscard]] std::uint64_t count(std::string_view outcome) const { return outcomes.at(place_of(outcome)); }

 private:
  static std::size_t place_of(std::string_view outcome) {
    return std::ranges::find(kOutcomes, outcome) - kOutcomes.begin();
  }
};

}  // namespace quadrille::run
