#include "bindings.hpp"
#include "quadrille/files.hpp"
#include "quadrille/setter.hpp"
#include "support/cores.hpp"

NB_MODULE(_core, module) {
  using namespace quadrille;
  using namespace quadrille::python;

  nb::set_leak_warnings(false);  // A daemon thread may well hold one of our objects at exit.
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      PyErr_Format(PyExc_ValueError, "%s", error.what());  // Unlike PyErr_SetString, it bears bad UTF-8.
    } catch (const GaveUp& error) {
      PyErr_SetString(PyExc_TimeoutError, error.what());
    } catch (const CutShort&) {
      PyErr_SetString(PyExc_TimeoutError, "the time ran out");
    } catch (const OutOfMemory& error) {
      PyErr_SetString(PyExc_MemoryError, error.what());
    }
  });
  nb::class_<Search>(module, "Search")
      .def(nb::init<std::string, unsigned, double, std::uint64_t>())
      .def_ro("engine", &Search::engine)
      .def_ro("threads", &Search::threads)
      .def_rw("seconds", &Search::seconds)
      .def_rw("seed", &Search::seed)
      .def_rw("with_options", &Search::with)
      .def_rw("without_options", &Search::without);
  module.def("available_cores", &available_cores);
  bind_cover_file(module);
  bind_grids(module);
  bind_sudoku(module);
  bind_cover(module);
  bind_packing(module);
  bind_estimates(module);
  bind_compare(module);
}
