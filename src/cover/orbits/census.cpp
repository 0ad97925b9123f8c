#include "cover/orbits/census.hpp"

#include <cmath>
#include <map>
#include <unordered_map>

#include "cover/fingerprint.hpp"
#include "cover/links/dlx.hpp"
#include "cover/links/tree.hpp"
#include "cover/masks/bitset.hpp"
#include "cover/orbits/branching.hpp"
#include "cover/orbits/symmetry.hpp"
#include "cover/trees/pieces.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::orbits {
namespace {

/// Ways are counted in such small parts that they can be divided among sharers, six times over at least.
constexpr std::uint64_t kOneWay = std::uint64_t{420} * 420 * 420 * 420 * 420 * 420;

std::size_t bytes_of(const Piece& piece) {
  return (2 * sizeof(Piece)) + (piece.residue.live.size() / 8) +
         (piece.residue.chosen.size() * sizeof(OptionIndex));
}

/// What a look at one residue found: its count, or its form and branches, or neither if it is left to search.
struct Findings {
  std::optional<Count> solutions;
  std::string form;
  std::optional<std::vector<Branch>> branches;
  double work = 0;  // In nodes of search.
};

/// Knuth's estimate of the size of the search tree, from a few random walks down it.
double estimate_nodes(const Matrix& matrix, double most_probes) {
  const double affordable = tuning::kMostEntriesProbed / static_cast<double>(matrix.items.size() + 1);
  const auto probes = static_cast<int>(std::clamp(affordable, tuning::kFewProbes, most_probes));
  return Trees().walk(matrix, [&](const auto& root) {
    Random random(1);
    auto tree = root;
    double nodes = 0;
    for (int probe = 0; probe < probes; ++probe) {
      double width = 1;
      descend_at_random(tree = root, random, [&](std::uint32_t branches) { nodes += width *= branches; });
    }
    return std::min(nodes / probes, 1e100);
  });
}

/// Nothing if it takes more work than so many usual nodes would. A large residue's nodes cost far more.
std::optional<Count> count_within(double nodes, Walker& walker, const Matrix& matrix, const Meter& meter) {
  constexpr double kSteps = 32;
  walker.load(matrix);
  Count solutions = 0;
  while (walker.effort() < tuning::kWorkANode * nodes && !meter.expired()) {
    Job step = meter.remaining();
    step.limit = kUnlimited;
    step.budget.max_nodes = 1 + static_cast<std::uint64_t>(nodes / kSteps);
    const Tally tally = walker.search_on(step, {});
    solutions += tally.solutions;
    if (tally.ending == Ending::finished) return solutions;
  }
  return std::nullopt;
}

/// What a thread needs to look at residues.
struct Tools {
  explicit Tools(InstructionSet set) : on_masks(make_bitset(set)) {}

  std::unique_ptr<Walker> on_masks;
  std::unique_ptr<Walker> on_links = make_dlx();
  SymmetryFinder finder;
};

/// The residues that wait are pieces, whose size is in nodes of search.
class Census final : public Contender {
 public:
  Census(const Matrix& matrix, Reach reach, InstructionSet set, std::uint64_t bytes,
         const Standings& standings, Remainder* earlier)
      : columns_(matrix), set_(set), most_bytes_(bytes), standings_(standings) {
    if (reach == Reach::deep) by_runs_.emplace(columns_);
    if (earlier == nullptr) {
      Residue whole(columns_);
      if (whole.settle()) add(levels_[whole.live_count()], {whole.packed(), kOneWay, HUGE_VAL});
      return;
    }
    for (Piece& piece : earlier->pieces) {
      const auto live_count = std::ranges::count(piece.residue.live, true);
      add(levels_[live_count], std::move(piece));
    }
    total_ = earlier->found;
    nodes_ = earlier->work / tuning::kWorkANode;
    is_resumed_ = true;
    residues_filed_ =
        earlier->share_done * static_cast<double>(earlier->pieces.size()) / (1 - earlier->share_done);
  }

