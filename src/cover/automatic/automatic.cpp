#include "cover/automatic/automatic.hpp"

#include <utility>

#include "cover/automatic/brief_search.hpp"
#include "cover/automatic/portfolio.hpp"
#include "cover/checkpoint.hpp"
#include "cover/links/dlx.hpp"
#include "cover/plan/product.hpp"

namespace quadrille::cover {
namespace {

class Automatic final : public Searcher {
 public:
  Automatic(InstructionSet set, std::uint64_t seed) : set_(set), seed_(seed), brief_(set) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    const Meter meter(job);
    require_memory(job.budget, bytes_of_links(matrix), "the search");
    costs_ = {0, Ending::finished, 0, 0};
    nodes_spent_ = 0;
    // A brief search saves nothing, and could use up the budget of every run.
    auto [tally, has_ended] = is_saved(visit) ? BriefSearch::Result{} : search_briefly(matrix, job, visit);
    if (!has_ended) {
      const Tally brief = std::exchange(tally, plan_and_search(matrix, meter, visit));
      if (!visit && gave_up(tally.ending)) keep_larger_count(tally, brief);
    }
    return {tally.solutions, tally.ending, costs_.nodes, costs_.guesses};
  }

  [[nodiscard]] std::string strategy() const override { return strategy_; }

  bool use_checkpoint(Checkpoint& checkpoint) override {
    checkpoint_ = &checkpoint;
    return true;
  }

 private:
  [[nodiscard]] bool is_saved(const Visitor& visit) const { return checkpoint_ != nullptr && !visit; }

  BriefSearch::Result search_briefly(const Matrix& matrix, const Job& job, const Visitor& visit) {
    BriefSearch::Result result = brief_.search(matrix, less(job, nodes_spent_), visit);
    nodes_spent_ += result.tally.nodes.value_or(0);
    add_costs(costs_, result.tally);
    strategy_ = brief_.strategy();
    return result;
  }

  Tally plan_and_search(const Matrix& matrix, const Meter& meter, const Visitor& visit) {
    meter.remaining().announce("planning");
    strategy_.clear();
    const std::optional<Plan> plan = plan_for(matrix, meter);
    if (!plan) return {};
    if (const std::optional<Ending> ending = meter.expired()) return {0, *ending, {}, {}};
    const ComponentSearch search = [&](const Matrix& component, const Job& job, const Visitor& show,
                                       bool is_brief) -> std::optional<Tally> {
      if (!is_brief) return contend(component, job, show);
      auto [tally, has_ended] = search_briefly(component, job, show);
      return has_ended ? std::optional(std::move(tally)) : std::nullopt;
    };
    return search_product(*plan, meter.remaining(), visit, search, is_saved(visit));
  }

  Tally contend(const Matrix& matrix, const Job& job, const Visitor& visit) {
    const Meter meter(job);
    Checkpoint* const checkpoint = is_saved(visit) ? checkpoint_ : nullptr;
    const auto portfolio =
        make_portfolio({matrix, set_, static_cast<bool>(visit), seed_, nullptr, checkpoint}, job);
    const Job rest = less(meter.remaining(), nodes_spent_);
    Tally tally = checkpoint != nullptr ? checkpoint->count(matrix, *portfolio, rest, &nodes_spent_)
                                        : run_to_end(*portfolio, rest, visit, &nodes_spent_);
    add_costs(costs_, tally);
    strategy_ = portfolio->strategy();
    return tally;
  }

  InstructionSet set_;
  std::uint64_t seed_;
  BriefSearch brief_;
  Checkpoint* checkpoint_ = nullptr;
  Tally costs_;
  std::uint64_t nodes_spent_ = 0;  // Of the budget, which counts the steps of methods that have no nodes too.
  std::string strategy_;
};

}  // namespace

std::unique_ptr<Searcher> make_automatic(InstructionSet set, std::uint64_t seed) {
  return std::make_unique<Automatic>(set, seed);
}

}  // namespace quadrille::cover
