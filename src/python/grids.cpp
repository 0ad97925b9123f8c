// Grids from arrays, text and files, and back.

#include "grids.hpp"

#include <nanobind/ndarray.h>
#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <type_traits>

#include "bindings.hpp"
#include "io/puzzle_reader.hpp"
#include "io/variants/drawings.hpp"
#include "io/variants/variants.hpp"
#include "quadrille/files.hpp"

namespace quadrille::python {
namespace {

/// Indexed by grid, row and column, with any strides.
using AnyArray = nb::ndarray<nb::ro, nb::ndim<3>, nb::device::cpu>;

/// False unless each is a whole number from 0 to `size`. Integers take no branch, so the loop is vectorised.
template <class Number>
bool narrow(const Number* numbers, std::ptrdiff_t stride, std::span<Value> values, Value size) {
  if constexpr (std::is_floating_point_v<Number>) {
    for (Value& value : values) {
      if (!(*numbers >= 0 && *numbers <= size)) return false;
      value = static_cast<Value>(*numbers);
      if (value != *numbers) return false;
      numbers += stride;
    }
    return true;
  } else {
    Number all_bits = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(values); ++i) {
      all_bits |= numbers[i * stride];
      values[i] = static_cast<Value>(numbers[i * stride]);
    }
    Value largest = 0;
    for (const Value value : values) largest = std::max(largest, value);
    return all_bits == static_cast<Value>(all_bits) && largest <= size;
  }
}

template <class Number>
std::size_t narrow_all(const AnyArray& array, Grids& grids) {
  const std::ptrdiff_t size = grids.shape.size();
  // Where rows follow each other evenly, a grid is one run of numbers.
  const std::ptrdiff_t run = array.stride(1) == size * array.stride(2) ? size * size : size;
  for (std::size_t index = 0; index < grids.count(); ++index) {
    const Number* row =
        static_cast<const Number*>(array.data()) + (static_cast<std::ptrdiff_t>(index) * array.stride(0));
    for (std::ptrdiff_t cell = 0; cell < size * size; cell += run, row += array.stride(1)) {
      if (!narrow(row, array.stride(2), grids.values_of(index, 1).subspan(cell, run), size)) return index;
    }
  }
  return grids.count();
}

/// The grids before the first that holds something other than a value. The array's type is the first or one
/// of the rest; a signed integer passes for unsigned, which puts a negative one out of range.
template <class Number, class... Rest>
Grids from_array(const AnyArray& array, const Shape& shape) {
  const bool fractional = array.dtype().code == nb::dtype<double>().code;
  if (array.itemsize() != sizeof(Number) || fractional != std::is_floating_point_v<Number>) {
    if constexpr (sizeof...(Rest) != 0) return from_array<Rest...>(array, shape);
    throw std::invalid_argument("the array's type is not supported");
  }
  if (std::cmp_not_equal(array.shape(1), shape.size()) || array.shape(2) != array.shape(1))
    throw std::invalid_argument("the array does not fit the shape");
  Grids grids = Grids::blank(shape, array.shape(0));
  grids.values.resize(narrow_all<Number>(array, grids) * shape.cell_count());
  return grids;
}

/// The records of a text or a file. A grid that is unlike the first counts as a fault.
struct Reading {
  Grids grids;
  std::vector<std::size_t> lines;
  std::vector<std::pair<std::size_t, std::string>> faults;