  Report run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) override {
    Report report = is_broken_down() ? search_on(job, slice.work) : break_down(job, slice.work);
    const Count found = search_ ? searched_ : total_ / kOneWay;
    report.solutions = found - std::exchange(reported_, found);
    report.guesses.reset();
    report.work_left = work_left();
    return report;
  }

  void add_remainders(std::vector<Remainder>& remainders) override {
    if (!search_) {
      remainders.push_back(remainder());
      return;
    }
    search_->add_remainders(remainders);
  }

  [[nodiscard]] std::string strategy() const override { return "orbits"; }
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_ + (search_ ? most_bytes_ / 2 : 0); }

 private:
  /// The residues of this level that have one form. The first stands for all.
  struct Class {
    Piece waiting;
    std::optional<std::vector<Branch>> branches;
  };

  /// Nothing more can be gained, or the memory is full.
  [[nodiscard]] bool is_broken_down() const {
    return levels_.empty() || bytes_ > std::min(tuning::kMostBytesOfACensus, most_bytes_ / 2);
  }

  Report break_down(const Job& job, double work) {
    const Meter meter(job);
    const double before = nodes_;
    const double end =
        before + std::min(work / tuning::kWorkANode, static_cast<double>(job.budget.max_nodes));
    while (!is_broken_down() && nodes_ < end) {
      std::vector<Piece>& level = levels_.begin()->second;
      // Enough to share among threads, but little memory, and little past the end.
      constexpr double kLargestStep = 2e7;
      const double usual_nodes = 1000 + (tuning::kNautyNodesAnEntry * 4 * levels_.begin()->first);
      const std::size_t count = std::min(
          level.size(), 2 + static_cast<std::size_t>(std::min(end - nodes_, kLargestStep) / usual_nodes));
      if (!take_up(std::span(level).last(count), meter, job)) return {};
      level.resize(level.size() - count);
      if (level.empty()) end_level();
    }
    weigh_residues();
    const bool is_futile = is_broken_down() && gain_ < job.patience * tuning::kLeastGainFromSymmetry;
    return {.status = is_futile ? Status::withdrawn : Status::unfinished,
            .work = 1 + (tuning::kWorkANode * (nodes_ - before)),
            .nodes = static_cast<std::uint64_t>(nodes_ - before)};
  }

  Report search_on(const Job& job, double work) {
    if (!search_) {
      Remainder rest = remainder();
      rest.rule = spelling_of(standings_.best_rule);
      rest.work = rest.share_done = 0;
      left_to_search_ = {};
      classes_.clear();
      levels_.clear();
      search_.emplace(columns_.matrix, std::move(rest), best_walkers(standings_.best_rule, set_),
                      most_bytes_);
    }
    Report report = search_->run(job, {}, {work});
    searched_ += report.solutions;
    search_work_ += report.work;
    return report;
  }

  template <class Visit>
  void for_each_waiting(const Visit& visit) const {
    std::ranges::for_each(left_to_search_, visit);
    for (const auto& [form, kept] : classes_) visit(kept.waiting);
    for (const auto& [live_count, level] : levels_) std::ranges::for_each(level, visit);
  }

  /// Forms are left out, since they depend on the version of nauty.
  [[nodiscard]] Remainder remainder() const {
    Remainder rest{.problem = fingerprint_of(columns_.matrix),
                   .method = by_runs_ ? Method::deep_census : Method::shallow_census,
                   .work = tuning::kWorkANode * nodes_,
                   .found = total_,
                   .one_way = kOneWay};
    for_each_waiting([&](const Piece& own) { rest.pieces.push_back(own); });
    rest.share_done = residues_filed_ / (residues_filed_ + static_cast<double>(rest.pieces.size() + 1));
    return rest;
  }

  /// Sums up the residues that wait.
  void weigh_residues() {
    double copies = 0;
    nodes_left_ = 0;
    for_each_waiting([&](const Piece& waiting) {
      nodes_left_ += waiting.size;
      copies += waiting.size * waiting.ways.to_double() / static_cast<double>(kOneWay);
    });
    if (std::isfinite(nodes_left_)) gain_ = nodes_left_ == 0 ? HUGE_VAL : copies / nodes_left_;
  }

  /// Searching the residues should take the best rule's work over the gain. Once it has begun, its progress
  /// gives a second estimate, which starts too high. Breaking down is taken to be at most half over.
  [[nodiscard]] double work_left() const {
    const double by_gain = standings_.best_rule_work
                               ? tuning::kLossInResidues * *standings_.best_rule_work / gain_
                               : tuning::kWorkANode * nodes_left_;
    if (!is_broken_down()) {
      double waiting = 0;
      for (const auto& [live_count, level] : levels_) waiting += static_cast<double>(level.size());
      const double breaking = tuning::kWorkANode * nodes_ * std::max(1.0, waiting / (residues_filed_ + 1));
      // Where residues keep meeting the gain keeps growing, so the end lies between the two.
      const bool meets =
          by_runs_ && (is_resumed_ || nodes_of_copies_ > tuning::kCopiesThatPromiseMore * nodes_);
      return breaking + (meets ? std::min(by_gain, std::sqrt(by_gain) * std::sqrt(breaking)) : by_gain);
    }
    if (!search_) return by_gain;
    const double share = std::max(search_->share_done(), 1e-100);
    const double by_progress = search_work_ * (1 - share) / share;
    const double rest_by_gain = std::max(by_gain - search_work_, tuning::kLeastLeft * search_work_);
    return std::min(by_progress, std::sqrt(by_progress) * std::sqrt(rest_by_gain));
  }

  void add(std::vector<Piece>& list, Piece waiting) {
    bytes_ += bytes_of(waiting);
    list.push_back(std::move(waiting));
  }

  /// Looks at the residues on all cores, and then files them in order, so that threads change nothing. False
  /// if the time runs out.
  bool take_up(std::span<Piece> residues, const Meter& meter, const Job& job) {
    std::vector<Findings> findings(residues.size());
    parallel_for(job.cores, residues.size(), [&]() -> Worker {
      return [&, tools = std::make_shared<Tools>(set_)](std::size_t index) {
        findings[index] = examine(residues[index], *tools, meter);
        return !meter.expired();
      };
    });
    if (meter.expired()) return false;
    for (std::size_t index = 0; index < residues.size(); ++index)
      file(std::move(residues[index]), std::move(findings[index]));
    return true;
  }

  Findings examine(Piece& waiting, Tools& tools, const Meter& meter) const {
    const Residue residue(columns_, waiting.residue);
    const Matrix matrix = residue.to_matrix();
    if (matrix.option_count() == 0) return {Count(1), {}, {}};
    const double price = tuning::kNautyNodesAnEntry * static_cast<double>(matrix.items.size());
    // Where symmetry may well be absent, looking for it must cost next to nothing beside the search.
    const double least_tree = meter.remaining().patience * price * (by_runs_ ? 1 : tuning::kShallowCaution);
    Findings findings{{}, {}, {}, price / 4};
    // Probes tend to estimate low, so where they are few, the share of the parent's estimate is a floor.
    const bool few_probes = by_runs_ && std::isfinite(waiting.size);
    const double floor = few_probes ? std::max(1.0, waiting.size / tuning::kManyProbes) : 1;
    waiting.size =
        std::max(floor, estimate_nodes(matrix, few_probes ? tuning::kFewProbes : tuning::kManyProbes));
    if (waiting.size < least_tree) {
      if (!by_runs_) return findings;
      // The estimate may be far too low, so the search has a budget.
      Walker& walker = bitset_suits(matrix) ? *tools.on_masks : *tools.on_links;
      findings.solutions = count_within(tuning::kWorstProbes * least_tree, walker, matrix, meter);
      findings.work += walker.effort() / tuning::kWorkANode;
      if (findings.solutions) return findings;
      waiting.size = 2 * tuning::kWorstProbes * least_tree;
    }
    if (matrix.items.size() > kMostEntries) return findings;

    Symmetries symmetries = tools.finder.find(matrix);
    findings.work += price * (1 + (static_cast<double>(matrix.items.size()) / tuning::kEntriesThatDoubleIt));
    findings.form = std::move(symmetries.form);
    Orbits orbits(columns_.matrix.option_count());
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option)
      orbits[matrix.labels[option]] = symmetries.orbit_of[option];
    if (by_runs_) {
      findings.branches = by_runs_->branch(residue, orbits);
    } else if (symmetries.any) {
      findings.branches = break_symmetry(columns_, residue, orbits);
    }
    return findings;
  }

  void file(Piece waiting, Findings findings) {
    nodes_ += findings.work;
    ++residues_filed_;
    bytes_ -= bytes_of(waiting);
    if (findings.solutions) {
      total_ += waiting.ways * *findings.solutions;
    } else if (findings.form.empty()) {
      add(left_to_search_, std::move(waiting));
    } else if (const auto known = classes_.find(findings.form); known != classes_.end()) {
      known->second.waiting.ways += waiting.ways;
      nodes_of_copies_ += findings.work;
    } else {
      const std::size_t bytes =
          findings.form.capacity() +
          (bytes_of(waiting) * (2 + (findings.branches ? findings.branches->size() : 0)));
      bytes_ += bytes;
      class_bytes_ += bytes;
      classes_.emplace(std::move(findings.form), Class{std::move(waiting), std::move(findings.branches)});
    }
  }

  void end_level() {
    levels_.erase(levels_.begin());
    for (auto& [form, kept] : classes_) {
      const auto can_share = [&ways = kept.waiting.ways](const Branch& branch) {
        return ways % branch.sharers == 0;
      };
      if (!kept.branches || !std::ranges::all_of(*kept.branches, can_share)) {
        add(left_to_search_, std::move(kept.waiting));
        continue;
      }
      double copies = 0;
      for (const Branch& branch : *kept.branches) copies += branch.copies;
      for (Branch& branch : *kept.branches) {
        add(levels_[branch.live_count],
            {std::move(branch.residue), kept.waiting.ways * branch.copies / branch.sharers,
             kept.waiting.size / copies});
      }
    }
    classes_ = {};
    bytes_ -= std::exchange(class_bytes_, 0);
  }

  Columns columns_;
  InstructionSet set_;
  std::uint64_t most_bytes_;
  const Standings& standings_;
  std::optional<RunBranching> by_runs_;                                 // For a deep census.
  std::map<std::uint32_t, std::vector<Piece>, std::greater<>> levels_;  // By the number of live options.
  std::unordered_map<std::string, Class> classes_;                      // Of the first level, by form.
  std::vector<Piece> left_to_search_;
  std::optional<PieceSearch> search_;  // Of those.
  Count searched_;                     // The solutions that it has reported.
  Count reported_;
  bool is_resumed_ = false;
  std::size_t bytes_ = 0;
  std::size_t class_bytes_ = 0;
  double nodes_ = 0;            // The work of breaking down, as so many nodes of search.
  double nodes_of_copies_ = 0;  // The part of that which went to residues that proved to be copies.
  double residues_filed_ = 0;
  double nodes_left_ = HUGE_VAL;
  double gain_ = 1;  // How many copies of itself a node of the search stands for, on average.
  double search_work_ = 0;
  Count total_;  // In the unit of ways.
};

}  // namespace

std::unique_ptr<Contender> make_census(const Matrix& matrix, Reach reach, InstructionSet set,
                                       std::uint64_t bytes, const Standings& standings, Remainder* earlier) {
  return std::make_unique<Census>(matrix, reach, set, bytes, standings, earlier);
}

}  // namespace quadrille::cover::orbits
