// The time to count against the number of clues: by bands, and by enumeration as far as that can go.

#include <benchmark/benchmark.h>

#include <numeric>

#include "quadrille/sudoku.hpp"
#include "suites.hpp"
#include "support/random.hpp"

namespace quadrille::bench {
namespace {

/// Random cells of one solved grid, so that each grid contains those with fewer clues.
Grid grid_with(std::int64_t clues) {
  const Grid solution =
      Grid::parse("534678912672195348198342567859761423426853791713924856961537284287419635345286179");
  std::vector<int> cells(81);
  std::iota(cells.begin(), cells.end(), 0);
  Random(1).shuffle(cells);
  Grid grid;
  for (const int cell : std::span(cells).first(clues)) grid.set(cell / 9, cell % 9, solution.values()[cell]);
  return grid;
}

void count(benchmark::State& state, const char* engine) {
  const Grid grid = grid_with(state.range());
  Solver solver({.engine = engine});
  Tally tally;
  while (state.KeepRunning()) tally = solver.count(grid);
  state.SetLabel(tally.solutions.to_string() + " solutions");
}

}  // namespace

void add_counting_benchmarks() {
  benchmark::RegisterBenchmark("count/bands", count, "bands")
      ->DenseRange(0, 27, 3)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("count/slice", count, "slice")
      ->DenseRange(18, 27, 3)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace quadrille::bench
