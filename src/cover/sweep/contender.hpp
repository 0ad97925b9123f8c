// The engine `sweep`, as a contender.
#pragma once

#include "cover/contender.hpp"
#include "cover/sweep/diagram.hpp"

namespace quadrille::cover::sweep {

struct Purpose {
  /// Whether it has rivals, and so should estimate its work before it spends much.
  bool competes = true;
  /// To list the solutions it keeps its levels, and goes back through them when the sweep is over.
  bool is_listing = false;
  /// If not null it keeps its levels too, and leaves them here when the count is finished, if they fitted.
  std::shared_ptr<const Diagram>* diagram = nullptr;
  /// If not null, it goes on from there. Only for a count.
  std::shared_ptr<const Remainder> earlier = nullptr;
};

/// The matrix must outlive it.
std::unique_ptr<Contender> make_contender(const Matrix& matrix, Purpose purpose);

std::unique_ptr<Searcher> make_engine();

/// About what its first turn takes, which finds an order and lays the steps out.
double work_to_set_up(const Matrix& matrix);

/// About the memory that it needs before it has any state.
inline std::uint64_t bytes_to_set_up(const Matrix& matrix) {
  return (200 * std::uint64_t{matrix.item_count}) + (24 * matrix.items.size());
}

}  // namespace quadrille::cover::sweep
