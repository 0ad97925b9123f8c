// Engines side by side.

#include "quadrille/compare.hpp"

#include <cmath>

#include "bindings.hpp"
#include "grids.hpp"

namespace quadrille::python {
namespace {

using NamedProblem = std::pair<std::string, const CoverProblem*>;
using NamedCommand = std::pair<std::string, std::string>;

/// In the order of the fields of Python's Measurement.
nb::tuple row_of(const Measurement& m) {
  const auto total = [](const std::optional<Distribution>& cost) {
    return cost ? std::optional(cost->total.value) : std::nullopt;
  };
  nb::list row(nb::make_tuple(m.engine, m.puzzles, m.median_microseconds(), total(m.nodes), total(m.guesses),
                              m.gave_up, m.failure));
  if (m.outcome)
    row.extend(nb::make_tuple(m.corpus, std::string(name_of(*m.outcome)), to_int(m.solutions.value_or(0))));
  return nb::tuple(row);
}

nb::list compare_corpora(const Grids* puzzles, const std::vector<NamedProblem>& problems,
                         CompareOptions options) {
  const Comparison comparison = interruptibly([&](const StopFlag& stop) {
    std::vector<Corpus> corpora;
    if (puzzles != nullptr) corpora.push_back({"puzzles", {}});
    for (std::size_t index = 0; puzzles != nullptr && index < puzzles->count(); ++index)
      corpora[0].puzzles.push_back((*puzzles)[index]);
    for (const auto& [name, problem] : problems)
      corpora.push_back({.name = name, .puzzles = {}, .problem = *problem});
    options.budget.interrupt = &stop;
    return compare(corpora, options);
  });
  nb::list rows;
  for (const Measurement& result : comparison.results) rows.append(row_of(result));
  return rows;
}

void make_options(CompareOptions* place, std::optional<std::vector<std::string>> engines,
                  const std::vector<NamedCommand>& externals, bool first, std::size_t sample,
                  std::uint64_t seed, bool shuffle, std::optional<unsigned> repeat, std::uint64_t max_nodes,
                  double seconds) {
  CompareOptions& options =
      *new (place) CompareOptions{.first = first, .sample = sample, .seed = seed, .shuffle = shuffle};
  if (engines) options.engines = std::move(*engines);
  for (const auto& [name, command] : externals) options.externals.push_back({name, command});
  options.repeat = repeat.value_or(options.repeat);
  if (repeat) options.slow_seconds = std::numeric_limits<double>::infinity();
  options.budget = options.problem_budget = {.max_nodes = max_nodes, .seconds = seconds};
  if (std::isfinite(seconds)) options.external_seconds = std::max(options.external_seconds, seconds);
}

}  // namespace

void bind_compare(nb::module_& module) {
  nb::class_<CompareOptions>(module, "CompareOptions").def("__init__", &make_options);
  module.def("compare", &compare_corpora, nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace quadrille::python
