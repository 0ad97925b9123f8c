#include <fmt/format.h>

#include "cli/questions/questions.hpp"
#include "quadrille/prices.hpp"
#include "run/summary.hpp"

namespace quadrille::cli {

Status answer_cheapest(const Question& question) {
  const auto text_of = [&](std::int64_t cost) { return question.posed.text_of_cost(cost); };
  const auto show_progress = [&](std::optional<std::int64_t> best, std::int64_t bound) {
    question.settings.activity(
        fmt::format("best {}, bound {}", best ? text_of(*best) : "none yet", text_of(bound)));
  };
  const Cheapest cheapest =
      find_cheapest(question.posed.problem(), question.posed.costs(),
                    {question.arguments.integer("limit", 1).value_or(1), show_progress}, question.settings);
  const bool is_exact = cheapest.ending == Ending::finished;
  const std::string kind =
      is_exact ? R"("exact")" : fmt::format(R"("at-most","bound":"{}")", text_of(cheapest.bound));
  for (const auto& [cost, options] : cheapest.solutions) {
    question.write_solution(options, question.wants_json()
                                         ? fmt::format(R"("cost":"{}","kind":{},)", text_of(cost), kind)
                                         : fmt::format("| cost {}\n", text_of(cost)));
  }
  const Status status =
      question.conclude_listing({cheapest.solutions.size(), cheapest.ending, cheapest.nodes, {}});
  if (!is_exact) {
    question.console.say(
        fmt::format("quadrille: {} no solution costs less than {}",
                    cheapest.solutions.empty() ? "none was found, and" : "there may be a cheaper one, but",
                    text_of(cheapest.bound)));
  }
  return status;
}

}  // namespace quadrille::cli
