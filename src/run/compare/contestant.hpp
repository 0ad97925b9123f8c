// Something that can be timed on a sample: one of our engines, or an added solver.
#pragma once

#include <memory>

#include "engines/catalogue.hpp"
#include "run/compare/referee.hpp"

namespace quadrille::run {

/// Sums the nodes at each depth over several searches.
class DepthCounter final : public Observer {
 public:
  void choose(std::uint32_t /*item*/, std::uint32_t /*branches*/) override {}
  void reject(std::uint32_t /*option*/) override {}
  void place(std::uint32_t /*option*/) override {
    if (nodes.size() == depth_) nodes.push_back(0);
    ++nodes[depth_++];
  }
  void undo(std::uint32_t /*option*/) override { --depth_; }
  void solution() override {}
  void restart() override { depth_ = 0; }

  void end_search(const Tally& tally) {
    depth_ = 0;
    any_cut = any_cut || gave_up(tally.ending);
  }

  std::vector<double> nodes;
  bool any_cut = false;

 private:
  std::size_t depth_ = 0;
};

class Contestant {
 public:
  virtual ~Contestant() = default;

  /// Untimed: touches the code and the working memory. Throws Unsupported if it cannot take the sample.
  virtual void warm_up() = 0;

  /// Solves the sample and adds the time to `measurement`. Untimed, it checks the answers and records any
  /// failure there.
  virtual void run(Measurement& measurement) = 0;

  /// After everyone's last run.
  virtual void conclude(Measurement& /*measurement*/) {}

  /// Untimed, and only for an engine that can be traced.
  virtual void observe(DepthCounter& /*counter*/) {}
};

/// Adds one timed run, of as many passes over the sample as last long enough to mean something.
template <class Pass>
void time_passes(Measurement& measurement, const CompareOptions& options, const Pass& pass) {
  const Stopwatch stopwatch;
  std::size_t passes = 0;
  do {
    pass();
    ++passes;
  } while (stopwatch.seconds() < options.least_seconds && !interrupted(options.budget));
  measurement.microseconds.push_back(stopwatch.seconds() * 1e6 /
                                     static_cast<double>(passes * measurement.puzzles));
}

using EngineFactory = std::function<std::unique_ptr<engines::Engine>()>;

/// The function of a SharedSolver. It keeps its shared object loaded.
struct LoadedSolver {
  /// Throws std::invalid_argument with the loader's reason.
  explicit LoadedSolver(const SharedSolver& shared);

  std::shared_ptr<void> object;
  std::size_t (*solve)(const char*, std::size_t, std::uint32_t, char*, std::size_t*) = nullptr;
};

/// An engine on puzzles, and one on a problem.
std::unique_ptr<Contestant> make_contestant(const EngineFactory& make, const Sample& sample,
                                            const CompareOptions& options);
std::unique_ptr<Contestant> make_contestant(std::unique_ptr<cover::Searcher> solver, bool solves,
                                            const Sample& sample, const CompareOptions& options);

/// The added solvers, on the referee's sample.
std::unique_ptr<Contestant> make_contestant(const OwnSolver& own, Referee& referee);
std::unique_ptr<Contestant> make_contestant(const LoadedSolver& loaded, Referee& referee);
std::unique_ptr<Contestant> make_contestant(const External& external, Referee& referee);
std::unique_ptr<Contestant> make_contestant_on_problem(const External& external, Referee& referee);

}  // namespace quadrille::run
