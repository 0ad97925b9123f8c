// Estimates a count by a *population* of probes that go down the search tree together.
//
// A *probe* is a node of the tree, with a *weight*: the number of nodes that it stands for. A step lists the
// children of all the probes. If they are too many it keeps some at random, the heavy ones more often, and
// divides the weight of each by its chance. So the weight that reaches the solutions has their number as its
// expected value. With one probe this is Knuth's estimate (1975), whose errors multiply from step to step.
// With many they only add. The rule for keeping children is Fearnhead and Clifford's (2003).
//
// Options differ in size, and a node that has covered less has more below it. So only the nodes of one
// *level*, which have equally much left to cover, compete for places (Chen's stratified sampling, 1992).
#pragma once

#include "cover/estimate/magnitude.hpp"
#include "cover/residue.hpp"
#include "support/meter.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

/// Which item a probe branches on, if none is forced: the first that is open, or the one with fewest options.
enum class ProbeRule : std::uint8_t { in_order, smallest };

struct Population {
  const Residue& root;
  std::span<const Item> order;  ///< Of all the primary items.
  ProbeRule rule;
  std::uint64_t probes;  ///< At each level.
};

/// What one descent of a population found.
struct Run {
  bool is_whole = false;  ///< Otherwise it passed a limit or the job's budget, and only its nodes are known.
  Magnitude solutions;
  std::uint64_t hits = 0;  ///< Different solutions that it reached.
  bool is_exact = true;    ///< It dropped no child.
  std::uint64_t nodes = 0;
  double work = 0;
  std::uint64_t bytes = 0;  ///< The most that it held.
};

struct RunLimits {
  double work;
  std::uint64_t bytes;
};

Run run_population(const Population& population, Random random, RunLimits limits, const Job& job);

}  // namespace quadrille::cover
