#include "run/compare/comparison.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/cells.hpp"
#include "run/compare/contestant.hpp"
#include "run/compare/statistics.hpp"
#include "run/summary.hpp"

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

std::vector<double> nodes_by_depth(const EngineInfo& info, const sudoku::Batch& puzzles,
                                   const CompareOptions& options) {
  constexpr std::size_t kMostPuzzles = 100;
  const std::size_t count = std::min(puzzles.size(), kMostPuzzles);
  DepthCounter counter;
  engines::Request request = engines::solve_request(options.first, options.budget);
  request.observer = &counter;
  const auto engine = engines::make_engine(info.name);
  engines::Answers answers;
  for (std::size_t i = 0; i < count; ++i) {
    counter.depth = 0;
    engine->search(sudoku::Batch(puzzles[i]), request, answers);
  }
  for (double& nodes : counter.nodes) nodes /= static_cast<double>(count);
  return counter.nodes;
}

/// A verifier can check a solution, but only another engine can check that there is no further one.
void cross_check(std::span<Measurement> measurements, const Corpus& corpus) {
  std::vector<std::size_t> lines;
  for (const Corpus::Group& group : corpus.groups)
    lines.insert(lines.end(), group.lines.begin(), group.lines.end());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Measurement* first = nullptr;
    for (Measurement& m : measurements) {
      if (m.tallies.empty() || gave_up(m.tallies[i].ending)) continue;
      if (first == nullptr) first = &m;
      if (m.tallies[i].solutions == first->tallies[i].solutions) continue;
      m.failure = fmt::format("disagrees on line {}: {}, where {} says {}", lines[i],
                              name_of(verdict_outcome(m.tallies[i])), first->engine,
                              name_of(verdict_outcome(first->tallies[i])));
    }
  }
}

/// The contestants of one corpus.
struct Field {
  std::vector<std::unique_ptr<Contestant>> contestants;
  std::vector<Measurement> measurements;
};

Field line_up(const Corpus& corpus, const CompareOptions& options, std::vector<std::string>& skipped) {
  Field field;
  const auto enter = [&](std::string_view name, std::unique_ptr<Contestant> contestant) -> Measurement& {
    field.contestants.push_back(std::move(contestant));
    Measurement& m = field.measurements.emplace_back();
    m.corpus = corpus.name;
    m.engine = name;
    m.available = corpus.available;
    for (const Corpus::Group& group : corpus.groups) m.puzzles += group.lines.size();
    return m;
  };
  for (const EngineInfo* engine : options.engines) {
    std::optional<std::string> objection;
    for (const Corpus::Group& group : corpus.groups) {
      if (!objection) objection = engines::objection(*engine, group.puzzles, engines::solve_request(true));
    }
    if (objection) {
      skipped.push_back(corpus.name + ": " + *objection);
      continue;
    }
    Measurement& m = enter(engine->name, make_contestant(*engine, corpus, options));
    if (options.by_depth && engine->traceable)
      m.nodes_by_depth = nodes_by_depth(*engine, corpus.groups[0].puzzles, options);
  }
  for (const External& external : options.externals) {
    enter(external.name, make_contestant(external, corpus, options)).external = true;
  }
  return field;
}

}  // namespace

Comparison compare(const std::vector<Corpus>& corpora, const CompareOptions& options, Progress* progress) {
  Comparison comparison{options, processor_name(), chosen_instruction_set(), {}, {}};
  const Job job{.budget = {}, .progress = progress};
  double rounds_done = 0;
  for (const Corpus& corpus : corpora) {
    Field field = line_up(corpus, options, comparison.skipped);
    for (const auto& contestant : field.contestants) contestant->warm_up();
    // Repeats are interleaved, so that a spell of noise on the machine does not fall on one engine.
    for (unsigned round = 0; round < options.repeat; ++round) {
      for (std::size_t i = 0; i < field.contestants.size(); ++i) {
        if (field.measurements[i].failure.empty()) field.contestants[i]->run(field.measurements[i]);
        if (interrupted(options.budget)) {
          comparison.skipped.push_back(corpus.name +
                                       ": interrupted; this and any later corpus have no results");
          return comparison;
        }
      }
      job.report(++rounds_done / options.repeat / static_cast<double>(corpora.size()));
    }
    cross_check(field.measurements, corpus);
    add_statistics(field.measurements, corpus);
    std::ranges::move(field.measurements, std::back_inserter(comparison.results));
  }
  return comparison;
}

}  // namespace quadrille::run
