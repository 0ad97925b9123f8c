#include "cover/split.hpp"

#include <algorithm>
#include <stdexcept>

#include "cover/tree.hpp"

namespace quadrille::cover {
namespace {

/// Walks the top of the tree, and makes a part wherever a node's share falls to 1 / `fineness`.
/// Returns whether any part could be cut further.
template <class Storage>
bool cut(Tree<Storage> tree, std::uint64_t fineness, Split& split) {
  struct Fork {
    std::size_t depth;
    std::uint64_t width;  // The product of the branches of the forks down to here.
    std::uint32_t entered;
    std::uint64_t nodes_to_last_turn;
  };
  std::vector<Fork> forks;
  bool coarse = false;
  for (;;) {
    const std::uint64_t width = forks.empty() ? 1 : forks.back().width;
    const std::optional<Choice> choice = tree.choose();
    if (!choice || (width >= fineness && choice->branches != 0)) {
      Part& part = split.parts.emplace_back();
      part.share = 1 / static_cast<double>(width);
      for (const Fork& fork : forks) part.turns.push_back(fork.entered - 1);
      // The part begins just after its last turn, so the forced moves since then are its own.
      split.nodes = forks.empty() ? 0 : forks.back().nodes_to_last_turn;
      coarse = coarse || choice.has_value();
    } else if (choice->branches != 0) {
      tree.open(*choice);
      if (choice->branches > 1) forks.push_back({tree.depth(), width * choice->branches, 0, 0});
      split.guesses += choice->branches > 1 ? 1 : 0;
    }
    while (tree.depth() != 0 && tree.exhausted()) {
      if (!forks.empty() && forks.back().depth == tree.depth()) forks.pop_back();
      tree.close();
    }
    if (tree.depth() == 0) return coarse;
    tree.advance();
    split.nodes += tree.last_option() ? 1 : 0;
    if (!forks.empty() && forks.back().depth == tree.depth()) {
      ++forks.back().entered;
      forks.back().nodes_to_last_turn = split.nodes;
    }
  }
}

template <class Storage>
Matrix what_remains(const Tree<Storage>& tree) {
  const Links<Storage>& links = tree.links();
  const Matrix& whole = links.matrix();
  Matrix rest;
  rest.item_count = whole.item_count;
  rest.small_quads = whole.small_quads;
  for (Item item = 0; item < whole.primary_count(); ++item) {
    const auto [lower, upper] = whole.bounds[item];
    const std::uint32_t uses = tree.uses(item);
    rest.bounds.push_back(tree.is_covered(item) ? kCovered
                                                : Bounds{lower - std::min(lower, uses), upper - uses});
  }
  std::vector<bool> removed(whole.option_count());
  for (std::uint32_t i = 0; i < links.trail_length(); ++i) removed[links.option_of(links.removed(i))] = true;
  for (std::uint32_t option = 0; option < whole.option_count(); ++option) {
    if (removed[option]) continue;
    for (std::uint32_t entry = whole.starts[option]; entry < whole.starts[option + 1]; ++entry) {
      rest.add_entry(whole.items[entry], whole.colour_at(entry));
    }
    rest.end_option(whole.labels[option]);
  }
  return rest;
}

template <class Storage>
class PartCursor {
 public:
  explicit PartCursor(Tree<Storage> root) : tree_(std::move(root)) {}

  Subproblem operator()(const Part& part) {
    auto [last_turn, turn] = std::ranges::mismatch(turns_, part.turns);
    if (last_turn != turns_.end()) {  // Climb to the fork where the two parts' ways divide.
      fork_depths_.resize(last_turn - turns_.begin() + 1);
      while (tree_.depth() > fork_depths_.back()) tree_.close();
      tree_.advance(*turn++ - *last_turn - 1);
    }
    while (turn != part.turns.end()) {
      const std::optional<Choice> choice = tree_.choose();
      if (!choice) throw std::logic_error("a part's turns lead past the end of the tree");
      tree_.open(*choice);
      if (choice->branches > 1) fork_depths_.push_back(tree_.depth());
      tree_.advance(choice->branches > 1 ? *turn++ : 0);
    }
    turns_ = part.turns;
    Subproblem subproblem{what_remains(tree_), {}};
    tree_.chosen_options(subproblem.chosen);
    return subproblem;
  }

 private:
  Tree<Storage> tree_;
  std::vector<std::uint32_t> turns_;
  std::vector<std::size_t> fork_depths_;  // One for each turn.
};

}  // namespace

Split split_tree(const Matrix& matrix, std::size_t wanted) {
  constexpr std::uint64_t kMaxFineness = std::uint64_t{1} << 36U;
  constexpr std::uint64_t kMaxNodesPerPart = 500;  // Past this, cutting is doing the search's work.
  return Trees().walk(matrix, [&](const auto& root) {
    for (std::uint64_t fineness = wanted;; fineness *= 2) {
      Split split;
      const bool coarse = cut(root, fineness, split);
      const bool enough = split.parts.size() >= wanted || split.nodes / wanted > kMaxNodesPerPart;
      if (!coarse || enough || fineness >= kMaxFineness) return split;
    }
  });
}

PartReader make_part_reader(const Matrix& matrix) {
  return Trees().walk(matrix, [](auto& root) -> PartReader { return PartCursor(std::move(root)); });
}

}  // namespace quadrille::cover
