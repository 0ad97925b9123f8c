// A short search by the plain rule, which settles most problems before anything else could be set up.
#pragma once

#include "cover/solutions/solution_list.hpp"
#include "cover/walker.hpp"

namespace quadrille::cover {

/// Keeps its memory from one problem to the next.
class BriefSearch {
 public:
  explicit BriefSearch(InstructionSet set);

  struct Result {
    Tally tally;
    bool has_ended;  ///< It settled the job, or used up its budget. Otherwise it has shown no solution.
  };

  Result search(const Matrix& matrix, const Job& job, const Visitor& visit);
  /// Of the last search.
  [[nodiscard]] std::string strategy() const { return last_->strategy(); }

 private:
  std::unique_ptr<Walker> on_masks_;
  std::unique_ptr<Walker> on_links_;
  Walker* last_ = on_links_.get();
  SolutionList held_;
};

}  // namespace quadrille::cover
