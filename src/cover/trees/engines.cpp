#include "cover/trees/engines.hpp"

#include "cover/count_cache.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/restarts/steered_search.hpp"
#include "cover/trees/tree_search.hpp"

namespace quadrille::cover {
namespace {

bool should_spread(Walker& walker, const Job& job, bool is_listing) {
  // A rule of one's own may not be fit for threads.
  if (job.observer != nullptr || walker.modifiers().own_rule) return false;
  // What a rule has learned decides the order of the solutions, and threads cannot learn from each other. So
  // a long listing goes by parts even on one thread.
  if (is_listing && walker.brancher().learns()) return job.limit > 2;
  return job.cores != nullptr && job.cores->count() > 1;
}

Tally search_tree(const std::shared_ptr<Walker>& walker, const Matrix& matrix, const Job& job,
                  const Visitor& visit) {
  const Meter meter(job);
  walker->load(matrix);
  if (job.budget.memory != 0) require_memory(job.budget, walker->bytes(), "the search");
  if (walker->modifiers().is_steered())
    return run_to_end(*make_steered_search(walker, {}), meter.remaining(), visit);
  const bool spreads = should_spread(*walker, job, static_cast<bool>(visit));
  if (job.budget.max_nodes != kUnlimited || (!spreads && job.progress == nullptr))
    return walker->search_on(meter.remaining(), visit);
  TreeSearch search(walker, job.memory() / 2, spreads, job);
  Tally tally = run_to_end(search, meter.remaining(), visit);
  search.correct_costs(tally);
  return tally;
}

class TreeEngine final : public Searcher {
 public:
  explicit TreeEngine(std::unique_ptr<Walker> walker) : walker_(std::move(walker)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    return search_tree(walker_, matrix, job, visit);
  }

 private:
  std::shared_ptr<Walker> walker_;
};

class Memo final : public Searcher {
 public:
  Memo(InstructionSet set, Modifiers modifiers) : set_(set), modifiers_(std::move(modifiers)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    return search_tree(walker_for(matrix, job, static_cast<bool>(visit)), matrix, job, visit);
  }

 private:
  [[nodiscard]] std::unique_ptr<Walker> walker_for(const Matrix& matrix, const Job& job,
                                                   bool is_listing) const {
    std::shared_ptr<CountCache> cache = make_count_cache(job.memory() / 2, is_listing);
    if (bitset_suits(matrix, /*remembering=*/true)) return make_bitset(set_, modifiers_, std::move(cache));
    return is_listing ? make_dlx(modifiers_) : make_link_memo(modifiers_, std::move(cache));
  }

  InstructionSet set_;
  Modifiers modifiers_;
};

}  // namespace

std::unique_ptr<Searcher> make_tree_engine(std::unique_ptr<Walker> walker) {
  return std::make_unique<TreeEngine>(std::move(walker));
}

std::unique_ptr<Searcher> make_memo(InstructionSet set, const Modifiers& modifiers) {
  return std::make_unique<Memo>(set, modifiers);
}

}  // namespace quadrille::cover
