#include "cover/trees/parts.hpp"

#include <numeric>
#include <tuple>
#include <utility>

namespace quadrille::cover {
namespace {

/// Threads stop running ahead when they hold so many options of solutions.
constexpr std::size_t kMostLabelsHeld = 1U << 21U;

/// Of the whole tree, as Walker::share_passed() reckons.
double share_before(const Split& split, const Part& part) {
  double share = 0;
  for (std::uint32_t number = part.last_step; number != kRoot; number = split.steps[number].previous)
    share = (share + split.steps[number].branch) / split.steps[number].choice.branches;
  return share;
}

/// Takes a walker to each part, and searches below it.
class PartWalker final : public PartSearcher {
 public:
  PartWalker(const Split& split, Walker& walker, std::unique_ptr<Walker> twin, Brancher learned,
             double node_cycles)
      : split_(split),
        twin_(std::move(twin)),
        walker_(twin_ ? *twin_ : walker),
        learned_(std::move(learned)),
        node_cycles_(node_cycles) {
    walker_.brancher() = learned_;
  }

  Report search(std::size_t part, const Job& job, const Visitor& visit) override {
    const Meter meter(job);
    const double effort_before = walker_.effort();
    if (std::exchange(part_, part) != part) {
      is_lost_ = guide_.go_to(split_.parts[part], job).has_value();
      if (is_lost_) return empty_report();
      // The order of a part's solutions must not depend on which parts this thread did before.
      if (visit && learned_.learns()) walker_.brancher() = learned_;
      share_before_ = share_before(split_, split_.parts[part]);
    }
    Job step = meter.remaining();
    step.budget.max_nodes = std::min(job.budget.max_nodes, nodes_of_a_step(static_cast<bool>(visit)));
    const Tally tally = walker_.search_on(step, visit);
    share_done_ = std::clamp((walker_.share_passed() - share_before_) / split_.parts[part].share, 0.0, 1.0);
    // Effort depends on which parts this thread did before, and the turns of a listing must not.
    return report_of(tally, visit ? node_cycles_ * static_cast<double>(tally.nodes.value_or(0) + 1)
                                  : 1 + walker_.effort() - effort_before);
  }

  [[nodiscard]] double share_done() const override { return share_done_; }

  void add_rest(std::size_t part, const Columns& columns, Remainder& remainder) override {
    if (is_lost_) {
      add_pieces_from(split_, part, /*with_later_parts=*/false, walker_, columns, remainder.pieces);
    } else {
      add_pieces_after(walker_.bookmark(), guide_.depth(), columns, remainder.pieces);
    }
  }

 private:
  /// A few milliseconds' worth, and no more solutions than can be held.
  [[nodiscard]] std::uint64_t nodes_of_a_step(bool is_listing) const {
    constexpr double kCycles = 1e7;
    const auto nodes = static_cast<std::uint64_t>(kCycles / node_cycles_);
    return 1 + (is_listing
                    ? std::min<std::uint64_t>(nodes, kMostLabelsHeld / (walker_.matrix().primary_count() + 1))
                    : nodes);
  }

  const Split& split_;
  std::unique_ptr<Walker> twin_;
  Walker& walker_;
  Guide guide_{split_, walker_};
  Brancher learned_;
  double node_cycles_;
  std::optional<std::size_t> part_;
  bool is_lost_ = false;  // The time ran out on the way to the part.
  double share_before_ = 0;
  double share_done_ = 0;
};

}  // namespace

/// One call of run().
struct PartedSearch::Run {
  const Job& job;
  const Visitor& visit;
  TimeSlice slice;
  Meter meter{job};
  Report total = empty_report();
  std::uint64_t shown = 0;
  bool is_over = false;              // No further step begins.
  bool is_taking_up = false;         // One thread at a time does, and only that one may show solutions.
  std::atomic<bool> cancel = false;  // The job is over, so the steps under way stop too.

