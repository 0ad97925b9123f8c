// Cuts a search tree into disjoint parts, for threads and for shards. The cut depends on the matrix alone.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// The subtree below one node.
struct Part {
  std::vector<std::uint32_t> turns;  ///< The branch to take at each level that has more than one.
  double share = 1;                  ///< Of the whole tree, if the branches of a level are of equal size.
};

struct Split {
  std::vector<Part> parts;  ///< In the order of a depth-first search. Dead ends are left out.
  std::uint64_t nodes = 0;  ///< What such a search spends outside the parts.
  std::uint64_t guesses = 0;
};

/// At least `wanted` parts, unless the tree is too small or too thin.
Split split_tree(const Matrix& matrix, std::size_t wanted);

/// A part as a problem of its own, whose search tree is that subtree.
struct Subproblem {
  Matrix matrix;
  std::vector<Label> chosen;  ///< The options on the way to it.
};

/// Give it any parts of one split, in their order: it moves on from the last instead of from the root.
using PartReader = std::function<Subproblem(const Part&)>;

/// The matrix must outlive the reader.
PartReader make_part_reader(const Matrix& matrix);

}  // namespace quadrille::cover
