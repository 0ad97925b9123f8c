#include "report/comparison_words.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "report/figures.hpp"
#include "run/compare/statistics.hpp"

namespace quadrille::report {
namespace {

double time_of(const Measurement* m) { return run::median_of(fair_times(*m)).value_or(0); }

bool finished(const Measurement* m) { return m->gave_up == 0 && (!m->score || m->score->unchecked == 0); }

std::string finding_on_time(std::span<const Measurement> results) {
  std::vector<const Measurement*> ranking;
  for (const Measurement& m : results) {
    if (m.failure.empty() && time_of(&m) > 0) ranking.push_back(&m);
  }
  std::ranges::sort(ranking, {}, time_of);
  const auto best = std::ranges::find_if(ranking, finished);
  if (best == ranking.end()) return "None finished with every answer confirmed, so none is the fastest.";
  const Measurement& winner = **best;
  const std::string time = duration(time_of(&winner)) + (winner.outcome ? "" : " a puzzle") +
                           (goes_by_net_time(winner) ? " without its start-up" : "");
  if (ranking.size() == 1) return fmt::format("{} took {}.", winner.engine, time);
  if (best != ranking.begin())
    return fmt::format("Of those that finished, {} was fastest, at {}.", winner.engine, time);
  const Measurement& second = *ranking[1];
  if (fair_times(second).front() <= fair_times(winner).back() && finished(&second))
    return fmt::format("{} was fastest, at {}, but {} was too close to tell apart.", winner.engine, time,
                       second.engine);
  return fmt::format("{} was fastest, at {}: {}{} times as fast as {}.", winner.engine, time,
                     second.gave_up != 0 ? "at least " : "", rounded(time_of(&second) / time_of(&winner)),
                     second.engine);
}

/// Sets dancing links, or failing that the smallest search, against the yardstick, or failing that the
/// largest.
std::string finding_on_nodes(std::span<const Measurement> results) {
  std::vector<const Measurement*> counted;
  for (const Measurement& m : results) {
    if (m.nodes && m.failure.empty()) counted.push_back(&m);
  }
  if (counted.size() < 2) return "";
  const auto total = [](const Measurement* m) { return m->nodes.value_or(Distribution()).total; };
  std::ranges::sort(counted, {}, [&](const Measurement* m) { return std::pair(total(m).value, m); });
  const auto dlx = std::ranges::find(counted, "dlx", &Measurement::engine);
  const Measurement* const own = dlx != counted.end() ? *dlx : counted.front();
  std::erase(counted, own);
  const auto yardstick = std::ranges::find(counted, run::yardstick_of(results));
  const Measurement* const other = yardstick != counted.end() ? *yardstick : counted.back();

  const std::optional<Pruning> pruning = run::pruning_of(total(own), total(other));
  if (!pruning || pruning->ratio == 0) return "";
  const std::string name = own->engine == "dlx" ? "Dancing links (dlx)" : own->engine;
  if (pruning->ratio == 1 && pruning->kind == Pruning::Kind::exact)
    return fmt::format(" {} searched exactly as many nodes as {}.", name, other->engine);
  const bool fewer = pruning->ratio >= 1;
  const char* bound = (pruning->kind == Pruning::Kind::at_least) == fewer ? "at least " : "at most ";
  return fmt::format(
      " {} searched {}{} times {} nodes than {}.", name, pruning->kind == Pruning::Kind::exact ? "" : bound,
      rounded(fewer ? pruning->ratio : 1 / pruning->ratio), fewer ? "fewer" : "more", other->engine);
}

/// Why the column has blanks, where engines did count their nodes.
std::optional<std::string> note_on_pruning(std::span<const Measurement> results) {
  const auto lacks_it = [](const Measurement& m) {
    return m.nodes && m.nodes->total.value != 0 && !m.pruning;
  };
  if (std::ranges::none_of(results, lacks_it)) return std::nullopt;
  const std::string baseline = results[0].outcome ? "dlx+first" : "naive";
  if (run::yardstick_of(results) == nullptr)
    return "To see the pruning, add its baseline " + baseline + " to --engines.";
  if (std::ranges::none_of(results, [&](const Measurement& m) { return lacks_it(m) && m.gave_up != 0; }))
    return std::nullopt;
  return "There is no pruning figure where both an engine and " + baseline + " gave up; raise the budget.";
}

std::string describe(const Budget& budget) {
  const std::string seconds = fmt::format("{:g} s", budget.seconds);
  const bool timed = std::isfinite(budget.seconds);
  if (budget.max_nodes == kUnlimited) return timed ? "a budget of " + seconds : "no budget";
  return "a budget of " + grouped(budget.max_nodes) + " nodes" + (timed ? " and " + seconds : "");
}

}  // namespace

std::string finding_of(std::span<const Measurement> results) {
  return finding_on_time(results) + finding_on_nodes(results);
}

std::vector<std::string> failures_of(std::span<const Measurement> results, const ComparisonReport& report) {
  std::vector<std::string> failures;
  for (const Measurement& m : results) {
    if (!m.failure.empty()) failures.push_back(m.engine + (has_failed(m) ? " FAILED: " : " ") + m.failure);
    if (const std::optional<Change> change = report.change_of(m); change && change->slower)
      failures.push_back(
          fmt::format("{} SLOWER: by {:.0f}% against the baseline", m.engine, 100 * (change->ratio - 1)));
  }
  return failures;
}

std::vector<std::string> notes_on(std::span<const Measurement> results, const CompareOptions& options,
                                  bool has_summary) {
  const bool is_brief = has_summary && results[0].outcome;
  std::vector<std::string> notes;
  std::vector<std::string> noisy;
  for (const Measurement& m : results) {
    if (m.score && (!is_brief || m.score->unchecked != 0)) {
      notes.push_back(fmt::format("Score of {}: {} of {} right.", m.engine, grouped(m.score->correct),
                                  grouped(m.puzzles)));
      if (m.score->counts_only) notes.back() += " It wrote no grid, so only its counts were judged.";
      if (m.score->unchecked != 0) {
        notes.back() += fmt::format(
            " {} could not be checked within the budget; raise --max-nodes, --timeout or "
            "--external-timeout.",
            grouped(m.score->unchecked));
      }
      if (!m.score->wrong_puzzle.empty())
        notes.back() += " The first that it got wrong: " + m.score->wrong_puzzle;
    }
    if (const std::optional<double> startup = run::median_of(m.startup_microseconds))
      notes.push_back(fmt::format("Start-up of {}: {} a run, which its net time leaves out.", m.engine,
                                  duration(*startup)));
    if (m.net_is_rough && m.failure.empty())
      notes.back() +=
          " That time is rough, since it fails on copies of the sample; does it read standard input?";
    if (!is_brief && m.failure.empty() && m.microseconds.size() == 1 && options.repeat > 1)
      notes.push_back(m.engine + " ran out of time, and so was timed only once.");
    const double spread = run::spread_of(fair_times(m));
    if (spread > kNoisySpread) noisy.push_back(fmt::format("{} ({:.0f}%)", m.engine, 100 * spread));
  }
  if (const std::optional<std::string> note = note_on_pruning(results); note && !is_brief)
    notes.push_back(*note);
  if (!noisy.empty() && !is_brief) {
    notes.push_back(fmt::format("Noisy: {}. Close other programs, or lengthen the runs with --min-time {:g}.",
                                fmt::join(noisy, ", "), options.least_seconds * 10));
  }
  return notes;
}

std::vector<std::string> method_of(const Comparison& comparison) {
  const CompareOptions& options = comparison.options;
  const auto on_problems =
      std::ranges::count_if(comparison.results, [](const Measurement& m) { return m.outcome.has_value(); });
  const bool has_puzzles = on_problems == 0 || on_problems < std::ssize(comparison.results);
  std::vector<std::string> lines = {
      fmt::format("quadrille {} on {}, {}, {} {}.", QUADRILLE_VERSION, comparison.processor,
                  comparison.instruction_set, options.threads, options.threads == 1 ? "thread" : "threads")};
  if (has_puzzles) {
    lines.push_back(
        fmt::format("{}, with {} a puzzle; puzzles {}.",
                    options.first ? "First solution" : "Proving uniqueness", describe(options.budget),
                    options.shuffle ? fmt::format("shuffled with seed {}", options.seed) : "as given"));
  }
  if (on_problems != 0) {
    lines.push_back(fmt::format("{}, with {} a problem.",
                                options.first ? "First solution" : "Counting all solutions",
                                describe(options.problem_budget)));
  }
  lines.push_back(fmt::format("Time: the median of {} {} of {:g} s or more; spread is their range.{}",
                              options.repeat, options.repeat == 1 ? "repeat" : "repeats",
                              options.least_seconds,
                              has_puzzles ? " Nodes and guesses: means a puzzle." : ""));
  if (on_problems != 0 && options.repeat > 1) {
    const bool spares_slow =
        !comparison.summary.empty() && options.slow_seconds < options.problem_budget.seconds;
    lines.back() += spares_slow
                        ? fmt::format(" A problem that takes {:g} s is not repeated.", options.slow_seconds)
                        : " A problem that times out is not repeated.";
  }
  if (on_problems != 0 && !options.externals.empty())
    lines.emplace_back(
        "A program's time on a problem includes starting and reading it; an engine's does not.");
  lines.push_back(
      fmt::format("Pruning: times fewer nodes than {}{}{}. >= and <= mark figures that the budget cut short.",
                  has_puzzles ? "naive" : "", has_puzzles && on_problems != 0 ? " or, on a problem, " : "",
                  on_problems != 0 ? "dlx+first" : ""));
  if (!comparison.summary.empty())
    lines.emplace_back(
        "Best on: problems solved in the least time. PAR-2: mean time, an unsolved problem counting twice "
        "the timeout.");
  return lines;
}

}  // namespace quadrille::report
