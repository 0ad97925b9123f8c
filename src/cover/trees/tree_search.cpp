#include "cover/trees/tree_search.hpp"

#include <utility>

#include "cover/count_cache.hpp"
#include "cover/fingerprint.hpp"
#include "cover/links/dlx.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// Takes every so many parts first.
void interleave(std::vector<Part>& parts) {
  std::vector<Part> mixed;
  for (std::size_t first = 0; first < tuning::kPartStride; ++first) {
    for (std::size_t index = first; index < parts.size(); index += tuning::kPartStride)
      mixed.push_back(parts[index]);
  }
  parts = std::move(mixed);
}

}  // namespace

TreeSearch::TreeSearch(std::shared_ptr<Walker> walker, std::uint64_t bytes, Spreading spreading,
                       const Job& job)
    : walker_(std::move(walker)),
      most_bytes_(bytes),
      may_spread_(spreading != Spreading::never),
      mixes_parts_(spreading == Spreading::mixed),
      shown_(job.patience * std::min(tuning::kBytesShownBeforeSpreading, static_cast<double>(bytes) / 16),
             walker_->matrix().primary_count()) {
  if (!may_spread_) shown_.close(0);
}

Report TreeSearch::run(const Job& job, const Visitor& visit, TimeSlice slice) {
  const Meter meter(job);
  const bool is_time = may_spread_ && (has_proved_long(job) || shown_.is_full());
  const double cutting = is_time ? spread(job, static_cast<bool>(visit)) : 0;
  Job own = meter.remaining();
  if (own.limit != kUnlimited) own.limit += std::min(repeats_.to_uint64().value_or(0), ~own.limit);
  std::uint64_t shown = 0;
  const Visitor show_new = [&](std::span<const Label> solution) {
    if (!shown_.is_new(solution)) return true;
    ++shown;
    return visit(solution);
  };
  const Visitor& show = visit ? show_new : visit;
  Report report = parts_ ? parts_->run(own, show, slice) : search_alone(own, show, slice);
  if (parts_) {
    done_ += report;
    share_done_ = parts_->share_done();
  }
  const Count repeated = visit ? report.solutions - shown : std::min(report.solutions, repeats_);
  repeats_ -= repeated;
  report.solutions -= repeated;
  report.work += cutting;
  report.work_left = work_left();
  work_ += report.work;
  return report;
}

/// Nodes differ in cost, so it goes by steps, and at most doubles its nodes in each.
Report TreeSearch::search_alone(const Job& job, const Visitor& visit, TimeSlice slice) {
  constexpr double kMostNodesAStep = 1 << 16U;  // So that progress shows.
  const Meter meter(job);
  // It spreads only between turns. Turns that did not grow would leave a leader no way to spend its share.
  if (may_spread_) slice.work = std::min(slice.work, tuning::kWorkBeforeSpreading + (done_.work / 2));
  if (visit) slice.solutions = std::min(slice.solutions, shown_.room());
  const auto dearest_node = static_cast<double>(walker_->bytes());
  Report total = empty_report();
  for (bool goes_on = true; goes_on;) {
    const auto nodes = static_cast<double>(done_.nodes);
    const double work = slice.work - total.work;
    const double affordable = std::max(std::min(work * nodes / (done_.work + 1), nodes), work / dearest_node);
    Job step = less(meter.remaining(), total.nodes, total.solutions);
    step.budget.max_nodes =
        std::min({step.budget.max_nodes,
                  4 + static_cast<std::uint64_t>(std::min(kMostNodesAStep, affordable)), slice.solutions});
    const Tally tally = walker_->search_on(step, visit);
    const double effort = walker_->effort();
    const Report report = report_of(tally, 1 + effort - std::exchange(effort_reported_, effort));
    total += report;
    done_ += report;
    share_done_ = walker_->share_passed();
    job.report(share_done_);
    goes_on = tally.ending == Ending::budget && !meter.expired() && !slice.is_used_up_by(total) &&
              !is_spent(job, total);
  }
  return total;
}

