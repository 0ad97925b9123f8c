#include "cover/automatic/brief_search.hpp"

#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/tuning.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

BriefSearch::BriefSearch(InstructionSet set) : on_masks_(make_bitset(set)), on_links_(make_dlx()) {}

BriefSearch::Result BriefSearch::search(const Matrix& matrix, const Job& job, const Visitor& visit) {
  const Meter meter(job);
  const auto entries = static_cast<double>(matrix.items.size() + matrix.item_count);
  if (entries > tuning::kMostEntriesOfABriefSearch) return {{0, Ending::budget, 0, 0}, false};
  const bool fits = matrix.items.size() < 10'000 || bytes_of_masks(matrix) < job.memory() / 8;
  last_ = fits && bitset_suits(matrix) ? on_masks_.get() : on_links_.get();
  last_->load(matrix);
  const double nodes = job.patience * ((tuning::kBriefDescents * matrix.primary_count()) +
                                       std::min(tuning::kBriefNodes, tuning::kBriefWork / (entries + 1)));
  Job brief = meter.remaining();
  const bool has_more_nodes = nodes < static_cast<double>(brief.budget.max_nodes);
  if (has_more_nodes) brief.budget.max_nodes = static_cast<std::uint64_t>(nodes);
  held_.clear();
  const Visitor hold = [&](std::span<const Label> solution) { return held_.add(solution); };
  Tally tally = last_->search_on(brief, visit ? hold : visit);
  const bool is_cut = tally.ending == Ending::budget || held_.has_overflowed();
  if (has_more_nodes && is_cut && !meter.expired()) return {tally, false};
  if (!visit) return {tally, true};

  SolutionList found = std::move(held_);  // The visitor may begin another search.
  if (found.has_overflowed()) tally = {found.size(), Ending::budget, tally.nodes, tally.guesses};
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (visit(found[index])) continue;
    tally = {index + 1, Ending::limit, tally.nodes, tally.guesses};
    break;
  }
  held_ = std::move(found);
  return {tally, true};
}

}  // namespace quadrille::cover
