// The questions that can be asked of an exact-cover problem, for every command that poses one.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "quadrille/exact_cover.hpp"

namespace quadrille::cli {

/// An exact-cover problem as its author knows it.
class PosedProblem {
 public:
  virtual ~PosedProblem() = default;

  [[nodiscard]] virtual const CoverProblem& problem() const = 0;
  /// What messages call it.
  [[nodiscard]] virtual std::string name() const = 0;
  /// The lines with which its file opens.
  [[nodiscard]] virtual std::string comment() const = 0;
  /// An option's number for the user, from 1. It rises with the option.
  [[nodiscard]] virtual std::size_t number_of(Option option) const { return option + 1; }
  [[nodiscard]] virtual std::size_t last_number() const { return problem().option_count(); }
  /// With a line end.
  [[nodiscard]] virtual std::string text_of(Option option) const = 0;
  /// Whether that text is a name, by which --with and --without can call it.
  [[nodiscard]] virtual bool is_named(Option /*option*/) const { return false; }
  /// The text without its line end.
  [[nodiscard]] std::string name_of(Option option) const;

  /// A cost for each option, in units of 10^-cost_decimals(), or none at all.
  [[nodiscard]] virtual std::span<const std::int64_t> costs() const { return {}; }
  [[nodiscard]] virtual int cost_decimals() const { return 0; }
  /// With no zeros at the end of a fraction.
  [[nodiscard]] std::string text_of_cost(std::int64_t units) const;

  /// Appends a solution in the format `line`, with a line end.
  virtual void write_text(std::span<const Option> solution, std::string& text) const;
  /// Appends the members of its JSON object, without the braces.
  virtual void write_json(std::span<const Option> solution, std::string& text) const;

  /// As CoverProblem::for_each. Without a visitor, it counts.
  virtual Tally search(const std::function<bool(std::span<const Option>)>& visit,
                       const CoverSettings& settings) const {
    return problem().for_each(visit, settings);
  }
};

Options cover_question_options();

/// Throws UsageError for options that do not go together. Call it before reading the input.
void check_cover_questions(const Arguments& arguments);

Status answer_cover_questions(const PosedProblem& posed, const Arguments& arguments, Console& console);

}  // namespace quadrille::cli
