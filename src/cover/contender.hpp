// A *contender* is a method of search that works in turns, so that a scheduler can share a job among several.
//
// *Work* is roughly in processor cycles. It is counted and never timed, so it is the same on every machine.
#pragma once

#include <cmath>

#include "cover/remainder.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

enum class Status : std::uint8_t {
  unfinished,
  finished,   ///< It has found every solution.
  withdrawn,  ///< It can do no more. That proves nothing.
};

/// What a contender did in one turn.
struct Report {
  Status status = Status::unfinished;
  Count solutions = 0;  ///< The new ones.
  double work = 0;
  std::uint64_t nodes = 0;                    ///< Or whatever else it takes from a budget of nodes.
  std::optional<std::uint64_t> guesses = {};  ///< Empty unless its nodes are those of a search tree.
  std::optional<double> work_left = {};       ///< An estimate, if it can make one.
  double next_step = 0;                       ///< It has no use for a turn shorter than this.

  /// Adds the solutions and costs of a later turn, and takes the rest from that.
  Report& operator+=(const Report& later);
};

/// What `+=` starts from.
inline Report empty_report() { return {.guesses = 0}; }

/// A turn that was one call of a tree search.
inline Report report_of(const Tally& tally, double work) {
  return {tally.ending == Ending::finished ? Status::finished : Status::unfinished, tally.solutions, work,
          tally.nodes.value_or(0), tally.guesses};
}

/// A turn should end soon after it has done this much work, or has found this many solutions.
struct TimeSlice {
  double work = HUGE_VAL;
  std::uint64_t solutions = kUnlimited;

  [[nodiscard]] bool is_used_up_by(const Report& done) const {
    return done.work >= work || (solutions != kUnlimited && done.solutions >= solutions);
  }
};

class Contender {
 public:
  virtual ~Contender() = default;

  /// Goes on from where its last turn ended, and shows the visitor no solution twice. It also returns when
  /// the job's nodes are spent. If it stops for the job's limit, its clock or the visitor, it need not say
  /// so, and it gets no further turn. Throwing OutOfMemory is a way to withdraw.
  virtual Report run(const Job& job, const Visitor& visit, TimeSlice slice) = 0;
  /// What `--engine` calls it.
  [[nodiscard]] virtual std::string strategy() const = 0;
  /// About the memory that it holds.
  [[nodiscard]] virtual std::uint64_t bytes() const { return 0; }
  /// For a checkpoint of a count, after any turn that left it unfinished. If it adds none, it will begin
  /// again.
  virtual void add_remainders(std::vector<Remainder>& /*remainders*/) {}
};

/// What the contenders for one job may learn from each other. It changes only between their turns.
struct Standings {
  Modifiers best_rule = {};              ///< Of the tree search that seems shortest,
  std::optional<double> best_rule_work;  ///< and an estimate of all its work.
  std::vector<Label> solution = {};      ///< The first that was shown, ascending.
};

/// The job, less the nodes that have been spent of its budget and the solutions found of its limit.
Job less(Job job, std::uint64_t nodes, const Count& found = 0);

/// Whether a contender that has done this much since it was given the job must stop for its nodes or limit.
bool is_spent(const Job& job, const Report& done);

/// Gives one contender the whole job. Adds to `nodes_spent` what that takes from the budget.
Tally run_to_end(Contender& contender, const Job& job, const Visitor& visit,
                 std::uint64_t* nodes_spent = nullptr);

/// Is given the matrix, which outlives the contender, the job, and whether there will be a visitor.
using ContenderFactory =
    std::function<std::unique_ptr<Contender>(const Matrix&, const Job&, bool is_listing)>;

/// The engine that makes a contender for each matrix, and runs it to the end.
std::unique_ptr<Searcher> make_searcher(ContenderFactory make);

/// The same for a contender that has remainders. It may be given a checkpoint to take one from.
using ResumableFactory =
    std::function<std::unique_ptr<Contender>(const Matrix&, const Job&, bool is_listing, Checkpoint*)>;
std::unique_ptr<Searcher> make_resumable_searcher(ResumableFactory make);

}  // namespace quadrille::cover
