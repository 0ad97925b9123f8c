// Algorithm X on dancing links: a depth-first walk of the tree, with no recursion.

#include "cover/links/link_walker.hpp"

namespace quadrille::cover {
namespace {

class Dlx final : public LinkWalker {
 public:
  using LinkWalker::LinkWalker;

  Tally search_on(const Job& job, const Visitor& visit) override {
    const Tally tally = trees().walk([&](auto& tree) {
      if (is_unmodified() && job.observer == nullptr) return walk_plainly(tree, job, visit);
      return observed_by(job.observer,
                         [&](auto& observer) { return walk<true>(tree, job, visit, observer); });
    });
    charge(tally.nodes.value_or(0) * (100 + (std::min(matrix().primary_count(), 2048U) / 4)));
    return tally;
  }

  [[nodiscard]] std::unique_ptr<Walker> twin() const override {
    auto other = make_dlx(modifiers());
    other->load(matrix());
    return other;
  }

  [[nodiscard]] std::string strategy() const override { return "dlx" + spelling_of(modifiers()); }

 private:
  void forget_search() override { untried_ = 0; }

  /// The tree's moves have many callers, so the compiler must be told to inline them in this one.
  template <class Storage>
  [[gnu::flatten, gnu::noinline]] Tally walk_plainly(Tree<Storage>& tree, const Job& job,
                                                     const Visitor& visit) {
    Unobserved nobody;
    return walk<false>(tree, job, visit, nobody);
  }

  template <bool kModified, class Storage, class Watcher>
  Tally walk(Tree<Storage>& tree, const Job& job, const Visitor& visit, Watcher& observer) {
    Meter meter = meter_for(job);
    std::uint64_t solutions = 0;
    std::uint64_t guesses = 0;
    std::uint64_t closings = 0;
    std::uint64_t untried = untried_;
    for (bool resuming = untried != 0;; resuming = false) {
      if (resuming) {
        // The last call has examined this node.
      } else if (const auto choice =
                     kModified ? choose_in(tree, meter, observer) : choose_after_forced_moves(tree, meter)) {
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
      if (kModified && tree.is_guess()) brancher().on_guess(tree.deepest_item());
      tree.advance();
      if (const std::optional<Label> option = tree.last_option()) {
        observer.place(*option);
      } else {
        ++closings;
      }
    }
    untried_ = untried;
    return {solutions, meter.ending(), meter.spent() - closings, guesses};
  }

  template <class Storage>
  static std::optional<Choice> choose_after_forced_moves(Tree<Storage>& tree, Meter& meter) {
    for (;;) {
      const std::optional<Choice> choice = tree.choose();
      if (!Storage::kPlain || !choice || choice->branches != 1 || !meter.spend()) return choice;
      tree.force(choice->item);
    }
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

  std::uint64_t untried_ = 0;  // Branches at all levels. At zero the search is over, with no need to unwind.
  std::vector<Label> solution_;
};

}  // namespace

std::unique_ptr<Walker> make_dlx(const Modifiers& modifiers) { return std::make_unique<Dlx>(modifiers); }

}  // namespace quadrille::cover