  bool show(std::span<const Label> solution) {
    ++shown;
    if (!visit(solution) || shown >= job.limit) cancel = true;
    return !cancel;
  }
};

PartedSearch::PartedSearch(std::vector<double> sizes, Factory make_searcher, std::size_t most_searchers)
    : sizes_(std::move(sizes)),
      whole_size_(std::accumulate(sizes_.begin(), sizes_.end(), 0.0)),
      make_searcher_(std::move(make_searcher)),
      searchers_to_make_(std::max<std::size_t>(most_searchers, 1)) {}

Report PartedSearch::run(const Job& job, const Visitor& visit, TimeSlice slice) {
  Run run{job, visit, slice};
  Helpers::run(job.budget.max_nodes == kUnlimited ? job.cores : nullptr, [&](Helpers& helpers) {
    try {
      serve(run, helpers);
    } catch (...) {
      run.cancel = true;
      throw;
    }
  });
  if (visit) run.total.solutions = run.shown;
  run.total.status = first_ == sizes_.size() && !run.cancel ? Status::finished : Status::unfinished;
  return run.total;
}

void PartedSearch::serve(Run& run, Helpers& helpers) {
  std::unique_lock lock(mutex_);
  for (take_up(run, lock); const std::optional<std::size_t> index = next_part(run); take_up(run, lock)) {
    if (paused_.erase(*index) == 0) {
      OpenPart& part = open_.emplace_back();
      if (idle_.empty()) {
        --searchers_to_make_;
      } else {
        part.searcher = std::move(idle_.back());
        idle_.pop_back();
      }
    }
    if (next_part(run)) helpers.recruit();
    search_step(run, *index, lock);
  }
}

/// The earliest that no thread is searching.
std::optional<std::size_t> PartedSearch::next_part(const Run& run) const {
  const std::size_t next = paused_.empty() ? first_ + open_.size() : *paused_.begin();
  const bool has_searcher = !paused_.empty() || !idle_.empty() || searchers_to_make_ != 0;
  const bool is_too_far_ahead = next != first_ && labels_held_ > kMostLabelsHeld;
  if (run.is_over || run.cancel || next == sizes_.size() || !has_searcher || is_too_far_ahead)
    return std::nullopt;
  return next;
}

void PartedSearch::search_step(Run& run, std::size_t index, std::unique_lock<std::mutex>& lock) {
  OpenPart& part = open_[index - first_];
  Job job = less(run.meter.remaining(), run.total.nodes, run.total.solutions);
  job.progress = nullptr;
  job.cancel = &run.cancel;
  // A step that is next in order shows its solutions as it finds them.
  const bool is_next = index == first_ && !run.is_taking_up;
  if (is_next) run.is_taking_up = true;
  lock.unlock();

  Held held{};
  const Visitor show_or_hold = [&](std::span<const Label> solution) {
    if (is_next) return run.show(solution);
    held.solutions.push_back(solution.size());
    held.solutions.insert(held.solutions.end(), solution.begin(), solution.end());
    return true;
  };
  if (!part.searcher) part.searcher = make_searcher_();
  held.report = part.searcher->search(index, job, run.visit ? show_or_hold : run.visit);
  held.share_done = part.searcher->share_done();

  lock.lock();
  if (is_next) run.is_taking_up = false;
  if (held.report.status == Status::finished) {
    idle_.push_back(std::move(part.searcher));
  } else if (run.meter.expired()) {
    run.cancel = true;
  } else if (job.limit == kUnlimited || held.report.solutions < job.limit) {
    paused_.insert(index);
  }
  labels_held_ += held.solutions.size();
  part.held.push_back(std::move(held));
  if (is_next) add_first(run, lock);
}

void PartedSearch::take_up(Run& run, std::unique_lock<std::mutex>& lock) {
  while (!run.is_taking_up && !run.is_over && !run.cancel && !open_.empty() && !open_.front().held.empty())
    add_first(run, lock);
  if (!run.is_over && first_ != sizes_.size() && run.meter.expired()) run.cancel = true;
}

/// Takes up the first step that is held.
void PartedSearch::add_first(Run& run, std::unique_lock<std::mutex>& lock) {
  const Held held = std::move(open_.front().held.front());
  open_.front().held.pop_front();
  run.is_taking_up = true;
  lock.unlock();
  const std::span solutions(held.solutions);
  for (std::size_t at = 0; at < solutions.size() && !run.cancel; at += 1 + solutions[at])
    run.show(solutions.subspan(at + 1, solutions[at]));
  lock.lock();
  run.is_taking_up = false;
  labels_held_ -= solutions.size();

  run.total += held.report;
  const bool is_finished = held.report.status == Status::finished;
  share_done_ = (size_done_ + (sizes_[first_] * (is_finished ? 1 : held.share_done))) / whole_size_;
  run.job.report(share_done_);
  if (is_finished) {
    size_done_ += sizes_[first_++];
    open_.pop_front();
  }
  if (run.job.limit != kUnlimited && run.total.solutions >= run.job.limit) run.cancel = true;
  if (is_spent(run.job, run.total) || run.slice.is_used_up_by(run.total)) run.is_over = true;
}

std::size_t PartedSearch::add_open_parts(const Columns& columns, Remainder& remainder) {
  std::size_t index = first_;
  for (const OpenPart& part : open_) {
    for (const Held& held : part.held) remainder.found += held.report.solutions;
    if (part.searcher) part.searcher->add_rest(index, columns, remainder);
    ++index;
  }
  return index;
}

void add_pieces_from(const Split& split, std::size_t part, bool with_later_parts, const Walker& walker,
                     const Columns& columns, std::vector<Piece>& pieces) {
  const std::unique_ptr<Walker> twin = walker.twin();
  Guide guide(split, *twin);
  std::ignore = guide.go_to(split.parts[part], {});
  Bookmark bookmark = twin->bookmark();
  bookmark.is_counted = false;
  add_pieces_after(bookmark, with_later_parts ? 0 : guide.depth(), columns, pieces);
}

std::unique_ptr<PartedSearch> walk_parts(const Split& split, Walker& walker, double node_cycles,
                                         std::uint64_t bytes) {
  std::vector<double> sizes;
  for (const Part& part : split.parts) sizes.push_back(part.share);
  walker.climb_to_root();
  const auto make = [&split, &walker, node_cycles, learned = walker.brancher(),
                     is_taken = std::make_shared<std::atomic<bool>>()] {
    return std::make_unique<PartWalker>(split, walker, is_taken->exchange(true) ? walker.twin() : nullptr,
                                        learned, node_cycles);
  };
  return std::make_unique<PartedSearch>(std::move(sizes), make, 1 + (bytes / walker.bytes()));
}

}  // namespace quadrille::cover
