#include "quadrille/compare.hpp"

#include <fmt/format.h>

#include <fstream>

#include "engines/verdict.hpp"
#include "io/cells.hpp"
#include "run/compare/contestant.hpp"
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

class DepthCounter final : public Observer {
 public:
  void choose(std::uint32_t /*item*/, std::uint32_t /*branches*/) override {}
  void reject(std::uint32_t /*option*/) override {}
  void place(std::uint32_t /*option*/) override {
    if (nodes.size() == depth) nodes.push_back(0);
    ++nodes[depth++];
  }
  void undo(std::uint32_t /*option*/) override { --depth; }
  void solution() override {}

  std::size_t depth = 0;
  std::vector<double> nodes;
};

std::vector<double> nodes_by_depth(const std::string& name, const sudoku::Batch& puzzles,
                                   const CompareOptions& options) {
  constexpr std::size_t kMostPuzzles = 100;
  const std::size_t count = std::min(puzzles.size(), kMostPuzzles);
  DepthCounter counter;
  engines::Request request = engines::solve_request(options.first, options.budget);
  request.observer = &counter;
  const auto engine = engines::make_engine(name);
  engines::Answers answers;
  for (std::size_t i = 0; i < count; ++i) {
    counter.depth = 0;
    engine->search(sudoku::Batch(puzzles[i]), request, answers);
  }
  for (double& nodes : counter.nodes) nodes /= static_cast<double>(count);
  return counter.nodes;
}

/// A verifier can check a solution, but only another engine can check that there is no further one.
void cross_check(std::span<Measurement> measurements, const Sample& sample) {
  std::vector<std::size_t> lines;
  for (const Sample::Group& group : sample.groups)
    lines.insert(lines.end(), group.lines.begin(), group.lines.end());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Measurement* first = nullptr;
    for (Measurement& m : measurements) {
      if (m.tallies.empty() || gave_up(m.tallies[i].ending)) continue;
      if (first == nullptr) first = &m;
      if (m.tallies[i].solutions == first->tallies[i].solutions) continue;
      m.failure = fmt::format("disagrees on line {}: {}, where {} says {}", lines[i],
                              name_of(engines::verdict_of(m.tallies[i])), first->engine,
                              name_of(engines::verdict_of(first->tallies[i])));
    }
  }
}

/// The contestants of one sample.
struct Field {
  std::vector<std::unique_ptr<Contestant>> contestants;
  std::vector<Measurement> measurements;
};

Field line_up(const Sample& sample, const CompareOptions& options, std::vector<std::string>& skipped) {
  Field field;
  const auto enter = [&](std::string_view name, std::unique_ptr<Contestant> contestant) -> Measurement& {
    field.contestants.push_back(std::move(contestant));
    Measurement& m = field.measurements.emplace_back();
    m.corpus = sample.name;
    m.engine = name;
    m.available = sample.available;
    for (const Sample::Group& group : sample.groups) m.puzzles += group.lines.size();
    return m;
  };
  for (const std::string& name : options.engines) {
    const EngineInfo& engine = find_engine(name);
    std::optional<std::string> objection;
    for (const Sample::Group& group : sample.groups) {
      if (!objection) objection = engines::objection(engine, group.puzzles, engines::solve_request(true));
    }
    if (objection) {
      skipped.push_back(sample.name + ": " + *objection);
      continue;
    }
    Measurement& m = enter(name, make_contestant(name, sample, options));
    if (options.by_depth && engine.traceable)
      m.nodes_by_depth = nodes_by_depth(name, sample.groups[0].puzzles, options);
  }
  for (const External& external : options.externals) {
    enter(external.name, make_contestant(external, sample, options)).external = true;
  }
  return field;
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
  if (options.repeat == 0 || options.threads == 0)
    throw std::invalid_argument("a comparison needs a repeat and a thread");
  Comparison comparison{options, run::processor_name(), std::string(instruction_set_in_use()), {}, {}};
  const Job job{.budget = {}, .progress = options.progress};
  double rounds_done = 0;
  for (const Corpus& corpus : corpora) {
    const run::Sample sample = run::draw_sample(corpus, options);
    run::Field field = run::line_up(sample, options, comparison.skipped);
    for (const auto& contestant : field.contestants) contestant->warm_up();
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
