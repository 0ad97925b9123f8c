// The exact-cover solvers, behind one interface.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "cover/matrix.hpp"
#include "support/instruction_set.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

/// Receives each solution's options, and returns false to stop the search. Empty when only counting.
using Visitor = std::function<bool(std::span<const Label>)>;

/// Keeps its working memory from one search to the next, so it serves one thread at a time.
class Solver {
 public:
  virtual ~Solver() = default;
  /// Throws Unsupported if this solver cannot do the job.
  virtual Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) = 0;
};

using SolverFactory = std::function<std::unique_ptr<Solver>()>;

inline constexpr std::size_t kMemoBytes = std::size_t{512} << 20U;

std::unique_ptr<Solver> make_textbook();
std::unique_ptr<Solver> make_dlx();
std::unique_ptr<Solver> make_bitset(InstructionSet set);
std::unique_ptr<Solver> make_memo(std::size_t max_bytes = kMemoBytes);
std::unique_ptr<Solver> make_sat();
std::unique_ptr<Solver> make_automatic(InstructionSet set);

bool bitset_can_do(const Matrix& matrix);
bool sat_can_do(const Matrix& matrix);

/// `dlx` or `bitset`, whichever suits the matrix. They search the same tree.
std::unique_ptr<Solver> make_tree_search(InstructionSet set);

}  // namespace quadrille::cover
