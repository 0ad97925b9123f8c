// How the scheduler divides a round.
#pragma once

#include <map>

#include "cover/contender.hpp"

namespace quadrille::cover {

/// Contenders are numbered in the order of their addition.
class Shares {
 public:
  void add(double share, bool is_tree) { records_.push_back({share, is_tree}); }
  /// The job ends at `limit` solutions in all.
  void note(std::size_t contender, const Report& report, double limit);
  void withdraw(std::size_t contender) { records_[contender].has_withdrawn = true; }
  void choose_leader();

  /// For each contender, its part of the next round. They sum to 1.
  [[nodiscard]] std::vector<double> fractions() const;

  [[nodiscard]] std::size_t contenders_left() const;
  [[nodiscard]] std::size_t leader() const { return leader_; }
  [[nodiscard]] std::optional<std::size_t> best_tree() const { return best_tree_; }
  /// An estimate for one contender, with the work that it has done.
  [[nodiscard]] double whole_work(std::size_t contender) const;
  /// An estimate for all of them, until the leader finishes.
  [[nodiscard]] std::optional<double> work_left() const;

 private:
  struct Estimate {
    double whole_work;
    double found;  // The solutions until then.
  };

  struct Record {
    double share;
    bool is_tree;
    bool has_withdrawn = false;
    double work = 0;
    double found = 0;
    std::map<double, Estimate> estimates = {};  // By the work done when each was made.
    double least_promise = HUGE_VAL;            // Of those, the least.
  };

  [[nodiscard]] double left_of(const Record& record) const;

  std::vector<Record> records_;
  std::size_t leader_ = 0;
  std::optional<std::size_t> best_tree_;
};

}  // namespace quadrille::cover
