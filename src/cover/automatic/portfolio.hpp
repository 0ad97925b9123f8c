// The *portfolio*: which contenders take part in a search.
#pragma once

#include "cover/automatic/scheduler.hpp"
#include "cover/sweep/diagram.hpp"

namespace quadrille::cover {

struct Contest {
  const Matrix& matrix;  ///< It must outlive the contenders.
  InstructionSet set;
  bool is_listing;
  std::uint64_t seed = 1;
  /// If not null, a sweep that finishes the count leaves its levels here.
  std::shared_ptr<const sweep::Diagram>* diagram = nullptr;
  /// If not null, the contenders go on from its remainders, and can add their own.
  Checkpoint* checkpoint = nullptr;
};

/// Those that can take the job within its memory. The first is a plain tree search, which can take any.
std::vector<Entry> portfolio_for(const Contest& contest, const Job& job);

/// A scheduler for the portfolio. Given an engine's name, it has only that engine's contenders, and the plain
/// tree search: in case they withdraw, or to show the solutions of a listing.
std::unique_ptr<Contender> make_portfolio(const Contest& contest, const Job& job,
                                          std::string_view engine = "auto");

}  // namespace quadrille::cover
