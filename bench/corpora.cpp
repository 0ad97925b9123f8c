// Every engine on every corpus, proving uniqueness on one thread.

#include <benchmark/benchmark.h>

#include <iostream>
#include <memory>
#include <set>

#include "engines/catalogue.hpp"
#include "quadrille/sudoku.hpp"
#include "run/compare/sample.hpp"
#include "suites.hpp"

namespace quadrille::bench {
namespace {

/// The slow engines get a sample and a budget. The counter gave_up shows when figures are therefore bounds.
constexpr std::size_t kSample = 200;
constexpr std::uint64_t kMaxNodes = 1'000'000;

/// Shuffled, and only those of the file's first shape.
sudoku::Batch read_corpus(const std::filesystem::path& file, std::size_t sample) {
  const CompareOptions options{.sample = sample, .shuffle = true};
  std::string faults;
  const Corpus corpus =
      run::read_corpus({{file}, {}}, options, [&](const std::string& fault) { faults += fault + '\n'; });
  if (corpus.puzzles.empty()) return {};  // It is no corpus, and may be for another benchmark.
  std::cerr << faults;
  return run::draw_sample(corpus, options).groups[0].puzzles;
}

double mean_cost(const engines::Answers& answers, std::size_t puzzles,
                 std::optional<std::uint64_t> Tally::* cost) {
  double total = 0;
  for (std::size_t i = 0; i < puzzles; ++i)
    total += static_cast<double>((answers.tally(i).*cost).value_or(0));
  return total / static_cast<double>(puzzles);
}

void add_time_counter(benchmark::State& state, std::size_t puzzles) {
  state.counters["per_puzzle"] = {
      static_cast<double>(puzzles),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void solve(benchmark::State& state, const EngineInfo& info, const sudoku::Batch& batch) {
  const engines::Request request = engines::solve_request(false, {.max_nodes = kMaxNodes});
  const auto engine = engines::make_engine(info.name);
  engines::Answers answers;
  while (state.KeepRunning()) engine->search(batch, request, answers);

  add_time_counter(state, batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i)
    state.counters["gave_up"].value += gave_up(answers.tally(i).ending) ? 1 : 0;
  if (answers.tally(0).guesses) state.counters["guesses"] = mean_cost(answers, batch.size(), &Tally::guesses);
  if (!info.counts_nodes) return;
  const double nodes = state.counters["nodes"] = mean_cost(answers, batch.size(), &Tally::nodes);
  engines::make_engine("naive")->search(batch, request, answers);
  state.counters["pruning"] = mean_cost(answers, batch.size(), &Tally::nodes) / nodes;
}

void solve_alone(benchmark::State& state, const sudoku::Batch& batch) {
  std::vector<Grid> grids;
  for (std::size_t i = 0; i < batch.size(); ++i) grids.emplace_back(batch.shape(), batch[i].givens);
  Solver solver;
  while (state.KeepRunning()) {
    for (const Grid& grid : grids) benchmark::DoNotOptimize(solver.solve(grid));
  }
  add_time_counter(state, grids.size());
}

void solve_flat(benchmark::State& state, const sudoku::Batch& batch) {
  std::vector<Verdict> verdicts(batch.size());
  std::vector<Value> solutions(batch.givens().size());
  Solver solver;
  while (state.KeepRunning())
    solver.solve({batch.shape(), batch.givens(), batch.pencilmarks()}, {verdicts, solutions});
  add_time_counter(state, batch.size());
}

}  // namespace

void add_corpus_benchmarks(const std::filesystem::path& folder) {
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".md" || file.extension() == ".tsv" || file.extension() == ".dlx") continue;
    const auto whole = std::make_shared<sudoku::Batch>(read_corpus(file, 0));
    if (whole->size() == 0) continue;
    const auto sample = std::make_shared<sudoku::Batch>(read_corpus(file, kSample));
    const std::string corpus = file.stem();
    for (const EngineInfo& info : all_engines()) {
      if (info.name == "sweep") continue;  // A grid's frontier is too wide for it.
      if (engines::objection(info, *whole, engines::solve_request(false))) continue;
      const auto run = [info, batch = info.in_bulk ? whole : sample](benchmark::State& state) {
        solve(state, info, *batch);
      };
      benchmark::RegisterBenchmark(("solve/" + corpus + "/").append(info.name).c_str(), run)
          ->Unit(benchmark::kMillisecond);
    }
    const auto run_flat = [whole](benchmark::State& state) { solve_flat(state, *whole); };
    benchmark::RegisterBenchmark(("flat/" + corpus).c_str(), run_flat)->Unit(benchmark::kMillisecond);
    const auto run_alone = [whole](benchmark::State& state) { solve_alone(state, *whole); };
    if (!whole->has_pencilmarks())
      benchmark::RegisterBenchmark(("lone/" + corpus).c_str(), run_alone)->Unit(benchmark::kMillisecond);
  }
}

}  // namespace quadrille::bench
