// Packing puzzles.

#include "quadrille/packing.hpp"

#include "bindings.hpp"
#include "solution_stream.hpp"

namespace quadrille::python {
namespace {

Packing::Solutions solutions_wanted(bool distinct) {
  return distinct ? Packing::Solutions::distinct : Packing::Solutions::all;
}

/// The number of the piece in each cell of the box, as _packing.py describes it.
std::vector<int> numbers_in_cells(const Packing& packing, const std::vector<Option>& solution) {
  const std::size_t pieces = packing.piece_names().size();
  std::vector<int> numbers(packing.box().cells.size(), -1);
  std::vector<std::size_t> copies(pieces);
  for (const Option option : solution) {
    const auto [piece, cells] = packing.placement_of(option);
    for (const int cell : cells) numbers[cell] = static_cast<int>(piece + (copies[piece] * pieces));
    ++copies[piece];
  }
  return numbers;
}

}  // namespace

void bind_packing(nb::module_& module) {
  const auto parse = [](std::string_view text, const std::vector<std::string>& leave, const Search& search) {
    return interruptibly([&](const StopFlag& stop) {
      return Packing::parse(text, {.leave = leave, .budget = search.budget(stop)});
    });
  };
  const auto extent = [](const Packing& packing) {
    return nb::make_tuple(packing.box().layers, packing.box().rows, packing.box().columns);
  };
  const auto warnings = [](const Packing& packing) {
    return std::vector(packing.warnings().begin(), packing.warnings().end());
  };
  const auto solutions = [](const Packing& packing, bool distinct, std::uint64_t limit,
                            const Search& search) {
    const auto list = [=](const SolutionVisitor& visit, const CoverSettings& settings) {
      return packing.for_each(visit, settings, solutions_wanted(distinct));
    };
    return std::make_unique<SolutionStream>(list, limit, search);
  };
  const auto count = [](const Packing& packing, bool distinct, std::uint64_t limit, const Search& search) {
    return exact_count(interruptibly([&](const StopFlag& stop) {
      return packing.count(settings_for(search, limit, stop), solutions_wanted(distinct));
    }));
  };
  nb::class_<Packing>(module, "Packing")
      .def_static("parse", parse)
      .def_prop_ro("extent", extent)
      .def_prop_ro("warnings", warnings)
      .def("numbers_in_cells", &numbers_in_cells)
      .def("solutions", solutions)
      .def("count", count);
}

}  // namespace quadrille::python
