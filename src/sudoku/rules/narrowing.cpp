#include "sudoku/rules/narrowing.hpp"

#include "sudoku/mapping.hpp"
#include "sudoku/rules/implied.hpp"
#include "sudoku/rules/propagator.hpp"
#include "support/meter.hpp"

namespace quadrille::sudoku {
namespace {

constexpr double kFirstBlame = 10;         // For each form, among its cells.
constexpr double kBlameOfTheGuess = 0.33;  // Beside 1 for the form that failed, among its cells.
constexpr double kBlameGrowth = 1.002;     // Each contradiction counts so many times the one before.
constexpr double kFirstDeadEnds = 30;      // The first restart is due after so many.
constexpr double kRestartGrowth = 1.5;     // Each is due so many times later than the last.
constexpr double kMostShareLost = 0.1;     // A search that has done this much of its tree goes on.
constexpr double kMostBlame = 1e100;
constexpr double kWorkACellOfAGuess = 20;
constexpr std::uint64_t kMostWorkOfAGuess = 500'000;

class Narrowing final : public cover::Contender {
 public:
  Narrowing(const Puzzle& puzzle, Forms forms)
      : puzzle_(puzzle),
        blame_(first_blame(forms)),
        propagator_(puzzle.shape, with_all_known(std::move(forms))) {
    for (int cell = 0; cell < puzzle.shape.cell_count(); ++cell) root_.push_back(puzzle.allowed(cell));
    if (propagator_.settle(root_)) begin();
  }

  cover::Report run(const Job& job, const cover::Visitor& visit, cover::TimeSlice slice) override {
    Meter meter(job, kMostWorkOfAGuess);
    cover::Report report = cover::empty_report();
    while (!branches_.empty() && !slice.is_used_up_by(report) &&
           (job.limit == kUnlimited || report.solutions < job.limit)) {
      const Branch branch = branches_.back();
      const std::uint64_t work_before = propagator_.work();
      const bool is_alive = propagator_.settle(top(), branch.cell, branch.values);
      report.work += static_cast<double>(propagator_.work() - work_before) + (kWorkACellOfAGuess * cells_);
      if (const std::optional<int> cell = is_alive ? choose() : std::nullopt) {
        if (!meter.spend()) break;
        guess(*cell);
        continue;
      }
      const std::span<const ValueSet> leaf = top();
      share_done_ += branch.share;
      branches_.pop_back();
      if (!is_alive) {
        blame(branch.cell);
        restart_if_due();
        continue;
      }
      report.solutions += 1;
      next_restart_ = HUGE_VAL;  // It would find this one again.
      if (visit && !visit(labels_of(leaf))) break;
    }
    report.guesses = report.nodes = meter.spent();
    work_ += report.work;
    if (share_done_ > 0) report.work_left = work_ * (1 - share_done_) / share_done_;
    if (branches_.empty()) report.status = cover::Status::finished;
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return "narrow"; }

 private:
  /// A subtree that is yet to be searched: its own candidates, once the cell is narrowed to these values.
  struct Branch {
    int cell;
    ValueSet values;
    double share;  // Of the whole tree, if the values of a cell had equal subtrees.
  };

  /// Before any contradiction, the cells of the shortest sums and the like are the most promising.
  [[nodiscard]] std::vector<double> first_blame(const Forms& forms) const {
    std::vector<double> blame(cells_, 1);
    const auto add = [&](std::span<const int> cells) {
      for (const int cell : cells) blame[cell] += kFirstBlame / static_cast<double>(cells.size());
    };
    for (const Relation& relation : forms.relations) add(std::array{relation.first, relation.second});
    for (const Group& group : forms.groups) add(group.cells);
    for (const Automaton& automaton : forms.automata) add(automaton.cells);
    for (const Sum& sum : forms.sums) {
      for (const Sum::Term& term : sum.terms)
        blame[term.cell] += kFirstBlame / static_cast<double>(sum.terms.size());
    }
    return blame;
  }

  [[nodiscard]] Forms with_all_known(Forms forms) const {
    const Shape& shape = puzzle_.shape;
    forms.implied = implied_sums(shape, forms);
    for (int unit = 0; unit < shape.unit_count(); ++unit) {
      const std::span<const int> cells = shape.cells_of(unit);
      forms.groups.push_back({{cells.begin(), cells.end()}});
    }
    return forms;
  }

