// Engines side by side.

#include "quadrille/compare.hpp"

#include "bindings.hpp"
#include "grids.hpp"

namespace quadrille::python {
namespace {

nb::list compare_engines(const Grids& puzzles, const std::vector<std::string>& engines, bool first,
                         std::size_t sample, std::uint64_t seed, bool shuffle, unsigned repeat,
                         std::uint64_t max_nodes) {
  const Comparison comparison = interruptibly([&](const StopFlag& stop) {
    std::vector<Corpus> corpora(1);
    for (std::size_t index = 0; index < puzzles.count(); ++index)
      corpora[0].puzzles.push_back(puzzles[index]);
    corpora[0].name = "puzzles";
    return compare(corpora, {.engines = engines,
                             .first = first,
                             .sample = sample,
                             .seed = seed,
                             .shuffle = shuffle,
                             .repeat = repeat,
                             .budget = {.max_nodes = max_nodes, .interrupt = &stop}});
  });
  const auto total = [](const std::optional<Distribution>& cost) {
    return cost ? std::optional(cost->total.value) : std::nullopt;
  };
  nb::list rows;
  for (const Measurement& result : comparison.results) {
    rows.append(nb::make_tuple(result.engine, result.puzzles, result.median_microseconds(),
                               total(result.nodes), total(result.guesses), result.gave_up, result.failure));
  }
  return rows;
}

}  // namespace

void bind_compare(nb::module_& module) {
  module.def("compare", &compare_engines).def("ladder_of_engines", &ladder_of_engines);
}

}  // namespace quadrille::python
