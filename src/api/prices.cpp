#include "quadrille/prices.hpp"

#include <numeric>

#include "api/internals.hpp"
#include "cover/prices/cheapest.hpp"
#include "cover/prices/reasons.hpp"
#include "support/meter.hpp"

namespace quadrille {
namespace {

/// The problem's item for each of the matrix's, which has the primary ones first.
std::vector<Item> items_in_matrix_order(const CoverProblem& problem) {
  std::vector<Item> items(problem.items().size());
  std::iota(items.begin(), items.end(), 0);
  std::ranges::stable_partition(items, [&](Item item) { return problem.items()[item].primary; });
  return items;
}

}  // namespace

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
  Job job = workforce.job(settings);
  job.limit = 1;
  const Meter meter(job);
  const std::shared_ptr<const cover::Matrix> matrix = Internals::matrix_of(problem, settings);
  const std::unique_ptr<cover::Searcher> searcher = cover::make_automatic(chosen_instruction_set());
  const Tally tally = searcher->search(*matrix, job, {});
  if (tally.solutions != 0) return std::nullopt;
  if (gave_up(tally.ending)) throw CutShort(tally.ending);

  const std::vector<Item> items = items_in_matrix_order(problem);
  Reason reason;
  if (const auto weights =
          cover::prices::refuting_weights(*matrix, cover::prices::make_clp_relaxation, meter.remaining())) {
    reason.weights.resize(items.size());
    for (std::size_t place = 0; place < items.size(); ++place)
      reason.weights[items[place]] = (*weights)[place];
    return reason;
  }
  const cover::prices::Conflict conflict =
      cover::prices::least_conflict(*matrix, *searcher, meter.remaining());
  for (const cover::Item item : conflict.items) reason.conflict.push_back(items[item]);
  reason.ending = conflict.ending;
  return reason;
}

std::optional<std::string> warning_of_missing_clp() {
  const std::string cause = cover::prices::why_no_clp();
  if (cause.empty()) return std::nullopt;
  return "COIN-OR Clp is missing (" + cause + "), so prices are weaker and a search may take far longer";
}

}  // namespace quadrille
