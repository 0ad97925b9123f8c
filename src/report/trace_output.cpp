#include "report/trace_output.hpp"

#include <fmt/format.h>

#include "io/grid_writer.hpp"
#include "quadrille/engines.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::report {
namespace {

using Kind = Event::Kind;

std::string fields_of(const Event& event, const Shape& shape, const io::Notation& notation) {
  const int size = shape.size();
  const auto subject = static_cast<int>(event.subject);
  const std::string value = io::symbol_of((subject % size) + 1, notation);
  if (event.kind == Kind::solution) return "";
  if (event.kind != Kind::choose)
    return fmt::format(R"(,"cell":"{}","value":"{}")", sudoku::cell_name(shape, subject / size), value);
  const std::string what = subject < shape.cell_count()
                               ? fmt::format(R"("cell":"{}")", sudoku::cell_name(shape, subject))
                               : fmt::format(R"("unit":"{}","value":"{}")",
                                             sudoku::unit_name(shape, (subject / size) - size), value);
  return fmt::format(R"(,"item":{},{},"branches":{})", subject, what, event.branches);
}

Json grid_of(const sudoku::Puzzle& puzzle, const io::Notation& notation) {
  const Shape& shape = puzzle.shape;
  Json grid = {{"size", shape.size()},
               {"givens", std::vector<int>(puzzle.givens.begin(), puzzle.givens.end())}};
  for (int value = 1; value <= shape.size(); ++value)
    grid["symbols"].push_back(io::symbol_of(value, notation));
  for (int cell = 0; cell < shape.cell_count(); ++cell) grid["allowed"].push_back(puzzle.allowed(cell));
  for (int unit = 0; unit < shape.unit_count(); ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    grid["units"].push_back(
        {{"name", sudoku::unit_name(shape, unit)}, {"cells", std::vector(cells.begin(), cells.end())}});
  }
  return grid;
}

}  // namespace

std::string trace_as_json(const Trace& trace, const sudoku::Puzzle& puzzle, const io::Notation& notation) {
  constexpr std::array kNames = {"choose", "reject", "place", "undo", "solution"};
  std::string text;
  for (const Event& event : trace.events) {
    text +=
        fmt::format(R"({{"engine":"{}","event":"{}"{}}})", trace.engine,
                    kNames[static_cast<std::size_t>(event.kind)], fields_of(event, puzzle.shape, notation));
    text += '\n';
  }
  const Json end = {{"engine", trace.engine},
                    {"event", "end"},
                    {"verdict", name_of(trace.verdict)},
                    {"nodes", or_null(trace.tally.nodes)},
                    {"guesses", or_null(trace.tally.guesses)},
                    {"cut", trace.cut}};
  return text + dump(end) + '\n';
}

std::string traces_as_page(std::span<const Trace> traces, const sudoku::Puzzle& puzzle,
                           const io::Notation& notation) {
  Json data = {{"grid", grid_of(puzzle, notation)}};
  for (const Trace& trace : traces) {
    std::vector<std::uint32_t> events;  // Three numbers each, which load faster than objects.
    for (const Event& event : trace.events) {
      events.insert(events.end(), {static_cast<std::uint32_t>(event.kind), event.subject, event.branches});
    }
    data["traces"].push_back({{"engine", trace.engine},
                              {"strategy", find_engine(trace.engine).strategy},
                              {"verdict", name_of(trace.verdict)},
                              {"cut", trace.cut},
                              {"events", events}});
  }
  return fill_page(Page::trace, dump(data));
}

}  // namespace quadrille::report
