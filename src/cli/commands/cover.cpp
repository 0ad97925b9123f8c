#include <array>

#include "cli/common_options.hpp"
#include "cli/cover_answers.hpp"
#include "cli/inputs.hpp"
#include "io/rows.hpp"

namespace quadrille::cli {
namespace {

// In the order of CoverFormat.
constexpr std::array kCoverFormatNames = {"auto", "knuth", "matrix", "lists", "orlib", "ec"};

Options cover_input_options() {
  return {
      {"input-format",
       "F",
       "Default: Knuth's format or a 0/1 matrix, from the content",
       {kCoverFormatNames.begin(), kCoverFormatNames.end()}},
      {"name-column", "NAME", "In a table: the column of the options' names, by heading or by number from 1"},
      {"items-column", "NAME", "In a table of lists: the column of their items, as words or as Python lists"},
      {"cost-column", "NAME", "In a table: the column of their costs"},
      {"skip-columns", "A,B", "In a table: the columns that are no items", {}, true}};
}

CoverReadOptions cover_read_options_from(const Arguments& arguments) {
  std::vector<std::string> skipped;
  for (const std::string& list : arguments.all("skip-columns"))
    std::ranges::copy(io::Heading(',', list).names, std::back_inserter(skipped));
  return {arguments.choice<CoverFormat>("input-format", kCoverFormatNames).value_or(CoverFormat::automatic),
          arguments.text("name-column"), arguments.text("items-column"), arguments.text("cost-column"),
          skipped};
}

class PosedFile final : public PosedProblem {
 public:
  PosedFile(CoverFile file, std::string name) : file_(std::move(file)), name_(std::move(name)) {}

  [[nodiscard]] const CoverProblem& problem() const override { return file_.problem; }
  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string comment() const override { return file_.comment; }
  [[nodiscard]] std::size_t number_of(Option option) const override { return file_.number_of(option); }
  [[nodiscard]] std::size_t last_number() const override {
    return file_.problem.option_count() + file_.dropped_before.size();
  }
  [[nodiscard]] std::string text_of(Option option) const override {
    return std::string(file_.text_of(option));
  }
  [[nodiscard]] bool is_named(Option option) const override { return file_.is_named[option]; }
  [[nodiscard]] std::span<const std::int64_t> costs() const override { return file_.costs; }
  [[nodiscard]] int cost_decimals() const override { return file_.cost_decimals; }
  void write_text(std::span<const Option> solution, std::string& text) const override {
    for (const Option option : solution) text += file_.text_of(option);
  }

 private:
  CoverFile file_;
  std::string name_;
};

Status cover_file(const Arguments& arguments, Console& console) {
  check_cover_questions(arguments);
  const std::vector<std::string> operands = operands_or_standard_input(arguments);
  if (operands.size() != 1) throw UsageError("cover takes one file");
  CoverFile file = read_cover(operands[0], cover_read_options_from(arguments));
  for (const std::string& warning : file.warnings) console.say(warning);
  return answer_cover_questions(PosedFile(std::move(file), run::name_of_operand(operands[0])), arguments,
                                console);
}

}  // namespace

Command cover_command() {
  return {"cover",
          "[FILE]",
          "Solve any exact-cover problem",
          "A solution is its options, one a line, and then an empty line.",
          join({cover_question_options(), cover_input_options()}),
          {"quadrille cover data/queens-8.dlx", "quadrille cover --count data/queens-8.dlx"},
          cover_file};
}

}  // namespace quadrille::cli
