#include "cover/trees/engines.hpp"

#include "cover/checkpoint.hpp"
#include "cover/count_cache.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/restarts/steered_search.hpp"
#include "cover/trees/pieces.hpp"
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
  TreeSearch search(walker, job.memory() / 2, spreads ? Spreading::mixed : Spreading::never, job);
  Tally tally = run_to_end(search, meter.remaining(), visit);
  search.correct_costs(tally);
  return tally;
}

/// Any engine can go on with the pieces that another has left.
Tally count_from(Checkpoint& checkpoint, const WalkerFactory& make_walker, const Matrix& matrix,
                 const Job& job) {
  const Meter meter(job);
  std::unique_ptr<Contender> search;
  if (const std::shared_ptr<Remainder> earlier = checkpoint.take(matrix, Method::trees)) {
    search = std::make_unique<PieceSearch>(matrix, std::move(*earlier), make_walker, job.memory());
  } else {
    const std::shared_ptr<Walker> walker = make_walker(matrix, job.memory());
    const bool spreads = should_spread(*walker, job, /*is_listing=*/false);
    search = std::make_unique<TreeSearch>(walker, job.memory() / 2,
                                          spreads ? Spreading::in_order : Spreading::never, job);
  }
  return checkpoint.count(matrix, *search, meter.remaining());
}

class TreeEngine final : public Searcher {
 public:
  /// Returns a walker that is yet to load the matrix, and whose cache takes at most about half of `bytes`.
  using Maker = std::function<std::unique_ptr<Walker>(const Matrix&, bool is_listing, std::uint64_t bytes)>;

  /// A walker that `is_reusable` serves any matrix, and so keeps its memory from one search to the next.
  TreeEngine(Maker make, const Modifiers& modifiers, bool is_reusable)
      : make_(std::move(make)),
        has_own_order_(modifiers.is_steered() || modifiers.own_rule),
        is_reusable_(is_reusable) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    if (checkpoint_ != nullptr && !visit) {
      const WalkerFactory make_loaded = [&](const Matrix& own, std::uint64_t bytes) {
        std::unique_ptr<Walker> walker = make_(own, /*is_listing=*/false, bytes);
        walker->load(own);
        if (job.budget.memory != 0) require_memory(job.budget, walker->bytes(), "the search");
        return walker;
      };
      return count_from(*checkpoint_, make_loaded, matrix, job);
    }
    if (!is_reusable_)
      return search_tree(make_(matrix, static_cast<bool>(visit), job.memory()), matrix, job, visit);
    if (!walker_) walker_ = make_(matrix, static_cast<bool>(visit), job.memory());
    return search_tree(walker_, matrix, job, visit);
  }

  bool use_checkpoint(Checkpoint& checkpoint) override {
    checkpoint_ = &checkpoint;
    return !has_own_order_;
  }

 private:
  Maker make_;
  bool has_own_order_;
  bool is_reusable_;
  std::shared_ptr<Walker> walker_;
  Checkpoint* checkpoint_ = nullptr;
};

}  // namespace

std::unique_ptr<Searcher> make_dlx_engine(const Modifiers& modifiers) {
  const auto make = [=](const Matrix&, bool, std::uint64_t) { return make_dlx(modifiers); };
  return std::make_unique<TreeEngine>(make, modifiers, /*is_reusable=*/true);
}

std::unique_ptr<Searcher> make_bitset_engine(InstructionSet set, const Modifiers& modifiers) {
  const auto make = [=](const Matrix&, bool, std::uint64_t) { return make_bitset(set, modifiers); };
  return std::make_unique<TreeEngine>(make, modifiers, /*is_reusable=*/true);
}

std::unique_ptr<Searcher> make_memo(InstructionSet set, const Modifiers& modifiers) {
  const auto make = [=](const Matrix& matrix, bool is_listing, std::uint64_t bytes) {
    std::shared_ptr<CountCache> cache = make_count_cache(bytes / 2, is_listing);
    if (bitset_suits(matrix, /*remembering=*/true)) return make_bitset(set, modifiers, std::move(cache));
    return is_listing ? make_dlx(modifiers) : make_link_memo(modifiers, std::move(cache));
  };
  return std::make_unique<TreeEngine>(make, modifiers, /*is_reusable=*/false);
}

}  // namespace quadrille::cover
