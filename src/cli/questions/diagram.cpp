// Questions about all the solutions at once.

#include "quadrille/diagram.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/output_file.hpp"
#include "cli/questions/questions.hpp"

namespace quadrille::cli {
namespace {

constexpr OutputFile::Kind kDiagramFile = {"--zdd", "diagram", "solutions.zdd",
                                           [](std::string_view start) { return start.starts_with("2: (~"); }};

/// Writing an answer can take far longer than finding it, so each record asks the budget first.
void require_time(const Meter& meter) {
  if (const std::optional<Ending> ending = meter.expired()) throw CutShort(*ending);
}

void write_option_counts(const Question& question, const std::vector<Count>& counts, const Meter& meter) {
  const std::string format = question.arguments.text("format", "line");
  if (format == "csv") question.console.write("option,count\n");
  std::size_t number = 1;
  const auto write = [&](const Count& count, const std::string& text) {
    require_time(meter);
    if (format == "json") {
      question.console.write(fmt::format("{{\"option\":{},\"count\":\"{}\"}}\n", number, count.to_string()));
    } else if (format == "csv") {
      question.console.write(fmt::format("{},{}\n", number, count.to_string()));
    } else {
      question.console.write(count.to_string() + '\t' + text);
    }
    ++number;
  };
  // Options that were dropped keep their places.
  for (Option option = 0; option < counts.size(); ++option) {
    while (number < question.posed.number_of(option)) write(0, "\n");
    write(counts[option], question.posed.text_of(option));
  }
  while (number <= question.posed.last_number()) write(0, "\n");
}

void write_diagram(const Question& question, const Diagram& diagram, const OutputFile& file) {
  std::vector<std::size_t> numbers;
  for (Option option = 0; option < question.posed.problem().option_count(); ++option)
    numbers.push_back(question.posed.number_of(option));
  file.write([&](std::ostream& stream) { diagram.write_zdd(stream, numbers, question.with_time_left()); });
}

}  // namespace

void check_diagram_file(const Arguments& arguments) {
  if (!arguments.has("zdd")) return;
  if (arguments.text("zdd") == "-") throw UsageError("--zdd takes the name of a file, or /dev/stdout");
  const OutputFile file(arguments.text("zdd"), kDiagramFile);
}

Status answer_from_diagram(const Question& question) try {
  const Arguments& arguments = question.arguments;
  const std::optional<std::uint64_t> samples = arguments.integer("sample", 1);
  const std::uint64_t seed = samples ? seed_from(arguments, question.console) : 0;
  std::optional<OutputFile> file;
  if (arguments.has("zdd")) file.emplace(arguments.text("zdd"), kDiagramFile);

  const Meter meter(Job{.budget = question.with_time_left().budget});
  const Diagram diagram(question.posed.problem(), question.settings);
  if (file) write_diagram(question, diagram, *file);
  const Tally tally{diagram.count(), Ending::finished, {}, {}};
  if (samples) {
    for (const std::vector<Option>& solution : diagram.sample(*samples, seed, question.with_time_left())) {
      require_time(meter);
      question.write_solution(solution);
    }
    return question.conclude_listing(tally);
  }
  if (arguments.has("by-option")) {
    write_option_counts(question, diagram.option_counts(question.with_time_left()), meter);
  } else if (arguments.has("count")) {
    write_lone_count({run::kExact, diagram.count()}, arguments, question.console);
  }
  return question.conclude(run::kExact, tally);
} catch (const CutShort& cut) {
  return question.conclude_listing({0, cut.ending, {}, {}});
}

}  // namespace quadrille::cli
