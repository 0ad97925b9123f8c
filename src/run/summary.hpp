// Totals over the records of a run.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engines/verdict.hpp"
#include "support/meter.hpp"

namespace quadrille::run {

/// What became of a record. It begins with the Verdicts, in their order.
enum class Outcome : std::uint8_t {
  unique,
  multiple,
  none,
  solved,
  unknown,
  invalid,
  exact,
  at_least,
  estimate,
  done
};

inline constexpr std::array<std::string_view, 10> kOutcomeNames = {
    "unique", "multiple", "none", "solved", "unknown", "invalid", "exact", "at-least", "estimate", "done"};

using quadrille::name_of;
inline std::string_view name_of(Outcome outcome) { return kOutcomeNames[static_cast<std::size_t>(outcome)]; }

inline Outcome verdict_outcome(const Tally& tally) {
  return static_cast<Outcome>(engines::verdict_of(tally));
}
inline Outcome count_outcome(const Tally& tally) {
  return tally.ending == Ending::finished ? Outcome::exact : Outcome::at_least;
}

struct Summary {
  std::array<std::uint64_t, kOutcomeNames.size()> outcomes{};
  std::uint64_t records = 0;
  Tally costs{0, Ending::finished, 0, 0};
  bool out_of_budget = false;

  void add(Outcome outcome) {
    ++outcomes[static_cast<std::size_t>(outcome)];
    ++records;
  }

  void add(Outcome outcome, const Tally& tally) {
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
    add_costs(costs, other.costs);
    out_of_budget = out_of_budget || other.out_of_budget;
  }

  [[nodiscard]] bool any(Outcome outcome) const { return outcomes[static_cast<std::size_t>(outcome)] != 0; }
};

}  // namespace quadrille::run
