// Exact cover.

#include "bindings.hpp"
#include "quadrille/diagram.hpp"
#include "quadrille/prices.hpp"
#include "run/with_as_items.hpp"
#include "solution_stream.hpp"
#include "support/meter.hpp"

namespace quadrille::python {
namespace {

/// Returns `question(diagram, settings)`. Making the diagram and asking it share one budget.
template <class Question>
auto ask_diagram(const CoverProblem& problem, const Search& search, const Question& question) {
  return interruptibly([&](const StopFlag& stop) {
    CoverSettings settings = settings_for(search, kUnlimited, stop);
    const Stopwatch stopwatch;
    const Diagram diagram(problem, settings);
    settings.budget.seconds -= stopwatch.seconds();
    return question(diagram, settings);
  });
}

Solutions sample(const CoverProblem& problem, std::size_t how_many, std::uint64_t seed,
                 const Search& search) {
  return ask_diagram(problem, search, [&](const Diagram& diagram, const CoverSettings& settings) {
    return diagram.sample(how_many, seed, settings);
  });
}

nb::list option_counts(const CoverProblem& problem, const Search& search) {
  nb::list counts;
  for (const Count& count : ask_diagram(problem, search, std::mem_fn(&Diagram::option_counts)))
    counts.append(to_int(count));
  return counts;
}

nb::tuple cheapest(const CoverProblem& problem, const std::vector<std::int64_t>& costs,
                   std::uint64_t how_many, const Search& search) {
  const Cheapest found = interruptibly([&](const StopFlag& stop) {
    return find_cheapest(problem, costs, {how_many}, settings_for(search, kUnlimited, stop));
  });
  nb::list solutions;
  for (const auto& [cost, options] : found.solutions) solutions.append(nb::make_tuple(cost, options));
  return nb::make_tuple(solutions, found.bound, found.ending == Ending::finished);
}

nb::object reason_for(const CoverProblem& problem, const Search& search) {
  constexpr std::array kKinds = {"weights", "parity", "sizes", "conflict"};
  std::vector<Option> needed;
  const auto note_need = [&](Option option) {
    needed.push_back(option);
    return std::string();
  };
  const std::optional<Reason> reason = interruptibly([&](const StopFlag& stop) {
    CoverSettings settings = settings_for(search, kUnlimited, stop);
    const CoverProblem restated = run::with_as_items(problem, settings, note_need);
    return explain(restated, settings);
  });
  if (!reason) return nb::none();
  return nb::make_tuple(kKinds.at(static_cast<std::size_t>(reason->kind)), reason->conflict, reason->weights,
                        reason->ending == Ending::finished, needed);
}

}  // namespace

void bind_cover(nb::module_& module) {
  nb::class_<CoverProblem>(module, "CoverProblem")
      .def(nb::init<>())
      .def("add_primary", nb::overload_cast<std::uint32_t, std::uint32_t>(&CoverProblem::add_primary))
      .def("add_secondary", nb::overload_cast<>(&CoverProblem::add_secondary))
      .def("add_option",
           [](CoverProblem& problem, const std::vector<std::pair<Item, std::uint32_t>>& pairs) {
             std::vector<Use> uses;
             for (const auto& [item, colour] : pairs) uses.emplace_back(item, colour);
             return problem.add_option(uses);
           })
      .def("sample", &sample)
      .def("option_counts", &option_counts)
      .def("cheapest", &cheapest)
      .def("explain", &reason_for)
      .def("solutions",
           [](const CoverProblem& problem, std::uint64_t limit, const Search& search) {
             return std::make_unique<SolutionStream>(std::bind_front(&CoverProblem::for_each, problem), limit,
                                                     search);
           })
      .def("count", [](const CoverProblem& problem, std::uint64_t limit, const Search& search) {
        return exact_count(interruptibly(
            [&](const StopFlag& stop) { return problem.count(settings_for(search, limit, stop)); }));
      });
  module.def("warning_of_missing_clp", &warning_of_missing_clp);
  nb::class_<SolutionStream>(module, "SolutionStream")
      .def("take", &SolutionStream::take)
      .def("close", &SolutionStream::close, nb::call_guard<Unlocked>());
}

}  // namespace quadrille::python