bool TreeSearch::has_proved_long(const Job& job) const {
  // An estimate that is too low tends to stay so. So a search that promises to end soon is only put off.
  const bool ends_soon = work_left() < tuning::kNearEnd * done_.work;
  const double bar = job.patience * (ends_soon ? tuning::kSpreadingDelay : 1);
  return done_.nodes != 0 && done_.work >= bar * work_before_spreading_ &&
         static_cast<double>(done_.nodes) >= bar * tuning::kNodesAPart / 2;
}

/// Returns the work of cutting. Where that would be more than the search so far, it is put off.
double TreeSearch::spread(const Job& job, bool is_listing) {
  const auto nodes = static_cast<double>(done_.nodes + 1);
  // What threads find in a shared cache depends on timing, and so would the order of the solutions. A listing
  // must do without its cache or without threads.
  if (is_listing && tuning::kNodesARecall * static_cast<double>(walker_->recalls()) > nodes) {
    may_spread_ = false;
    shown_.close(0);
    return 0;
  }
  const double node_cycles = (done_.work + 1) / nodes;
  const double parts = std::clamp((done_.work + work_left()) / node_cycles / tuning::kNodesAPart,
                                  tuning::kFewestParts, tuning::kMostParts);
  std::unique_ptr<Walker> cutter = walker_->twin();
  cutter->brancher() = walker_->brancher();
  const bool can_wait = !shown_.is_full() && job.patience != 0;
  std::optional<Split> split = split_tree(*cutter, 2 + static_cast<std::size_t>(parts * job.patience), job,
                                          can_wait ? tuning::kShareOfCutting * done_.work : HUGE_VAL);
  const double work = cutter->effort();
  work_before_spreading_ = tuning::kSpreadingDelay * done_.work;
  if (!split) return work;

  may_spread_ = false;
  split_ = std::move(*split);
  if (mixes_parts_ && !is_listing) interleave(split_.parts);
  walker_->climb_to_root();
  if (is_listing) walker_->drop_cache();
  parts_ = walk_parts(split_, *walker_, node_cycles, most_bytes_);
  repeats_ = std::exchange(done_, empty_report()).solutions;
  shown_.close(repeats_.to_uint64().value_or(0));
  return work;
}

double TreeSearch::work_left() const {
  return done_.work * (1 - share_done_) / std::max(share_done_, 1e-100);
}

std::uint64_t TreeSearch::bytes() const {
  // A cache grows by less than a byte for every four cycles.
  const double cache = std::min(work_ / 4, static_cast<double>(std::min(most_bytes_ / 4, kMemoBytes)));
  return walker_->bytes() + static_cast<std::uint64_t>(cache);
}

Remainder TreeSearch::remainder() {
  const Columns columns(walker_->matrix());
  Remainder rest{.problem = fingerprint_of(columns.matrix),
                 .rule = spelling_of(walker_->modifiers()),
                 .work = work_,
                 .share_done = share_done_,
                 .found = done_.solutions};
  if (!parts_) {
    add_pieces_after(walker_->bookmark(), 0, columns, rest.pieces);
  } else if (const std::size_t next = parts_->add_open_parts(columns, rest); next < split_.parts.size()) {
    add_pieces_from(split_, next, /*with_later_parts=*/true, *walker_, columns, rest.pieces);
  }
  return rest;
}

void TreeSearch::correct_costs(Tally& tally) const {
  tally.nodes = split_.nodes + done_.nodes;
  tally.guesses = split_.guesses + done_.guesses.value_or(0);
}

std::unique_ptr<Walker> best_walker(const Matrix& matrix, const Modifiers& rule, InstructionSet set,
                                    bool is_listing, std::uint64_t bytes) {
  std::unique_ptr<Walker> walker = bitset_suits(matrix) && bytes_of_masks(matrix) <= bytes
                                       ? make_bitset(set, rule, make_count_cache(bytes / 2, is_listing))
                                       : make_dlx(rule);
  walker->load(matrix);
  return walker;
}

}  // namespace quadrille::cover
