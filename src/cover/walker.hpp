// A tree search that can be steered and paused: what `dlx`, `bitset` and `memo` have in common.
//
// Its cursor stands at a node of the search tree. Splitting a search, sharing it out and sampling it are
// written once, as moves of that cursor. search_on() searches the subtree below it; of the moves, only
// advance() and climb_to_root() may follow that.
#pragma once

#include <memory>
#include <optional>

#include "cover/bookmark.hpp"
#include "cover/brancher.hpp"
#include "cover/searcher.hpp"

namespace quadrille::cover {

class CountCache;

class Walker : public Searcher {
 public:
  explicit Walker(Modifiers modifiers) : modifiers_(std::move(modifiers)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) final {
    load(matrix);
    return search_on(job, visit);
  }

  /// Puts the cursor at the root, with nothing learned. The matrix must outlive the search.
  void load(const Matrix& matrix) {
    matrix_ = &matrix;
    brancher_.reset(matrix, modifiers_);
    set_up();
  }

  /// If the budget runs out, another call goes on from there, and tallies only what is new.
  virtual Tally search_on(const Job& job, const Visitor& visit) = 0;

  /// Puts the cursor back at the root, and keeps what was learned.
  virtual void climb_to_root() = 0;
  /// The item to branch on here, or nothing if the chosen options are a solution. It may drop options.
  virtual std::optional<Choice> choose(const Job& job) = 0;
  /// How many passes of looking ahead have dropped options so far.
  [[nodiscard]] std::uint64_t looks() const { return looks_; }
  /// One such pass, to retrace a path. It may stop halfway if the job's time is up.
  virtual void look_ahead(const Job& job) = 0;
  /// Adds a level to the cursor's path. The choice must have a branch.
  virtual void open(Choice choice) = 0;
  /// Climbs to this level (the root's is 0), and enters its next branch, or the one `skip` beyond that.
  /// True if the branch chooses an option.
  virtual bool advance(std::size_t level, std::uint32_t skip) = 0;

  /// How much of the tree lies behind a paused search, if the branches of a level are of equal size.
  virtual double share_passed() = 0;
  /// Of a paused search that tries options in the order of the matrix. A level that open() added is a fork.
  virtual Bookmark bookmark() = 0;
  /// The work since load(), roughly in processor cycles, but the same on every machine.
  virtual double effort() = 0;
  /// How many subproblems it has found in its cache.
  [[nodiscard]] virtual std::uint64_t recalls() const { return 0; }
  /// From now on it does without one. Only at the root.
  virtual void drop_cache() {}

  /// About the most memory that it takes, apart from its cache.
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;

  /// A walker for another thread, at the root of the same matrix. Safe to call during a search.
  [[nodiscard]] virtual std::unique_ptr<Walker> twin() const = 0;

  [[nodiscard]] const Matrix& matrix() const { return *matrix_; }
  [[nodiscard]] const Modifiers& modifiers() const { return modifiers_; }
  Brancher& brancher() { return brancher_; }

 protected:
  void note_look() { ++looks_; }

 private:
  virtual void set_up() = 0;

  Modifiers modifiers_;
  const Matrix* matrix_ = nullptr;
  Brancher brancher_;
  std::uint64_t looks_ = 0;
};

}  // namespace quadrille::cover
