#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cli/common_options.hpp"
#include "cli/counting.hpp"
#include "cli/cover_answers.hpp"
#include "cli/inputs.hpp"
#include "cli/packing_file.hpp"
#include "cli/page_file.hpp"
#include "cli/questions/questions.hpp"
#include "report/packing_text.hpp"

namespace quadrille::cli {
namespace {

bool output_shows_colour() {
  const auto value_of = [](const char* variable) {
    const char* const value = std::getenv(variable);
    return std::string_view(value != nullptr ? value : "");
  };
  return isatty(STDOUT_FILENO) != 0 && value_of("NO_COLOR").empty() && value_of("TERM") != "dumb";
}

class PosedPacking final : public PosedProblem {
 public:
  /// Each solution that is written also goes to `sheet`.
  PosedPacking(const Packing& packing, std::string name, Packing::Solutions wanted,
               report::PackingSheet& sheet)
      : packing_(packing), name_(std::move(name)), wanted_(wanted), sheet_(sheet) {}

  [[nodiscard]] const CoverProblem& problem() const override { return packing_.problem(); }
  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string comment() const override { return packing_.comment(); }
  [[nodiscard]] std::string text_of(Option option) const override {
    return report::text_of_placement(packing_, option);
  }

  void write_text(std::span<const Option> solution, std::string& text) const override {
    const std::string picture = packing_.picture_of(solution);
    text += in_colour_ ? report::in_colour(picture) : picture;
    add_to_sheet(solution);
  }

  void write_json(std::span<const Option> solution, std::string& text) const override {
    PosedProblem::write_json(solution, text);
    text += ',' + report::solution_as_members(packing_, solution);
    add_to_sheet(solution);
  }

  Tally search(const std::function<bool(std::span<const Option>)>& visit,
               const CoverSettings& settings) const override {
    const Tally tally = packing_.for_each(visit, settings, wanted_);
    if (tally.ending == Ending::finished) all_ = tally.solutions;
    return tally;
  }

  /// Unless the listing was whole, this counts the solutions, and gives up if that is not quick.
  [[nodiscard]] report::Extent extent(const Arguments& arguments, Console& console) const {
    constexpr double kSecondsToCount = 2;
    CoverSettings settings{.threads = threads_from(arguments),
                           .budget = budget_from(arguments, console),
                           .with = options_from(arguments, "with", *this),
                           .without = options_from(arguments, "without", *this)};
    settings.budget.seconds = std::min(settings.budget.seconds, kSecondsToCount);
    const Tally tally = all_ ? Tally{*all_, Ending::finished, {}, {}} : count_if_possible(settings);
    const bool is_random = arguments.has("sample");  // A sample may have one solution many times.
    const std::size_t seen = is_random ? std::min<std::size_t>(sheet_.total(), 1) : sheet_.total();
    const char* const order = arguments.has("cheapest") ? "cheapest" : "first";
    return {.selection = is_random ? "random" : order,
            .all = std::max(tally.solutions, Count(seen)),
            .is_exact = tally.ending == Ending::finished,
            .is_distinct = wanted_ == Packing::Solutions::distinct,
            .is_restricted = !settings.with.empty() || !settings.without.empty()};
  }

 private:
  [[nodiscard]] Tally count_if_possible(const CoverSettings& settings) const try {
    return packing_.count(settings, wanted_);
  } catch (const OutOfMemory&) {
    return {0, Ending::budget, {}, {}};
  }

  void add_to_sheet(std::span<const Option> solution) const {
    sheet_.add({solution.begin(), solution.end()}, packing_.box().cells.size());
  }

  const Packing& packing_;
  std::string name_;
  Packing::Solutions wanted_;
  report::PackingSheet& sheet_;
  mutable std::optional<Count> all_;  // Once a search has met them all.
  bool in_colour_ = output_shows_colour();
};

/// A count that is cut short has its record, even if its search has not begun.
Packing parse_for_question(const std::string& operand, std::string_view text, const Arguments& arguments,
                           Console& console) try {
  return parse_packing(operand, text, budget_from(arguments, console), arguments, console);
} catch (const CutShort& cut) {
  const auto is_given = [&](const char* option) { return arguments.has(option); };
  if (is_given("count") &&
      std::ranges::none_of(std::array{"estimate", "shard", "by-option", "zdd"}, is_given))
    write_lone_count({run::kind_of_count({0, cut.ending, {}, {}}), 0}, arguments, console);
  throw;
}

Status pack(const Arguments& arguments, Console& console) {
  check_cover_questions(arguments);
  arguments.exclude("distinct",
                    {"estimate", "shard", "checkpoint", "by-option", "sample", "zdd", "cheapest"});
  arguments.exclude("html", {"count", "by-option", "zdd"});
  arguments.exclude("to", {"distinct", "html"});
  const std::vector<std::string> operands = operands_or_standard_input(arguments);
  if (operands.size() != 1) throw UsageError("pack takes one file");
  const std::optional<PageFile> page = page_from(arguments);
  const std::string text = read_packing_text(operands[0]);
  const Stopwatch stopwatch;
  const Packing packing = parse_for_question(operands[0], text, arguments, console);
  const Arguments rest = arguments.after(stopwatch.seconds());
  const std::string name = run::name_of_operand(operands[0]);
  const auto wanted = arguments.has("distinct") ? Packing::Solutions::distinct : Packing::Solutions::all;
  report::PackingSheet sheet;
  const PosedPacking posed(packing, name, wanted, sheet);
  const Status status = answer_cover_questions(posed, rest, console);
  if (page) {
    const report::Extent extent = posed.extent(arguments.after(stopwatch.seconds()), console);
    page->write_sheet(console, sheet, packing, extent, name, command_line_of("pack", arguments));
  }
  return status;
}

}  // namespace

Command pack_command() {
  return {
      "pack",
      "[FILE]",
      "Fit pieces into a board, flat or solid",
      "FILE draws the puzzle, as in the two lines 'board 6x10' and 'pieces pentominoes'; or 'board' or\n"
      "'piece NAME [COUNT]' above a picture of # and '.'. A solution is a picture, and then an empty line.",
      join({{{"distinct", "", "One solution for each class under the puzzle's rotations and reflections"},
             leave_option(),
             {"html", "FILE", "Also write the solutions as a page of drawings"}},
            cover_question_options()}),
      {"quadrille pack data/pentominoes.pack", "quadrille pack --count --distinct data/soma.pack",
       "quadrille pack --limit 6 --distinct --html soma.html data/soma.pack"},
      pack};
}

}  // namespace quadrille::cli
