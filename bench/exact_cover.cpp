// Counting all solutions of six classic problems.

#include <benchmark/benchmark.h>

#include "engines/catalogue.hpp"
#include "problems.hpp"
#include "suites.hpp"

namespace quadrille::bench {
namespace {

void count(benchmark::State& state, const cover::Matrix& matrix, const char* engine) {
  Cores cores(state.range());
  const Cores::Claim own(cores);
  const auto solver = engines::make_cover_solver(engine);
  Tally tally;
  while (state.KeepRunning()) tally = solver->search(matrix, {.budget = {}, .cores = &cores}, {});
  state.counters["nodes"] = static_cast<double>(tally.nodes.value_or(0));
  state.SetLabel(tally.solutions.to_string() + " solutions");
}

}  // namespace

void add_exact_cover_benchmarks() {
  const std::vector<std::pair<std::string, cover::Matrix>> problems = {{"queens-14", queens(14)},
                                                                       {"langford-12", langford(12)},
                                                                       {"pentomino-6x10", pentominoes(6, 10)},
                                                                       {"domino-8x8", dominoes(8, 8)},
                                                                       {"partitions-12", partitions(12)},
                                                                       {"latin-5", latin_squares(5)}};
  for (const auto& [name, matrix] : problems) {
    for (const char* engine : {"dlx", "bitset"}) {
      benchmark::RegisterBenchmark(("cover/" + name + "/" + engine).c_str(), count, matrix, engine)
          ->ArgName("cores")
          ->Arg(1)
          ->Arg(2)
          ->UseRealTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
}

}  // namespace quadrille::bench
