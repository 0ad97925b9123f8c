#include "cli/cover_answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/questions/questions.hpp"
#include "report/fields.hpp"

namespace quadrille::cli {
namespace {

/// A row for each option, whose name a spreadsheet will not take for a formula.
std::string as_csv(const PosedProblem& posed, std::span<const Option> solution, std::uint64_t number) {
  std::string text;
  for (const Option option : solution) {
    report::FieldWriter fields(text, report::Format::csv);
    fields.number("solution", number);
    fields.number("option", posed.number_of(option));
    fields.prose("name", posed.name_of(option));
    fields.word("cost", posed.costs().empty() ? "" : posed.text_of_cost(posed.costs()[option]));
    fields.end();
  }
  return text;
}

/// A large problem is itself much of what the program holds, with its names and its reader's tables.
void charge_for(const CoverProblem& problem, Budget& budget) {
  constexpr std::uint64_t kBytesAnItem = 150;
  constexpr std::uint64_t kBytesAnOption = 50;
  constexpr std::uint64_t kBytesFree = 1'000'000;
  const std::uint64_t bytes =
      (kBytesAnItem * problem.items().size()) + (kBytesAnOption * problem.option_count());
  if (budget.memory == 0 || bytes < kBytesFree) return;
  require_memory(budget, bytes + 1, "the problem itself");
  budget.memory -= bytes;
}

/// Whether the answer is some solutions, rather than counts or a diagram alone.
bool shows_solutions(const Arguments& arguments) {
  return !arguments.has("count") && !arguments.has("by-option") &&
         (!arguments.has("zdd") || arguments.has("sample"));
}

Status list_solutions(const Question& question) {
  CoverSettings settings = question.settings;
  if (!question.arguments.has("all") && !question.arguments.has("limit")) settings.limit = 1;
  const auto show = [&](std::span<const Option> solution) {
    question.write_solution(solution);
    return true;
  };
  return question.conclude_listing(question.posed.search(show, settings));
}

Status count_solutions(const Question& question) {
  const auto& [posed, settings, arguments, console, stopwatch, solutions_written] = question;
  const auto at_length = [&] {
    return count_at_length(question.posed.problem(), question.settings, question.arguments, question.console);
  };
  if (arguments.has("shard")) return write_shard(at_length(), arguments, console);
  if (!arguments.has("estimate")) {
    const Tally tally = arguments.has("checkpoint") ? at_length().tally : posed.search({}, settings);
    write_lone_count({run::kind_of_count(tally), tally.solutions}, arguments, console);
    return question.conclude(run::kind_of_count(tally), tally);
  }
  Output output;
  const Estimate estimate = posed.problem().estimate(sampling_from(arguments).value_or(Sampling{}), settings);
  write_lone_count(note_estimate(estimate, posed.name(), output), arguments, console);
  for (const std::string& message : output.messages) console.say(message);
  return conclude(output.summary, arguments, console);
}

}  // namespace

std::string PosedProblem::name_of(Option option) const {
  std::string text = text_of(option);
  text.pop_back();
  return text;
}

std::string PosedProblem::text_of_cost(std::int64_t units) const {
  const int decimals = cost_decimals();
  std::string digits = fmt::format("{:0{}}", std::abs(units), decimals + 1);
  digits.insert(digits.end() - decimals, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return (units < 0 ? "-" : "") + digits;
}

void PosedProblem::write_text(std::span<const Option> solution, std::string& text) const {
  for (const Option option : solution) text += text_of(option);
}

void PosedProblem::write_json(std::span<const Option> solution, std::string& text) const {
  std::vector<std::size_t> numbers;
  for (const Option option : solution) numbers.push_back(number_of(option));
  text += fmt::format(R"("options":[{}])", fmt::join(numbers, ","));
}

void Question::write_solution(std::span<const Option> solution, std::string_view preface) const {
  if (arguments.text("format") == "csv") {
    console.write(as_csv(posed, solution, ++solutions_written));
    return;
  }
  const bool as_json = wants_json();
  std::string text = as_json ? "{" : "";
  text += preface;
  as_json ? posed.write_json(solution, text) : posed.write_text(solution, text);
  text += as_json ? "}\n" : "\n";
  console.write(text);
}

Status Question::conclude(std::string_view outcome, const Tally& tally) const {
  const bool explains = arguments.has("explain") && tally.solutions == 0 && tally.ending == Ending::finished;
  const Status explained = explains ? write_reason(*this) : Status::done;
  run::Summary summary;
  summary.add(outcome, tally);
  const Status status = cli::conclude(summary, arguments, console);
  if (arguments.has("stats") && !settings.strategy_used->empty())
    console.note("strategy: " + *settings.strategy_used + '\n');
  return std::max(status, explained);
}

Status Question::conclude_listing(const Tally& tally) const {
  const Verdict verdict = run::verdict_of_listing(tally);
  const bool could_explain = !arguments.has("explain");
  if (verdict == Verdict::none)
    console.say(
        fmt::format("quadrille: there is no solution{}", could_explain ? "; --explain says why" : ""));
  if (tally.ending == Ending::budget) console.say("quadrille: the budget ran out");
  return std::max(conclude(name_of(verdict), tally),
                  verdict == Verdict::none ? Status::negative : Status::done);
}

Options cover_question_options() {
  Options counting = counting_options();
  std::ranges::find(counting, "seed", &OptionSpec::name)->help =
      "The seed of the probes or the strategy (default 1), or of --sample (default: a new one)";
  return join(
      {{{"all", "", "Write every solution"},
        {"count", "", "Count the solutions"},
        {"limit", "N", "Stop at N solutions"},
        {"by-option", "", "For each option, count the solutions that have it"},
        {"sample", "N", "Write N solutions, each drawn uniformly from all"},
        {"zdd", "FILE", "Write all solutions as a zero-suppressed decision diagram"},
        {"cheapest", "", "Write the solution of least cost, or with --limit the N cheapest"},
        {"explain", "", "If there is no solution, say why"},
        {"with", "A,B", "Only the solutions that have these options, by name or by number from 1", {}, true},
        {"without", "A,B", "Only the solutions that lack these options", {}, true},
        {"to",
         "FORMAT",
         "Write the problem for another solver",
         {io::kProblemFormatNames.begin(), io::kProblemFormatNames.end()}}},
       counting,
       {engine_option(&EngineInfo::exact_cover),
        format_option({"line", "csv", "json"},
                      "Default line. json numbers a solution's options from 1, and csv has a row for each")},
       budget_options(),
       run_options()});
}

void check_cover_questions(const Arguments& arguments) {
  arguments.exclude("to",
                    {"all", "count", "limit", "format", "by-option", "sample", "zdd", "cheapest", "explain"});
  arguments.exclude("all", {"count", "estimate", "shard"});
  for (const char* option : {"estimate", "shard", "checkpoint"}) arguments.require(option, "count");
  for (const char* option : {"by-option", "sample", "zdd"})
    arguments.exclude(option, {"all", "limit", "cheapest", "estimate", "shard", "checkpoint"});
  arguments.exclude("sample", {"count", "by-option"});
  arguments.exclude("cheapest", {"all", "count"});
  arguments.exclude("explain", {"estimate", "shard"});
  if (arguments.has("cheapest") && arguments.text("engine", "auto") != "auto")
    throw UsageError("--cheapest has a search of its own, and takes no --engine");
  if (arguments.text("format") == "csv" && arguments.has("html"))
    throw UsageError("--html goes with --format line or json");
  if (arguments.text("format") == "csv" && arguments.has("explain"))
    throw UsageError("--explain writes sentences or JSON, and no CSV");
  if (!arguments.has("sample") || arguments.has("probes")) sampling_from(arguments);
  shard_from(arguments);
  check_diagram_file(arguments);
}

Status answer_cover_questions(const PosedProblem& posed, const Arguments& arguments, Console& console) {
  std::string strategy;
  Question question{posed, cover_settings_from(arguments, console), arguments, console};
  charge_for(posed.problem(), question.settings.budget);
  question.settings.strategy_used = &strategy;
  question.settings.with = options_from(arguments, "with", posed);
  question.settings.without = options_from(arguments, "without", posed);
  if (const auto format = arguments.choice<io::ProblemFormat>("to", io::kProblemFormatNames))
    return write_statement(question, *format);
  if (arguments.text("format") == "csv" && shows_solutions(arguments))
    console.write("solution,option,name,cost\n");

  if (arguments.has("cheapest")) return answer_cheapest(question);
  if (arguments.has("by-option") || arguments.has("sample") || arguments.has("zdd"))
    return answer_from_diagram(question);
  return arguments.has("count") ? count_solutions(question) : list_solutions(question);
}

}  // namespace quadrille::cli
