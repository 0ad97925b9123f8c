// One strategy in a race: a search that goes on by stages, and what those say about its whole cost.
//
// Two estimates are at hand. One is from the share of the tree that the search has passed. It misleads on a
// lopsided tree, but misleads alike for rules whose trees begin alike. The other is from random probes
// (Knuth, 1975), which know nothing of what learning and memory save. A blend errs less than either.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "cover/walker.hpp"

namespace quadrille::cover {

/// Runs a search for so many more nodes. Its second argument is the solutions that this search has found so
/// far, which it keeps up to date. Returns the nodes spent, or nothing if the race is over.
using Stint = std::function<std::optional<std::uint64_t>(Resumable&, Count& found, std::uint64_t nodes)>;

/// All efforts are in the cycles of Walker::effort(), so they are the same on every machine.
class Runner {
 public:
  explicit Runner(std::unique_ptr<Walker> walker) : walker_(std::move(walker)) {}

  /// Loads the matrix. A rule that learns is probed as the plain rule that it starts from, so it may
  /// take over the probes of a runner that has started.
  void start(const Matrix& matrix, const Job& job, const Runner* same_probes);
  [[nodiscard]] bool has_same_probes(const Runner& other) const;

  /// A rule that sees no dead end coming has probes that die early, and a tree far larger than they say.
  void doubt_probes(const Runner& plain) {
    if (!walker_->brancher().reads_sizes() && !walker_->modifiers().look)
      probed_nodes_ = std::max(probed_nodes_, 16 * plain.probed_nodes_);
  }

  /// Searches until its effort has doubled. False if the race is over.
  bool run_stage(const Stint& stint);

  [[nodiscard]] std::size_t stages() const { return by_share_.size(); }
  [[nodiscard]] double effort() const { return effort_; }
  /// The whole effort as it looked after so many stages, mostly by the share: for comparing equal stages.
  [[nodiscard]] double outlook(std::size_t stages) const;
  /// The best guess at the effort of the whole search, or of finding the job's limit of solutions.
  [[nodiscard]] double forecast() const;
  /// Whether the two estimates are anywhere near each other.
  [[nodiscard]] bool is_credible() const;

  /// Whether subproblems recur so often that neither estimate means much: the search keeps gaining speed.
  [[nodiscard]] bool thrives_on_memory() const {
    return 25 * static_cast<double>(walker_->recalls()) > nodes_;
  }

  Walker& walker() { return *walker_; }
  [[nodiscard]] const Count& found() const { return found_; }

 private:
  bool search_until(double effort, const Stint& stint);
  void probe(double effort, const Job& job);
  /// The geometric mean of the two estimates after so many stages.
  [[nodiscard]] double blend(std::size_t stages) const;

  std::unique_ptr<Walker> walker_;
  Count found_;
  std::uint64_t limit_ = kUnlimited;
  double first_stage_ = 0;
  double effort_ = 0;
  double search_effort_ = 0;  // Apart from loading and probing.
  double nodes_ = 0;
  double probed_nodes_ = 0;
  std::vector<double> by_share_;  // The estimates after each stage.
  std::vector<double> by_probes_;
  std::vector<double> by_rate_;  // For a job with a limit: from the rate at which solutions have come.
};

}  // namespace quadrille::cover
