// Usage: quadrille_bench [Google Benchmark's options] [FOLDER of corpora and .dlx files; data/ by default]

#include <benchmark/benchmark.h>

#include <iostream>

#include "suites.hpp"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc > 2 && benchmark::ReportUnrecognizedArguments(argc - 1, argv + 1)) return 2;
  quadrille::bench::add_corpus_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_counting_benchmarks();
  quadrille::bench::add_exact_cover_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_choice_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_portfolio_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_question_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_packing_benchmarks(argc == 2 ? argv[1] : DATA_DIR);
  quadrille::bench::add_promptness_benchmarks();
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
