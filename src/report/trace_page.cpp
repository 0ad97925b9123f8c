#include "report/trace_page.hpp"

#include "io/grid_writer.hpp"
#include "quadrille/engines.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "report/trace_output.hpp"
#include "run/strategy_words.hpp"
#include "sudoku/verify.hpp"
#include "support/meter.hpp"

namespace quadrille::report {
namespace {

Json grid_of(const sudoku::Puzzle& puzzle, const io::Notation& notation) {
  constexpr std::array kRules = {"rows", "columns", "boxes", "regions", "diagonals", "windows", "places"};
  const Shape& shape = puzzle.shape;
  Json grid = {{"size", shape.size()},
               {"givens", std::vector<int>(puzzle.givens.begin(), puzzle.givens.end())},
               {"clash", {}}};
  for (int value = 1; value <= shape.size(); ++value)
    grid["symbols"].push_back(io::symbol_of(value, notation));
  for (int cell = 0; cell < shape.cell_count(); ++cell) grid["allowed"].push_back(puzzle.allowed(cell));
  for (int unit = 0; unit < shape.unit_count(); ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    const auto rule = static_cast<std::size_t>(shape.rule_of(unit));
    grid["units"].push_back({{"name", sudoku::unit_name(shape, unit)},
                             {"rule", rule < kRules.size() ? kRules[rule] : "units"},
                             {"full", unit < shape.full_unit_count()},
                             {"cells", std::vector(cells.begin(), cells.end())}});
  }
  if (const std::optional<sudoku::Clash> clash = sudoku::find_clash(shape, puzzle.givens))
    grid["clash"] = {{"unit", clash->unit}, {"cells", {clash->first, clash->second}}};
  return grid;
}

Json trace_of(const Trace& trace, const Tally& total) {
  constexpr std::array kEndings = {"finished", "limit", "budget", "interrupted"};
  std::vector<std::uint32_t> events;  // Three numbers each, which load faster than objects.
  for (const Event& event : trace.events)
    events.insert(events.end(), {static_cast<std::uint32_t>(event.kind), event.subject, event.branches});
  return {{"engine", trace.engine},
          {"strategy", run::describe_strategy(trace.engine)},
          {"dances", find_engine(trace.engine).exact_cover},
          {"verdict", name_of(trace.verdict)},
          {"ending", kEndings[static_cast<std::size_t>(trace.tally.ending)]},
          {"cut", trace.cut},
          {"total",
           {{"nodes", total.nodes.value_or(0)},
            {"solutions", total.solutions.to_string()},
            {"isBound", gave_up(total.ending)}}},
          {"events", events}};
}

std::string page_of(const Recording& recording, Json data) {
  data["answer"] = or_null(recording.answer);
  for (std::size_t i = 0; i < recording.traces.size(); ++i)
    data["traces"].push_back(trace_of(recording.traces[i], recording.totals[i]));
  return fill_page(Page::trace, dump(data));
}

}  // namespace

std::string recording_as_page(const Recording& recording, const Grid& puzzle, const io::Notation& notation) {
  return page_of(recording, {{"grid", grid_of(sudoku::view(puzzle), notation)}});
}

std::string recording_as_page(const Recording& recording, const CoverFile& file) {
  Json items = Json::array();
  for (const ItemRule& rule : file.problem.items())
    items.push_back(
        {{"name", rule.name}, {"primary", rule.primary}, {"lower", rule.lower}, {"upper", rule.upper}});
  Json options = Json::array();
  for (Option option = 0; option < file.problem.option_count(); ++option) {
    std::vector<Item> used;
    std::vector<std::uint32_t> colours;
    for (const Use use : file.problem.uses_of(option)) {
      used.push_back(use.item);
      colours.push_back(use.colour);
    }
    options.push_back({{"name", name_of_option(file, option)}, {"items", used}});
    if (std::ranges::max(colours) != 0) options.back()["colours"] = colours;
  }
  return page_of(recording, {{"items", std::move(items)}, {"options", std::move(options)}});
}

}  // namespace quadrille::report
