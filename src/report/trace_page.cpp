#include "report/trace_page.hpp"

#include <map>

#include "quadrille/engines.hpp"
#include "report/drawings.hpp"
#include "report/packing_text.hpp"
#include "report/trace_output.hpp"
#include "run/strategy_words.hpp"
#include "support/meter.hpp"

namespace quadrille::report {
namespace {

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
            {"endsAtFirst", total.ending == Ending::limit && total.solutions == 1},
            {"isBound", gave_up(total.ending)}}},
          {"events", events}};
}

Json subject_of(const CoverFile& file) {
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
  return {{"comment", file.comment}, {"items", std::move(items)}, {"options", std::move(options)}};
}

std::string with_traces(Json data, const Recording& recording) {
  data["version"] = QUADRILLE_VERSION;
  data["command"] = recording.command;
  data["answer"] = or_null(recording.answer);
  for (std::size_t i = 0; i < recording.traces.size(); ++i)
    data["traces"].push_back(trace_of(recording.traces[i], recording.totals[i]));
  return dump(data);
}

}  // namespace

std::string recording_as_json(const Recording& recording, const Grid& puzzle, const io::Notation& notation) {
  Json grid = grid_as_json(sudoku::view(puzzle), notation);
  const auto dances = [](const Trace& trace) { return find_engine(trace.engine).exact_cover; };
  if (puzzle.shape().has_constraints() && std::ranges::any_of(recording.traces, dances))
    grid["extension"] = extension_as_json(sudoku::view(puzzle));
  return with_traces({{"grid", std::move(grid)}}, recording);
}

std::string recording_as_json(const Recording& recording, const CoverFile& file) {
  return with_traces(subject_of(file), recording);
}

std::string recording_as_json(const Recording& recording, const Packing& packing) {
  Json subject = subject_of(cover_file_of(packing));
  std::map<std::string, int> cells;
  for (int cell = 0; cell < std::ssize(packing.box().cells); ++cell) {
    if (packing.box().cells[cell] != Packing::Box::Cell::absent) cells[packing.name_of_cell(cell)] = cell;
  }
  for (Json& item : subject["items"]) {
    if (const auto found = cells.find(item["name"]); found != cells.end()) item["cell"] = found->second;
  }
  for (Option option = 0; Json & own : subject["options"])
    own["placement"] = placement_as_json(packing, option++);
  subject["tray"] = tray_as_json(packing);
  return with_traces(std::move(subject), recording);
}

}  // namespace quadrille::report
