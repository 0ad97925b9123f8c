// Sums up how each contestant fared over several exact-cover problems.
#pragma once

#include "run/compare/field.hpp"

namespace quadrille::run {

class Standings {
 public:
  explicit Standings(const CompareOptions& options) : timeout_(options.problem_budget.seconds) {}

  /// Takes the finished field of one problem.
  void add(const Field& field);

  /// In the order in which they entered. Empty for fewer than two problems.
  [[nodiscard]] std::vector<Standing> summary() const;

 private:
  struct Entry {
    Standing standing;
    double seconds = 0;  // On the problems that it solved.
  };

  Entry& entry_of(const std::string& engine);

  double timeout_;
  std::size_t problems_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace quadrille::run
