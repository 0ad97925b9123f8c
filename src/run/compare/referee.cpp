#include "run/compare/referee.hpp"

#include <fmt/format.h>

#include "engines/catalogue.hpp"

namespace quadrille::run {

std::uint64_t limit_for(const Sample& sample, const CompareOptions& options) {
  if (options.first) return 1;
  return sample.problem != nullptr ? kUnlimited : 2;
}

Budget budget_for(const Sample& sample, const CompareOptions& options) {
  Budget budget = sample.problem != nullptr ? options.problem_budget : options.budget;
  budget.interrupt = options.budget.interrupt;
  return budget;
}

Referee::Referee(const Sample& judged, const CompareOptions& rules)
    : sample(judged), options(rules), seconds_left_(rules.external_seconds) {}

std::optional<Count> Referee::solutions(std::size_t puzzle, std::uint64_t limit) {
  const auto [entry, is_new] = known_.try_emplace({puzzle, limit});
  if (is_new && seconds_left_ > 0) {
    Budget budget = budget_for(sample, options);
    budget.seconds = std::min(budget.seconds, seconds_left_);
    const Stopwatch stopwatch;
    const Tally tally = search(puzzle, limit, budget);
    seconds_left_ -= stopwatch.seconds();
    if (!gave_up(tally.ending)) entry->second = tally.solutions;
    if (sample.problem != nullptr) learn(tally);
  }
  return entry->second;
}

void Referee::learn(const Tally& tally) {
  seen_ = std::max(seen_, tally.solutions);
  if (!gave_up(tally.ending)) known_[{0, limit_for(sample, options)}] = tally.solutions;
}

Scorecard Referee::mark_count(const Count& claim) {
  const std::uint64_t limit = limit_for(sample, options);
  const std::optional<Count> truth = solutions(0, limit);
  Scorecard card;
  if (truth == claim) {
    card.score.correct = 1;
  } else if (!truth && claim >= seen_) {
    card.score.unchecked = 1;
  } else if (limit == 1 && claim == 0) {
    card.mark_wrong(sample, 0, "wrong: it says that there is no solution");
  } else {
    card.mark_wrong(sample, 0,
                    fmt::format("wrong count, {} in place of {}{},", claim.to_string(),
                                truth ? "" : "at least ", truth.value_or(seen_).to_string()));
  }
  return card;
}

Tally Referee::search(std::size_t puzzle, std::uint64_t limit, const Budget& budget) {
  if (sample.problem != nullptr) return sample.problem->count({.limit = limit, .budget = budget});
  if (!engine_) engine_ = engines::make_engine("auto");
  engines::Answers answers;
  engine_->search(sudoku::Batch(sample.puzzle(puzzle)), engines::solve_request(limit == 1, budget), answers);
  return answers.tally(0);
}

void Scorecard::mark_wrong(const Sample& sample, std::size_t puzzle, std::string_view fault) {
  if (!failure.empty()) return;
  failure = fmt::format("{} for {}", fault, sample.place(puzzle));
  is_wrong = true;
  score.wrong_puzzle = sample.text(puzzle);
}

void Scorecard::enter_in(Measurement& measurement) const {
  measurement.score = score;
  measurement.failure = failure;
  if (failure.empty()) return;
  if (is_wrong && measurement.outcome) measurement.outcome = Measurement::Outcome::wrong;
  measurement.microseconds.clear();
  measurement.net_microseconds.clear();
  measurement.startup_microseconds.clear();
}

}  // namespace quadrille::run
