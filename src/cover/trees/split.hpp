// Cuts a search tree into disjoint parts, for threads and for shards.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/walker.hpp"

namespace quadrille::cover {

/// As a step: none has been taken.
inline constexpr std::uint32_t kRoot = ~std::uint32_t{0};

/// A branch on the way from the root to some parts.
struct Step {
  std::uint32_t previous;
  Choice choice;
  std::uint32_t branch;
  std::uint32_t looks;  ///< The passes of looking ahead that came before the choice.
};

/// The subtree below one node.
struct Part {
  std::uint32_t last_step = kRoot;  ///< It grows in the order of a depth-first search.
  double share = 1;                 ///< Of the whole tree, if the branches of a level are of equal size.
};

struct Split {
  std::vector<Step> steps;
  std::vector<Part> parts;  ///< In the order of a depth-first search. Dead ends are left out.
  std::uint64_t nodes = 0;  ///< What such a search spends outside the parts.
  std::uint64_t guesses = 0;
};

/// At least `wanted` parts of the walker's tree, unless that is too small or too thin. Nothing if the job's
/// time runs out, or if the walker's effort passes `most_effort`. The cut depends only on the matrix, the
/// modifiers and what the walker has learned.
std::optional<Split> split_tree(Walker& walker, std::size_t wanted, const Job& job,
                                double most_effort = HUGE_VAL);

/// Takes a walker to the parts of a split. To a later part it moves on from the last, instead of from the
/// root. It may be another kind than the one that cut the tree, unless that one looked ahead.
class Guide {
 public:
  /// The walker must be at the root.
  Guide(const Split& split, Walker& walker) : split_(split), walker_(walker) {}

  /// If the job's time runs out on the way, it says how the job ends, and the walker must be left alone.
  [[nodiscard]] std::optional<Ending> go_to(const Part& part, const Job& job);
  /// The levels above the part.
  [[nodiscard]] std::size_t depth() const { return path_.size(); }

 private:
  const Split& split_;
  Walker& walker_;
  std::vector<std::uint32_t> path_;  // The steps to where the walker is.
  std::vector<std::uint32_t> rest_;
};

}  // namespace quadrille::cover
