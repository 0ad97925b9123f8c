// Why there is no solution, in sentences or as JSON.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "cli/questions/questions.hpp"
#include "quadrille/prices.hpp"
#include "report/json.hpp"
#include "run/with_as_items.hpp"

namespace quadrille::cli {
namespace {

std::string name_of_item(const CoverProblem& problem, Item item) {
  const std::string& name = problem.items()[item].name;
  return name.empty() ? std::to_string(item + 1) : name;
}

std::string times(std::uint64_t uses) { return uses == 1 ? "once" : fmt::format("{} times", uses); }

std::string as_json(const CoverProblem& problem, const Reason& reason) {
  std::vector<std::string> entries;
  for (const Item item : reason.conflict) entries.push_back(report::dump(name_of_item(problem, item)));
  if (reason.kind != Reason::Kind::weights) {
    return fmt::format("{{\"reason\":\"{}\",\"items\":[{}]}}\n",
                       reason.kind == Reason::Kind::parity ? "parity" : "conflict", fmt::join(entries, ","));
  }
  for (Item item = 0; item < reason.weights.size(); ++item) {
    if (reason.weights[item] != 0)
      entries.push_back(
          fmt::format("{}:{}", report::dump(name_of_item(problem, item)), reason.weights[item]));
  }
  return fmt::format("{{\"reason\":\"weights\",\"weights\":{{{}}}}}\n", fmt::join(entries, ","));
}

std::string conflict_in_words(const CoverProblem& problem, const Reason& reason) {
  std::vector<std::string> names;
  std::uint64_t uses = 0;
  for (const Item item : reason.conflict) {
    names.push_back(name_of_item(problem, item));
    uses += problem.items()[item].lower;
  }
  if (reason.kind != Reason::Kind::conflict) {
    return fmt::format("A solution must cover these items {} in all:\n  {}\n{}\n", times(uses),
                       fmt::join(names, " "),
                       reason.kind == Reason::Kind::parity
                           ? "That is odd, but every option has an even number of them."
                           : "But the sizes of the options, counted in these items, cannot add up to that.");
  }
  return fmt::format("These items cannot all be covered, even if no other item has to be:\n  {}\n{}\n",
                     fmt::join(names, " "),
                     reason.ending == Ending::finished
                         ? "If any one of them is let off too, the rest can be covered."
                         : "The search was cut short, so fewer may do.");
}

std::string weights_in_words(const CoverProblem& problem, const Reason& reason) {
  std::map<std::int64_t, std::vector<Item>, std::greater<>> by_weight;
  for (Item item = 0; item < reason.weights.size(); ++item) by_weight[reason.weights[item]].push_back(item);
  by_weight.erase(0);
  std::string text = "Give these items weights, and all others 0:\n";
  std::string sum;
  std::int64_t total = 0;
  for (const auto& [weight, items] : by_weight) {
    std::vector<std::string> names;
    std::int64_t uses = 0;
    for (const Item item : items) {
      names.push_back(name_of_item(problem, item));
      uses += weight > 0 ? problem.items()[item].lower : problem.items()[item].upper;
    }
    text += fmt::format("  {} (covered at {} {} in all): {}\n", weight, weight > 0 ? "least" : "most",
                        times(uses), fmt::join(names, " "));
    if (!sum.empty()) sum += weight > 0 ? " + " : " - ";
    sum += fmt::format("{} x {}", std::abs(weight), uses);
    total += weight * uses;
  }
  return text + fmt::format(
                    "No option's items weigh more than 0 together, so no set of options does.\n"
                    "But a solution would weigh at least {} = {}.\n",
                    sum, total);
}

}  // namespace

Status write_reason(const Question& question) try {
  CoverSettings settings = question.with_time_left();
  std::optional<CoverProblem> restated;
  const auto name_for = [&](Option option) {
    return fmt::format("--with={}", question.posed.number_of(option));
  };
  if (!settings.with.empty()) restated = run::with_as_items(question.posed.problem(), settings, name_for);
  const CoverProblem& problem = restated ? *restated : question.posed.problem();
  const std::optional<Reason> reason = explain(problem, settings);
  if (!reason) return Status::done;
  if (question.wants_json()) {
    question.console.write(as_json(problem, *reason));
  } else {
    if (question.arguments.has("with") || question.arguments.has("without"))
      question.console.write("Only the options that --with and --without allow are counted here.\n");
    question.console.write(reason->weights.empty() ? conflict_in_words(problem, *reason)
                                                   : weights_in_words(problem, *reason));
  }
  return reason->ending == Ending::budget ? Status::out_of_budget : Status::done;
} catch (const CutShort& cut) {
  question.console.say(fmt::format("quadrille: {} before a reason was found", cut.what()));
  return Status::out_of_budget;
}

}  // namespace quadrille::cli
