// `auto` beside each of its contenders, on one thread.

#include "cover/automatic/portfolio.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <ctime>
#include <numeric>
#include <set>

#include "api/internals.hpp"
#include "cover/automatic/automatic.hpp"
#include "cover/plan/reduce.hpp"
#include "families.hpp"
#include "quadrille/files.hpp"
#include "suites.hpp"

namespace quadrille::bench {
namespace {

constexpr double kMostSecondsOfAuto = 20;
constexpr std::uint64_t kMembersAFamily = 2;

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The ratios of `auto` to its best contender, for a summary.
using Ratios = std::shared_ptr<std::vector<double>>;

/// A contender runs alone on what the plan leaves, and is stopped when it is behind `auto`.
void run_contenders(benchmark::State& state, const cover::Matrix& matrix, Goal goal, const Ratios& ratios) {
  const InstructionSet set = chosen_instruction_set();
  const cover::Visitor visit =
      goal == Goal::first ? [](std::span<const cover::Label>) { return true; } : cover::Visitor();
  Job job{.limit = goal == Goal::first ? 1 : kUnlimited, .budget = {.seconds = kMostSecondsOfAuto}};
  const std::unique_ptr<cover::Searcher> automatic = cover::make_automatic(set);
  double start = processor_seconds();
  bool is_done = false;
  while (state.KeepRunning()) is_done = !gave_up(automatic->search(matrix, job, visit).ending);
  const double own = job.budget.seconds = processor_seconds() - start;
  std::string label = is_done ? "won by " + automatic->strategy() : "not finished";

  start = processor_seconds();
  const cover::Matrix rest = reduce(matrix, Meter({})).value_or(cover::Reduced{}).rest;
  const double planning = processor_seconds() - start;
  double best = own;
  for (cover::Entry& entry : cover::portfolio_for({rest, set, goal == Goal::first}, job)) {
    const std::string name = std::string(entry.engine) + (entry.rule ? spelling_of(*entry.rule) : "");
    cover::Scheduler alone({std::move(entry)}, job, rest.primary_count());
    start = processor_seconds();
    const bool has_ended = !gave_up(run_to_end(alone, job, visit).ending);
    const double seconds = planning + processor_seconds() - start;
    label += has_ended ? fmt::format(", {} {:.3f}", alone.strategy(), seconds) : fmt::format(", {} -", name);
    if (has_ended) best = std::min(best, seconds);
  }
  state.SetLabel(label);
  state.counters["over_best"] = own / best;
  ratios->push_back(own / best);
}

void add_member(const std::string& name, const std::function<cover::Matrix()>& make, Goal goal,
                const Ratios& ratios) {
  const auto run = [=](benchmark::State& state) { run_contenders(state, make(), goal, ratios); };
  benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void add_summary(const std::string& name, const Ratios& ratios) {
  const auto run = [ratios](benchmark::State& state) {
    double logarithms = 0;
    while (state.KeepRunning()) {
      for (const double ratio : *ratios) logarithms += std::log(ratio);
    }
    if (ratios->empty()) return;
    state.counters["geometric_mean"] = std::exp(logarithms / static_cast<double>(ratios->size()));
    state.counters["worst"] = std::ranges::max(*ratios);
  };
  benchmark::RegisterBenchmark((name + "summary").c_str(), run)->Iterations(1);
}

}  // namespace

void add_portfolio_benchmarks(const std::filesystem::path& folder) {
  for (const Goal goal : {Goal::count, Goal::first}) {
    const std::string prefix = goal == Goal::count ? "portfolio/count/" : "portfolio/first/";
    for (const Half half : {Half::tuning, Half::judging}) {
      const std::string name = prefix + (half == Half::tuning ? "tuning/" : "judging/");
      const Ratios ratios = std::make_shared<std::vector<double>>();
      for (const Family& family : families()) {
        for (std::uint64_t seed = 1; seed <= kMembersAFamily && family.half == half && family.goal == goal;
             ++seed)
          add_member(
              fmt::format("{}{}/{}", name, family.name, seed), [=] { return family.member(seed); }, goal,
              ratios);
      }
      add_summary(name, ratios);
    }
    const Ratios ratios = std::make_shared<std::vector<double>>();
    for (const auto& file :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
      if (file.extension() != ".dlx") continue;
      const auto read = [file] { return Internals::matrix_of(read_cover(file).problem); };
      add_member(prefix + "files/" + file.stem().string(), read, goal, ratios);
    }
    add_summary(prefix + "files/", ratios);
  }
}

}  // namespace quadrille::bench
