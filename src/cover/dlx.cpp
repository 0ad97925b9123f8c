// Algorithm X on dancing links: a depth-first walk of the whole tree, with no recursion.

#include "cover/solver.hpp"
#include "cover/tree.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

class Dlx final : public Solver {
 public:
  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    return trees_.walk(matrix, [&](auto& tree) {
      return observed_by(job.observer, [&](auto& observer) { return walk(tree, job, visit, observer); });
    });
  }

 private:
  template <class Storage, class Watcher>
  Tally walk(Tree<Storage>& tree, const Job& job, const Visitor& visit, Watcher& observer) {
    Meter meter(job);
    std::uint64_t solutions = 0;
    std::uint64_t guesses = 0;
    std::uint64_t closings = 0;
    std::uint64_t untried = 0;  // Branches at all levels. At zero the search is over, with no need to unwind.
    for (;;) {
      if (const std::optional<Choice> choice = tree.choose()) {
        observer.choose(choice->item, choice->branches);
        if (choice->branches != 0) tree.open(*choice);
        untried += choice->branches;
        guesses += choice->branches > 1 ? 1 : 0;
      } else {
        observer.solution();
        if (visit) tree.chosen_options(solution_);
        ++solutions;
        if ((visit && !visit(solution_)) || solutions >= job.limit) {
          meter.reach_limit();
          break;
        }
      }
      if (untried == 0 || !meter.spend()) break;
      --untried;
      backtrack(tree, observer);
      tree.advance();
      if (const std::optional<Label> option = tree.last_option()) {
        observer.place(*option);
      } else {
        ++closings;
      }
    }
    return {solutions, meter.ending(), meter.spent() - closings, guesses};
  }

  /// Climbs to the deepest level that has an untried branch.
  template <class Storage, class Watcher>
  static void backtrack(Tree<Storage>& tree, Watcher& observer) {
    while (tree.in_branch()) {
      if (const std::optional<Label> option = tree.last_option()) observer.undo(*option);
      if (!tree.exhausted()) return;
      tree.close();
    }
  }

  Trees trees_;
  std::vector<Label> solution_;
};

}  // namespace

std::unique_ptr<Solver> make_dlx() { return std::make_unique<Dlx>(); }

}  // namespace quadrille::cover
