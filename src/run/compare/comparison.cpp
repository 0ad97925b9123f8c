#include "quadrille/compare.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "engines/verdict.hpp"
#include "io/cells.hpp"
#include "run/compare/field.hpp"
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
  for (const EngineInfo& engine : all_engines()) names.insert(engine.name);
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
      if (m.score || gave_up(m.tallies[i].ending)) continue;
      if (first == nullptr) first = &m;
      if (m.tallies[i].solutions == first->tallies[i].solutions) continue;
      m.failure = fmt::format("disagrees on {}: {}, where {} says {}", sample.place(i), claim(m.tallies[i]),
                              first->engine, claim(first->tallies[i]));
    }
  }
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
  double rounds_done = 0;
  for (const Corpus& corpus : corpora) {
    const run::Sample sample = run::draw_sample(corpus, options);
    run::Referee referee(sample, options);
    run::Field field = run::line_up(referee, libraries);
    std::ranges::move(field.skipped, std::back_inserter(comparison.skipped));
    // Repeats are interleaved, so that a spell of noise on the machine does not fall on one engine.
    for (unsigned round = 0; round < options.repeat; ++round) {
      for (std::size_t i = 0; i < field.contestants.size(); ++i) {
        if (field.measurements[i].failure.empty()) field.contestants[i]->run(field.measurements[i]);
        if (interrupted(options.budget)) {
          comparison.skipped.push_back(sample.name +
                                       ": interrupted; this and any later corpus have no results");
          return comparison;
        }
      }
      job.report(++rounds_done / options.repeat / static_cast<double>(corpora.size()));
    }
    run::cross_check(field.measurements, sample);
    add_statistics(field.measurements, sample);
    std::ranges::move(field.measurements, std::back_inserter(comparison.results));
  }
  return comparison;
}

}  // namespace quadrille
