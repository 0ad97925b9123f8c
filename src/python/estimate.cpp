// Estimates of counts.

#include "bindings.hpp"
#include "grids.hpp"
#include "quadrille/packing.hpp"
#include "quadrille/sudoku.hpp"
#include "solution_stream.hpp"

namespace quadrille::python {
namespace {

nb::tuple to_tuple(const Estimate& estimate) {
  return nb::make_tuple(to_int(estimate.solutions), to_int(estimate.low),
                        estimate.reliable ? std::optional(to_int(estimate.high)) : std::nullopt,
                        estimate.ending == Ending::finished);
}

nb::tuple estimate_covers(const CoverProblem& problem, std::uint64_t probes, const Search& search) {
  return to_tuple(interruptibly([&](const StopFlag& stop) {
    return problem.estimate({search.seed, probes}, settings_for(search, kUnlimited, stop));
  }));
}

nb::tuple estimate_packings(const Packing& packing, std::uint64_t probes, const Search& search) {
  return estimate_covers(packing.problem(), probes, search);
}

nb::tuple estimate_grids(const Grids& puzzle, std::uint64_t probes, const Search& search) {
  return to_tuple(interruptibly([&](const StopFlag& stop) {
    return Solver({search.engine, search.threads, search.budget(stop)})
        .estimate(puzzle[0], {search.seed, probes});
  }));
}

}  // namespace

void bind_estimates(nb::module_& module) {
  module.def("estimate", &estimate_covers)
      .def("estimate", &estimate_packings)
      .def("estimate", &estimate_grids);
}

}  // namespace quadrille::python