  void add(const Record& record) {
    if (!record.puzzle) {
      faults.emplace_back(record.line, record.fault);
      return;
    }
    if (lines.empty()) grids = {record.puzzle->shape(), record.symbols};
    if (record.puzzle->shape() != grids.shape ||
        (!lines.empty() && record.puzzle->pencilmarks().empty() != grids.pencilmarks.empty())) {
      faults.emplace_back(record.line, "this grid is not of the same size and kind as the first");
      return;
    }
    grids.add(*record.puzzle);
    lines.push_back(record.line);
  }
};

Reading read_file(const nb::bytes& path, const ReadOptions& options) {
  constexpr std::size_t kRecordsBetweenSignals = 16'384;
  const std::string name(path.c_str(), path.size());
  const Unlocked unlocked;
  Reading reading;
  std::size_t records = 0;
  io::read_puzzles(io::Input::open(name, [&] { unlocked.handle_signals(); }), options,
                   [&](const Record& record) {
                     reading.add(record);
                     if (++records % kRecordsBetweenSignals == 0) unlocked.handle_signals();
                     return true;
                   });
  return reading;
}

Reading read_text(std::string text, const ReadOptions& options) {
  Reading reading;
  for (const Record& record : parse_puzzles(std::move(text), options)) reading.add(record);
  return reading;
}

ReadOptions options_for(std::optional<std::pair<int, int>> box,
                        const std::optional<std::vector<int>>& regions, bool latin, std::vector<Rule> rules,
                        std::string symbols, std::string column) {
  std::optional<Shape> shape;
  if (box) shape = Shape::sudoku(box->first, box->second);
  if (regions) shape = shape ? shape->with_regions(*regions) : Shape::jigsaw(*regions);
  return {.column = std::move(column),
          .symbols = std::move(symbols),
          .shape = shape,
          .latin = latin,
          .rules = std::move(rules)};
}

}  // namespace

Grids Grids::blank(const Shape& shape, std::size_t count) {
  Grids grids{shape};
  grids.values.reserve(count * shape.cell_count());
#ifdef MADV_HUGEPAGE  // As NumPy does: the first touch of each small page costs more than filling it.
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  void* start = grids.values.data();
  std::size_t bytes = grids.values.capacity();
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  grids.values.resize(count * shape.cell_count());
  return grids;
}

void bind_grids(nb::module_& module) {
  nb::enum_<Rule>(module, "Rule")
      .value("diagonal", Rule::diagonal)
      .value("windoku", Rule::windoku)
      .value("disjoint", Rule::disjoint)
      .value("antiknight", Rule::antiknight)
      .value("antiking", Rule::antiking)
      .value("nonconsecutive", Rule::nonconsecutive);
  nb::class_<Shape>(module, "Shape")
      .def_prop_ro("size", &Shape::size)
      .def_prop_ro("cell_count", &Shape::cell_count);
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def_prop_ro("size", &ReadOptions::size)
      .def_prop_ro("overlaps",
                   [](const ReadOptions& options) { return options.shape && !options.shape->is_square(); })
      .def("shape_of", &ReadOptions::shape_of)
      .def("with_grids", &io::with_grids);
  module.def("options_for", &options_for, nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg());
  module.def("read_regions", &read_regions);

  nb::class_<Grids>(module, "Grids")
      .def("__len__", &Grids::count)
      .def_ro("shape", &Grids::shape)
      .def_ro("symbols", &Grids::symbols)
      .def_prop_ro("has_pencilmarks", [](const Grids& grids) { return !grids.pencilmarks.empty(); })
      .def("has_own_rules",
           [](const Grids& grids, const ReadOptions& options) {
             return io::has_own_rules(grids.shape, options);
           })
      .def("options_for_answers",
           [](const Grids& grids) { return ReadOptions{.symbols = grids.symbols, .shape = grids.shape}; })
      .def(
          "array",
          [](Grids& grids) {
            const std::size_t cells = grids.shape.cell_count();
            return nb::ndarray<nb::numpy, Value>(grids.values.data(), {grids.count(), cells});
          },
          nb::rv_policy::reference_internal)
      .def("strings", [](const Grids& grids) {
        std::vector<std::string> lines;
        for (std::size_t index = 0; index < grids.count(); ++index)
          lines.emplace_back(format_puzzle(grids[index], OutputFormat::line, grids.symbols)).pop_back();
        return lines;
      });
  module.def("from_array",
             &from_array<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, float, double>,
             nb::call_guard<Unlocked>());

  nb::class_<Reading>(module, "Reading")
      .def_ro("grids", &Reading::grids)
      .def_ro("lines", &Reading::lines)
      .def_ro("faults", &Reading::faults);
  module.def("read_file", &read_file).def("read_text", &read_text, nb::call_guard<Unlocked>());
}

}  // namespace quadrille::python
