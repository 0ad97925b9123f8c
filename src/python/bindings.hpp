// What the parts of the module quadrille._core share. quadrille/_core.pyi lists what they define.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <string>

#include "quadrille/exact_cover.hpp"

namespace quadrille::python {

namespace nb = nanobind;

void bind_cover_file(nb::module_& module);
void bind_grids(nb::module_& module);
void bind_sudoku(nb::module_& module);
void bind_cover(nb::module_& module);
void bind_packing(nb::module_& module);
void bind_estimates(nb::module_& module);
void bind_compare(nb::module_& module);

using StopFlag = std::atomic<bool>;

/// The keyword arguments that every search takes.
struct Search {
  std::string engine;
  unsigned threads;
  double seconds;
  std::uint64_t memory;
  std::uint64_t seed = 1;
  std::vector<Option> with = {};  ///< These two are for exact cover.
  std::vector<Option> without = {};

  [[nodiscard]] Budget budget(const StopFlag& stop) const {
    return {.seconds = seconds, .interrupt = &stop, .memory = memory};
  }
};

/// How often a waiting call lets Python handle its signals.
inline constexpr std::chrono::milliseconds kPatience(20);

/// Releases the interpreter lock while it lives. Use it in place of nanobind's guards, which abort the
/// process if a daemon thread comes back for the lock while the interpreter exits.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock(); }

  /// Runs Python's signal handlers, and throws what they raise.
  void handle_signals() const {
    lock();
    std::exception_ptr raised;
    if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
    PyEval_SaveThread();
    if (raised) std::rethrow_exception(raised);
  }

 private:
  /// Before 3.14, an interpreter that is exiting ends the thread here by unwinding it, which no destructor
  /// survives. So the thread sleeps until the process ends, as it does from 3.14 on.
  void lock() const {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      for (;;) pause();
    }
  }

  PyThreadState* thread_ = PyEval_SaveThread();
};

/// Returns `work(stop)`, without the interpreter lock. Python handles signals only on its main thread, so the
/// work goes to another, and is stopped if a handler raises, as that of Ctrl-C does.
template <class Work>
auto interruptibly(const Work& work) {
  const Unlocked unlocked;
  StopFlag stop = false;
  auto result = std::async(std::launch::async, [&] { return work(stop); });
  try {
    while (result.wait_for(kPatience) != std::future_status::ready) unlocked.handle_signals();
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

/// In pieces, since Python refuses to parse a long run of digits. Its limit can be set as low as 640.
inline nb::int_ to_int(const Count& count) {
  constexpr std::size_t kPiece = 600;
  const auto parse = [](const std::string& digits) { return nb::int_(nb::str(digits.c_str())); };
  const std::string digits = count.to_string();
  nb::object number = parse(digits.substr(0, kPiece));
  for (std::size_t start = kPiece; start < digits.size(); start += kPiece) {
    const std::string piece = digits.substr(start, kPiece);
    number = (number * parse('1' + std::string(piece.size(), '0'))) + parse(piece);
  }
  return nb::int_(number);
}

inline nb::int_ exact_count(const Tally& tally) {
  require_answer(tally);
  return to_int(tally.solutions);
}

}  // namespace quadrille::python