  void begin() {
    sets_ = root_;
    branches_ = {{0, root_[0], 1}};
    share_done_ = 0;
  }

  /// The first guesses were made before any cell had earned its blame.
  void restart_if_due() {
    if (++dead_ends_ < next_restart_) return;
    next_restart_ *= kRestartGrowth;
    if (share_done_ < kMostShareLost) begin();
  }

  std::span<ValueSet> top() { return std::span(sets_).subspan((branches_.size() - 1) * cells_, cells_); }

  /// For each cell, its candidates that have just one other place in some unit.
  void find_paired_values(std::span<const ValueSet> sets) {
    paired_.assign(cells_, 0);
    for (int unit = 0; unit < puzzle_.shape.full_unit_count(); ++unit) {
      ValueSet once = 0;
      ValueSet twice = 0;
      ValueSet thrice = 0;
      for (const int cell : puzzle_.shape.cells_of(unit)) {
        thrice |= twice & sets[cell];
        twice |= once & sets[cell];
        once |= sets[cell];
      }
      for (const int cell : puzzle_.shape.cells_of(unit)) paired_[cell] |= sets[cell] & twice & ~thrice;
    }
  }

  /// Nothing if every cell is filled. A value with two places is as good a guess as a cell with two values.
  std::optional<int> choose() {
    const std::span<const ValueSet> sets = top();
    find_paired_values(sets);
    std::optional<int> best;
    double best_score = -1;
    for (int cell = 0; cell < cells_; ++cell) {
      if (is_single(sets[cell])) continue;
      const double score = blame_[cell] / (paired_[cell] != 0 ? 1 : count_bits(sets[cell]) - 1);
      if (score <= best_score) continue;
      best = cell;
      best_score = score;
    }
    return best;
  }

  /// The cell holds the lowest of its likely candidates, or else it does not.
  void guess(int cell) {
    const ValueSet values = top()[cell];
    const ValueSet likely = paired_[cell] != 0 && count_bits(values) > 2 ? paired_[cell] : values;
    const ValueSet lowest = likely & -likely;
    const double share = branches_.back().share / (paired_[cell] != 0 ? 2 : count_bits(values));
    branches_.back() = {cell, values & ~lowest, branches_.back().share - share};
    sets_.resize(std::max(sets_.size(), (branches_.size() + 1) * cells_));
    std::ranges::copy(top(), top().data() + cells_);
    branches_.push_back({cell, lowest, share});
  }

  void blame(int guessed) {
    const std::span<const int> culprits = propagator_.culprits();
    for (const int cell : culprits) blame_[cell] += increment_ / static_cast<double>(culprits.size());
    blame_[guessed] += kBlameOfTheGuess * increment_;
    increment_ *= kBlameGrowth;
    if (increment_ < kMostBlame) return;
    for (double& blame : blame_) blame /= increment_;
    increment_ = 1;
  }

  std::span<const cover::Label> labels_of(std::span<const ValueSet> solution) {
    labels_.clear();
    for (int cell = 0; cell < cells_; ++cell) {
      if (puzzle_.givens[cell] == kBlank)
        labels_.push_back(option_label(puzzle_.shape, cell, std::countr_zero(solution[cell])));
    }
    return labels_;
  }

  Puzzle puzzle_;
  int cells_ = puzzle_.shape.cell_count();
  std::vector<double> blame_;
  double increment_ = 1;
  Propagator propagator_;
  std::vector<ValueSet> root_;
  std::vector<Branch> branches_;  // A stack.
  std::vector<ValueSet> sets_;    // The candidates of each branch, end to end.
  std::vector<ValueSet> paired_;
  std::vector<cover::Label> labels_;
  double work_ = 0;
  double share_done_ = 0;
  double dead_ends_ = 0;
  double next_restart_ = kFirstDeadEnds;
};

}  // namespace

std::unique_ptr<cover::Contender> make_narrowing(const Puzzle& puzzle) {
  return std::make_unique<Narrowing>(puzzle, forms_of(puzzle));
}

}  // namespace quadrille::sudoku
