// Judges added solvers. A solution is checked against the rules; that there is none, or no other, takes a
// search, and that search has a budget.
#pragma once

#include <map>
#include <memory>

#include "engines/engine.hpp"
#include "run/compare/sample.hpp"

namespace quadrille::run {

/// How many solutions each contestant looks for, and within what.
std::uint64_t limit_for(const Sample& sample, const CompareOptions& options);
Budget budget_for(const Sample& sample, const CompareOptions& options);

class Referee {
 public:
  Referee(const Sample& judged, const CompareOptions& rules);

  /// The solutions of a puzzle, up to `limit`. Nothing if the puzzle's budget runs out, or once the sample
  /// has had CompareOptions::external_seconds.
  std::optional<Count> solutions(std::size_t puzzle, std::uint64_t limit);

  const Sample& sample;
  const CompareOptions& options;

 private:
  Tally search(std::size_t puzzle, std::uint64_t limit, const Budget& budget);

  std::unique_ptr<engines::Engine> engine_;
  double seconds_left_;
  std::map<std::pair<std::size_t, std::uint64_t>, std::optional<Count>> known_;
};

/// The marks of one run.
struct Scorecard {
  /// Only the first fault is kept, as in "wrong solution" "for line 7".
  void mark_wrong(const Sample& sample, std::size_t puzzle, std::string_view fault);
  /// A failed solver has no time.
  void enter_in(Measurement& measurement) const;

  Score score;
  std::string failure;
};

}  // namespace quadrille::run
