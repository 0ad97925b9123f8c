#include "quadrille/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "engines/verdict.hpp"
#include "io/cells.hpp"
#include "run/compare/standings.hpp"
#include "run/compare/statistics.hpp"

namespace quadrille::run {
namespace {

std::string processor_name() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);) {
    if (line.starts_with("model name"))
      return std::string(io::trim(std::string_view(line).substr(line.find(':') + 1)));
  }
  return "unknown";
}

void check_options(const CompareOptions& options) {
  if (options.repeat == 0 || options.threads == 0)
    throw std::invalid_argument("a comparison needs a repeat and a thread");
  std::set<std::string_view> names(options.engines.begin(), options.engines.end());
  for (const std::string& name : options.engines) find_engine(name);
  // The reports know these by name, even where they were not asked for.
  names.insert({"naive", "dlx", "dlx+first"});
  const auto claim = [&](const auto& entrants) {
    for (const auto& entrant : entrants) {
      if (!names.insert(entrant.name).second)
        throw std::invalid_argument(fmt::format("the name {} is taken", io::quote(entrant.name)));
    }
  };
  claim(options.rules);
  claim(options.solvers);
  claim(options.libraries);
  claim(options.externals);
}

/// A verifier can check a solution, but only another engine can check that there is no further one.
void cross_check(std::span<Measurement> measurements, const Sample& sample) {
  const auto claim = [&](const Tally& tally) {
    return sample.problem != nullptr ? tally.solutions.to_string()
                                     : std::string(name_of(engines::verdict_of(tally)));
  };
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Measurement* first = nullptr;
    for (Measurement& m : measurements) {
      if (m.score || m.tallies.empty() || gave_up(m.tallies[i].ending)) continue;
      if (first == nullptr) first = &m;
      if (m.tallies[i].solutions == first->tallies[i].solutions) continue;
      m.failure = fmt::format("disagrees on {}: {}, where {} says {}", sample.place(i), claim(m.tallies[i]),
                              first->engine, claim(first->tallies[i]));
      if (m.outcome) m.outcome = Measurement::Outcome::wrong;
    }
  }
}

/// One timed run. On a problem, a lack of memory costs only this measurement.
void take_turn(Contestant& contestant, Measurement& m, Referee& referee) try {
  contestant.run(m);
  const bool is_engine = !m.score && !m.external;
  if (m.outcome && is_engine && m.failure.empty()) referee.learn(m.tallies[0]);
} catch (const OutOfMemory& shortage) {
  if (!m.outcome) throw;
  m.failure = shortage.what();
  m.tallies.clear();
}

void count_depths(Contestant& contestant, Measurement& m) {
  DepthCounter depths;
  contestant.observe(depths);
  for (const double nodes : depths.nodes) m.nodes_by_depth.push_back(nodes / static_cast<double>(m.puzzles));
  m.depths_are_bounds = depths.any_cut;
}

/// Runs a field to its end, or until an interrupt. `after_round` is for progress.
void run_field(Field& field, Referee& referee, bool is_one_of_several,
               const std::function<void()>& after_round) {
  const CompareOptions& options = referee.options;
  const auto has_lasted = [](const Measurement& m, double seconds) {
    return m.outcome && !m.microseconds.empty() && m.microseconds.back() >= seconds * 1e6;
  };
  const auto is_slow = [&](const Measurement& m) {
    return is_one_of_several && has_lasted(m, options.slow_seconds);
  };
  const auto for_each = [&](const auto& act) {
    for (std::size_t i = 0; i < field.contestants.size() && !interrupted(options.budget); ++i)
      act(*field.contestants[i], field.measurements[i]);
  };
  // Repeats are interleaved, so that a spell of noise on the machine does not fall on one engine.
  for (unsigned round = 0; round < options.repeat; ++round) {
    for_each([&](Contestant& contestant, Measurement& m) {
      // A search that ran out of time would only do so again.
      if (m.failure.empty() && !is_slow(m) && !has_lasted(m, options.problem_budget.seconds))
        take_turn(contestant, m, referee);
    });
    after_round();
  }
  for_each([&](Contestant& contestant, Measurement& m) {
    contestant.conclude(m);
    if (options.by_depth && field.traceable.contains(m.engine) && m.failure.empty() && !is_slow(m))
      count_depths(contestant, m);
  });
}

}  // namespace
}  // namespace quadrille::run

namespace quadrille {

std::vector<std::string> ladder_of_engines() {
  std::vector<std::string> names;
  for (const EngineInfo& engine : all_engines()) {
    if (engine.on_ladder && engine.available) names.emplace_back(engine.name);
  }
  return names;
}

Comparison compare(const std::vector<Corpus>& corpora, const CompareOptions& options) {
  run::check_options(options);
  const std::vector<run::LoadedSolver> libraries(options.libraries.begin(), options.libraries.end());
  Comparison comparison{options, run::processor_name(), std::string(instruction_set_in_use()), {}, {}};
  const Job job{.budget = {}, .progress = options.progress};
  const auto problems = std::ranges::count_if(corpora, [](const Corpus& c) { return c.problem.has_value(); });
  run::Standings standings(options);
  double rounds_done = 0;
  for (const Corpus& corpus : corpora) {
    const run::Sample sample = run::draw_sample(corpus, options);
    run::Referee referee(sample, options);
    run::Field field = run::line_up(referee, libraries);
    std::ranges::move(field.skipped, std::back_inserter(comparison.skipped));
    run::run_field(field, referee, problems > 1,
                   [&] { job.report(++rounds_done / options.repeat / static_cast<double>(corpora.size())); });
    if (interrupted(options.budget)) {
      comparison.skipped.push_back(sample.name + ": interrupted; this and any later corpus have no results");
      break;
    }
    run::cross_check(field.measurements, sample);
    add_statistics(field.measurements, sample);
    if (corpus.problem) standings.add(field);
    std::ranges::move(field.measurements, std::back_inserter(comparison.results));
  }
  comparison.summary = standings.summary();
  return comparison;
}

}  // namespace quadrille
