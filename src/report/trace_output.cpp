#include "report/trace_output.hpp"

#include <fmt/format.h>

#include "io/grid_writer.hpp"
#include "report/json.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::report {
namespace {

using Kind = Event::Kind;

std::string fields_of(const Event& event, const Shape& shape, const io::Notation& notation) {
  const int size = shape.size();
  const auto subject = static_cast<int>(event.subject);
  const std::string value = io::symbol_of((subject % size) + 1, notation);
  if (event.kind == Kind::solution || event.kind == Kind::restart) return "";
  // The options and items of constraints follow those of the grid, and have only their numbers.
  if (event.kind != Kind::choose) {
    if (subject / size >= shape.cell_count()) return fmt::format(R"(,"option":{})", subject + 1);
    return fmt::format(R"(,"cell":"{}","value":"{}")", sudoku::cell_name(shape, subject / size), value);
  }
  const int unit = (subject - shape.cell_count()) / size;
  if (unit >= shape.full_unit_count())
    return fmt::format(R"(,"item":{},"branches":{})", subject, event.branches);
  const std::string what =
      subject < shape.cell_count()
          ? fmt::format(R"("cell":"{}")", sudoku::cell_name(shape, subject))
          : fmt::format(R"("unit":"{}","value":"{}")", sudoku::unit_name(shape, unit),
                        io::symbol_of(((subject - shape.cell_count()) % size) + 1, notation));
  return fmt::format(R"(,"item":{},{},"branches":{})", subject, what, event.branches);
}

std::string fields_of(const Event& event, const CoverFile& file) {
  if (event.kind == Kind::solution || event.kind == Kind::restart) return "";
  if (event.kind != Kind::choose)
    return fmt::format(R"(,"option":{},"name":{})", event.subject + 1,
                       dump(name_of_option(file, event.subject)));
  return fmt::format(R"(,"item":{},"name":{},"branches":{})", event.subject,
                     dump(file.problem.items()[event.subject].name), event.branches);
}

std::string lines_of(const Trace& trace, const std::function<std::string(const Event&)>& describe,
                     const Json& ending) {
  constexpr std::array kNames = {"choose", "reject", "place", "undo", "solution", "restart"};
  const std::string engine = dump(trace.engine);
  std::string text;
  for (const Event& event : trace.events) {
    text += fmt::format(R"({{"engine":{},"event":"{}"{}}})", engine,
                        kNames[static_cast<std::size_t>(event.kind)], describe(event));
    text += '\n';
  }
  Json end = {{"engine", trace.engine},
              {"event", "end"},
              {"verdict", name_of(trace.verdict)},
              {"nodes", or_null(trace.tally.nodes)},
              {"guesses", or_null(trace.tally.guesses)},
              {"cut", trace.cut}};
  end.update(ending);
  return text + dump(end) + '\n';
}

}  // namespace

std::string trace_as_json(const Trace& trace, const Shape& shape, const io::Notation& notation) {
  return lines_of(
      trace, [&](const Event& event) { return fields_of(event, shape, notation); }, Json::object());
}

std::string trace_as_json(const Trace& trace, const CoverFile& file) {
  return lines_of(trace, [&](const Event& event) { return fields_of(event, file); },
                  {{"solutions", trace.tally.solutions.to_string()}});
}

std::string_view name_of_option(const CoverFile& file, Option option) {
  const std::string_view line = file.text_of(option);
  return line.substr(0, line.find('\n'));
}

}  // namespace quadrille::report
