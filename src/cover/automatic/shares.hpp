// How the scheduler divides a round.
//
// A twelfth of it is divided evenly. So no contender starves, whatever the estimates say, and that bounds the
// loss. The rest is divided by weight. The *leader* is the contender that expects to need least work. Its
// weight is its share in the portfolio, and more as it nears its end. Another's share is divided by how many
// times as much it expects to need. Far estimates are often wrong, so all beyond a *horizon* count alike.
#pragma once

#include "cover/contender.hpp"

namespace quadrille::cover {

/// Contenders are numbered in the order of their addition.
class Shares {
 public:
  /// `work` is what it has done in earlier runs.
  void add(double share, bool is_tree, double work) { records_.push_back({share, is_tree, false, work}); }
  /// The job ends at `limit` solutions in all.
  void note(std::size_t contender, const Report& report, double limit);
  void withdraw(std::size_t contender);
  void choose_leader();

  /// For each contender, its part of the next round. They sum to 1.
  [[nodiscard]] std::vector<double> fractions() const;

  [[nodiscard]] std::size_t contenders_left() const;
  /// The first contender, until one has an estimate.
  [[nodiscard]] std::size_t leader() const { return leader_; }
  /// The one that has done most work, and has not withdrawn.
  [[nodiscard]] std::size_t busiest() const;
  /// The tree search that expects to need least work in all, once one has an estimate.
  [[nodiscard]] std::optional<std::size_t> best_tree() const;
  /// Infinite if it has made no estimate.
  [[nodiscard]] double work_left(std::size_t contender) const { return records_[contender].left; }
  /// By the contender's own estimate, as it gave it.
  [[nodiscard]] double whole_work(std::size_t contender) const { return records_[contender].whole; }
  [[nodiscard]] double share_done(std::size_t contender) const {
    return records_[contender].work / records_[contender].whole;
  }

 private:
  struct Record {
    double share;
    bool is_tree;
    bool has_withdrawn = false;
    double work = 0;
    double found = 0;
    double whole = HUGE_VAL;
    double left = HUGE_VAL;
  };

  /// A contender with no share is a reserve, which waits until the others have withdrawn.
  [[nodiscard]] bool takes_part(const Record& record) const;

  std::vector<Record> records_;
  std::size_t leader_ = 0;
};

}  // namespace quadrille::cover
