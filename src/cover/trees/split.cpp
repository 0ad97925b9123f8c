#include "cover/trees/split.hpp"

#include <algorithm>

#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

/// Walks the top of the tree, and makes a part wherever a node's share falls to 1 / `fineness`.
class Cutter {
 public:
  Cutter(Walker& walker, std::uint64_t fineness) : walker_(walker), fineness_(fineness) {}

  /// Nothing if the time or the effort runs out.
  std::optional<Split> cut(const Meter& meter, double most_effort) {
    walker_.climb_to_root();
    for (;;) {
      examine(meter.remaining());
      if (meter.expired() || walker_.effort() > most_effort) return std::nullopt;
      while (!levels_.empty() && levels_.back().entered == levels_.back().choice.branches) levels_.pop_back();
      if (levels_.empty()) return std::move(split_);
      split_.nodes += walker_.advance(levels_.size() - 1, 0) ? 1 : 0;
      Level& level = levels_.back();
      ++level.entered;
      level.nodes_to_branch = split_.nodes;
      recorded_ = std::min(recorded_, levels_.size() - 1);
    }
  }

  /// Whether any part could be cut further.
  [[nodiscard]] bool is_coarse() const { return coarse_; }

 private:
  struct Level {
    Choice choice;
    std::uint32_t looks;
    std::uint64_t width;  // The product of the branches down to here.
    std::size_t to_fork;  // The levels down to the last that has several branches.
    std::uint32_t entered = 0;
    std::uint32_t step = kRoot;
    std::uint64_t nodes_to_branch = 0;
  };

  void examine(const Job& job) {
    const std::uint64_t width = levels_.empty() ? 1 : levels_.back().width;
    const std::size_t to_fork = levels_.empty() ? 0 : levels_.back().to_fork;
    const std::uint64_t looks_before = walker_.looks();
    const std::optional<Choice> choice = walker_.choose(job);
    const std::uint32_t looks = walker_.looks() - looks_before;
    if (!choice || (width >= fineness_ && choice->branches != 0)) {
      // The part begins just after its last fork, so the forced moves since then are its own.
      split_.parts.push_back({record_steps(to_fork), 1 / static_cast<double>(width)});
      split_.nodes = to_fork == 0 ? 0 : levels_[to_fork - 1].nodes_to_branch;
      coarse_ = coarse_ || choice.has_value();
    } else if (choice->branches != 0) {
      walker_.open(*choice);
      levels_.push_back(
          {*choice, looks, width * choice->branches, choice->branches > 1 ? levels_.size() + 1 : to_fork});
      split_.guesses += choice->branches > 1 ? 1 : 0;
    }
  }

  /// Returns the step of the last of these levels. Only steps that lead to a part are kept.
  std::uint32_t record_steps(std::size_t levels) {
    const auto step_above = [&](std::size_t level) { return level == 0 ? kRoot : levels_[level - 1].step; };
    for (; recorded_ < levels; ++recorded_) {
      Level& level = levels_[recorded_];
      level.step = split_.steps.size();
      split_.steps.push_back({step_above(recorded_), level.choice, level.entered - 1, level.looks});
    }
    return step_above(levels);
  }

  Walker& walker_;
  std::uint64_t fineness_;
  Split split_;
  std::vector<Level> levels_;
  std::size_t recorded_ = 0;  // The levels whose present branch has a step.
  bool coarse_ = false;
};

}  // namespace

std::optional<Split> split_tree(Walker& walker, std::size_t wanted, const Job& job, double most_effort) {
  constexpr std::uint64_t kMaxFineness = std::uint64_t{1} << 36U;
  constexpr std::uint64_t kMaxNodesPerPart = 500;  // Past this, cutting is doing the search's work.
  const Meter meter(job);
  for (std::uint64_t fineness = wanted;; fineness *= 2) {
    Cutter cutter(walker, fineness);
    std::optional<Split> split = cutter.cut(meter, most_effort);
    if (!split) return split;
    const bool enough = split->parts.size() >= wanted || split->nodes / wanted > kMaxNodesPerPart;
    if (!cutter.is_coarse() || enough || fineness >= kMaxFineness) return split;
  }
}

std::optional<Ending> Guide::go_to(const Part& part, const Job& job) {
  const Meter meter(job);
  if (!path_.empty() && part.last_step < path_.back()) {
    walker_.climb_to_root();
    path_.clear();
  }
  // Steps are numbered in depth-first order, so those that lead here and not to the last part are the later.
  rest_.clear();
  std::uint32_t shared = part.last_step;
  for (; shared != kRoot && (path_.empty() || shared > path_.back()); shared = split_.steps[shared].previous)
    rest_.push_back(shared);
  if (!path_.empty()) {  // Climb to the fork where the two ways divide.
    while (split_.steps[path_.back()].previous != shared) path_.pop_back();
    walker_.advance(path_.size() - 1,
                    split_.steps[rest_.back()].branch - split_.steps[path_.back()].branch - 1);
    path_.back() = rest_.back();
    rest_.pop_back();
  }
  for (; !rest_.empty(); rest_.pop_back()) {
    const Step& step = split_.steps[rest_.back()];
    for (std::uint32_t pass = 0; pass < step.looks; ++pass) {
      walker_.look_ahead(meter.remaining());
      if (const std::optional<Ending> ending = meter.expired()) return ending;
    }
    walker_.open(step.choice);
    walker_.advance(path_.size(), step.branch);
    path_.push_back(rest_.back());
  }
  return std::nullopt;
}

}  // namespace quadrille::cover
