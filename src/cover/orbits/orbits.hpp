// The engine `orbits`: counts subproblems that are the same up to symmetry once. See docs/counting.md.
#pragma once

#include "cover/orbits/census.hpp"

namespace quadrille::cover::orbits {

/// A shallow and a deep census of one problem take turns, since nothing tells beforehand which will win.
class SymmetricCount {
 public:
  /// The matrix must outlive it.
  SymmetricCount(const Matrix& matrix, const SearcherFactory& make_searcher, Limits limits = {});

  /// Goes on until work_done() reaches about `effort`. True once it is time to finish().
  bool prepare(const Job& job, double effort);
  /// Searches what is left of the census that got further.
  Tally finish(const Job& job, const SearcherFactory& make_searcher);

  [[nodiscard]] double work_done() const { return shallow_.work_done() + deep_.work_done(); }
  [[nodiscard]] double work_left() const { return std::min(shallow_.work_left(), deep_.work_left()); }
  /// See Census::gain. Once prepared, it is that of the census that will finish.
  [[nodiscard]] double gain() const;

 private:
  [[nodiscard]] bool is_deep_better() const;
  [[nodiscard]] Job job_for(const Census& census, Job job) const;

  Columns columns_;
  Census shallow_;
  Census deep_;
  bool is_prepared_ = false;
};

}  // namespace quadrille::cover::orbits

namespace quadrille::cover {

std::unique_ptr<Searcher> make_orbits(InstructionSet set);

}  // namespace quadrille::cover
