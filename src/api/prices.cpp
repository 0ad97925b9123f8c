#include "quadrille/prices.hpp"

#include "api/internals.hpp"
#include "api/matrix_order.hpp"
#include "cover/questions/cheapest.hpp"
#include "cover/questions/reason.hpp"

namespace quadrille {

Cheapest find_cheapest(const CoverProblem& problem, std::span<const std::int64_t> costs,
                       const CheapestOptions& options, const CoverSettings& settings) {
  const std::vector<std::int64_t> ones(costs.empty() ? problem.option_count() : 0, 1);
  if (costs.empty()) costs = ones;
  if (costs.size() != problem.option_count())
    throw std::invalid_argument("there must be a cost for each option");
  if (options.how_many == 0) throw std::invalid_argument("how_many is at least 1");
  cover::prices::Wide sizes = 0;
  for (const cover::prices::Wide cost : costs) sizes += cost < 0 ? -cost : cost;
  if (sizes > std::int64_t{1} << 62U)
    throw std::invalid_argument("the costs are so large that a sum could overflow");

  Workforce workforce(settings.threads);
  Job job = workforce.job(settings);
  job.limit = options.how_many;
  cover::prices::Cheapest found = cover::prices::find_cheapest(
      *Internals::matrix_of(problem, settings), costs, chosen_instruction_set(), job, options.on_progress);
  Cheapest cheapest{{}, found.bound, found.ending, found.nodes};
  for (cover::prices::Priced& solution : found.solutions)
    cheapest.solutions.push_back({solution.cost, std::move(solution.options)});
  return cheapest;
}

std::optional<Reason> explain(const CoverProblem& problem, const CoverSettings& settings) {
  if (!settings.with.empty())
    throw std::invalid_argument("a reason speaks of items, so it cannot heed `with`");
  Workforce workforce(settings.threads);
  std::optional<Reason> reason = cover::reason_for_none(*Internals::matrix_of(problem, settings),
                                                        chosen_instruction_set(), workforce.job(settings));
  if (!reason) return reason;
  const std::vector<Item> items = items_in_matrix_order(problem);
  const std::vector<std::int64_t> weights = reason->weights;
  for (std::size_t place = 0; place < weights.size(); ++place) reason->weights[items[place]] = weights[place];
  for (Item& item : reason->conflict) item = items[item];
  return reason;
}

std::optional<std::string> warning_of_missing_clp() {
  const std::string cause = cover::prices::why_no_clp();
  if (cause.empty()) return std::nullopt;
  return "COIN-OR Clp is missing (" + cause + "), so prices are weaker and a search may take far longer";
}

}  // namespace quadrille
