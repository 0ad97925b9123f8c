// All the solutions, as the levels that a sweep has left behind.
//
// The states between levels are not kept. A question goes back through the passes, makes each again with its
// edges, and follows those in reverse.
#pragma once

#include "cover/solutions/solution_set.hpp"
#include "cover/sweep/sweep.hpp"

namespace quadrille::cover::sweep {

class Diagram : public SolutionSet {
 public:
  /// The solutions with these ranks, from 0, in an order that depends on neither the threads nor the machine.
  [[nodiscard]] virtual std::vector<std::vector<Label>> at(std::span<const Count> ranks,
                                                           const Job& job) const = 0;

  /// That of the sweep which made it.
  [[nodiscard]] virtual double work() const = 0;
};

/// The sweep must be finished, and have kept its levels.
std::shared_ptr<const Diagram> make_diagram(std::unique_ptr<const Sweep> sweep);

}  // namespace quadrille::cover::sweep
