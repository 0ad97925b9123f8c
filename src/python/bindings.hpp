// What the parts of the module quadrille._core share. quadrille/_core.pyi lists what they define.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <chrono>
#include <future>
#include <string>

#include "quadrille/search.hpp"

namespace quadrille::python {

namespace nb = nanobind;

void bind_grids(nb::module_& module);
void bind_sudoku(nb::module_& module);
void bind_cover(nb::module_& module);
void bind_compare(nb::module_& module);

/// The keyword arguments that every search takes.
struct Search {
  std::string engine;
  unsigned threads;
  double seconds;
};

using StopFlag = std::atomic<bool>;

/// How often a waiting call lets Python handle its signals.
inline constexpr std::chrono::milliseconds kPatience(20);

/// Runs Python's signal handlers, and throws what they raise. Call it without the interpreter lock.
inline void handle_signals() {
  const nb::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// Returns `work(stop)`, without the interpreter lock. Python handles signals only on its main thread, so the
/// work goes to another, and is stopped if a handler raises, as that of Ctrl-C does.
template <class Work>
auto interruptibly(const Work& work) {
  const nb::gil_scoped_release unlocked;
  StopFlag stop = false;
  auto result = std::async(std::launch::async, [&] { return work(stop); });
  try {
    while (result.wait_for(kPatience) != std::future_status::ready) handle_signals();
  } catch (...) {
    stop = true;
    throw;
  }
  return result.get();
}

/// Raises TimeoutError if the search ran out of time, since a lower bound must not pass for the answer.
inline void require_answer(const Tally& tally) {
  if (tally.ending != Ending::budget) return;
  PyErr_Format(PyExc_TimeoutError, "the time ran out after %s solutions",
               tally.solutions.to_string().c_str());
  throw nb::python_error();
}

inline nb::int_ exact_count(const Tally& tally) {
  require_answer(tally);
  return nb::int_(nb::str(tally.solutions.to_string().c_str()));
}

}  // namespace quadrille::python
