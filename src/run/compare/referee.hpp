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

/// The marks of one run.
struct Scorecard {
  /// Only the first fault is kept, as in "wrong solution" "for line 7".
  void mark_wrong(const Sample& sample, std::size_t puzzle, std::string_view fault);
  /// A failed solver has no time.
  void enter_in(Measurement& measurement) const;

  Score score;
  std::string failure;
  bool is_wrong = false;  ///< The failure is a wrong answer, rather than the lack of one.
};

class Referee {
 public:
  Referee(const Sample& judged, const CompareOptions& rules);

  /// The solutions of a puzzle, up to `limit`. Nothing if the puzzle's budget runs out, or once the sample
  /// has had CompareOptions::external_seconds.
  std::optional<Count> solutions(std::size_t puzzle, std::uint64_t limit);

  /// Takes note of a search of the problem that can be trusted, finished or not. That may spare it its own.
  void learn(const Tally& tally);
  /// Marks the claim that the problem has so many solutions, up to the limit.
  Scorecard mark_count(const Count& claim);

  const Sample& sample;
  const CompareOptions& options;

 private:
  Tally search(std::size_t puzzle, std::uint64_t limit, const Budget& budget);

  std::unique_ptr<engines::Engine> engine_;
  double seconds_left_;
  Count seen_;  // The problem has at least so many solutions.
  std::map<std::pair<std::size_t, std::uint64_t>, std::optional<Count>> known_;
};

}  // namespace quadrille::run
