// How long after its time is up each engine returns, on problems so large that every phase takes a while.

#include <benchmark/benchmark.h>

#include <set>

#include "quadrille/engines.hpp"
#include "quadrille/shards.hpp"
#include "suites.hpp"
#include "support/meter.hpp"
#include "support/random.hpp"

namespace quadrille::bench {
namespace {

CoverProblem with_items(std::uint32_t count) {
  CoverProblem problem;
  for (std::uint32_t item = 0; item < count; ++item) problem.add_primary();
  return problem;
}

CoverProblem large_board() {
  constexpr Item kSide = 130;
  CoverProblem problem = with_items(kSide * kSide);
  for (Item cell = 0; cell < kSide * kSide; ++cell) {
    if ((cell + 1) % kSide != 0) problem.add_option({cell, cell + 1});
    if (cell + kSide < kSide * kSide) problem.add_option({cell, cell + kSide});
  }
  return problem;
}

CoverProblem random_options() {
  constexpr Item kItems = 2000;
  CoverProblem problem = with_items(kItems);
  Random random(1);
  while (problem.option_count() < 200'000) {
    std::set<Item> items;
    while (items.size() < 5) items.insert(random.below(kItems));
    problem.add_option({items.begin(), items.end()});
  }
  return problem;
}

void add(const std::string& name, CoverProblem (*make)(), const std::string& engine, bool as_shard) {
  benchmark::RegisterBenchmark(
      ("prompt/" + name + '/' + engine + (as_shard ? "/shard" : "")).c_str(),
      [=](benchmark::State& state) {
        const CoverProblem problem = make();
        double worst = 0;
        while (state.KeepRunning()) {
          for (const double seconds : {0.02, 0.2, 1.0}) {
            const CoverSettings settings{.engine = engine, .budget = {.seconds = seconds}};
            const Stopwatch stopwatch;
            try {
              benchmark::DoNotOptimize(as_shard ? count_shard(problem, {1, 4}, settings).tally
                                                : problem.count(settings));
            } catch (const Unsupported& refusal) {
              state.SetLabel(refusal.what());
            }
            worst = std::max(worst, stopwatch.seconds() - seconds);
          }
        }
        state.counters["late_s"] = worst;
      })
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

}  // namespace

void add_promptness_benchmarks() {
  for (const auto& [name, make] :
       {std::pair{"dominoes", &large_board}, std::pair{"random", &random_options}}) {
    for (const EngineInfo& engine : all_engines()) {
      if (engine.exact_cover && engine.available && engine.counts)
        add(name, make, std::string(engine.name), false);
    }
    add(name, make, "auto", true);
  }
}

}  // namespace quadrille::bench
