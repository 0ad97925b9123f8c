// Solving and counting Sudoku of any shape.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quadrille/grid.hpp"
#include "quadrille/search.hpp"

namespace quadrille {

enum class Verdict : std::uint8_t {
  unique,    ///< Exactly one solution.
  multiple,  ///< Two or more.
  none,      ///< No solution.
  solved,    ///< At least one; the search looked no further.
  unknown,   ///< The budget ran out.
};

struct Result {
  Verdict verdict = Verdict::unknown;
  std::optional<Grid> solution;  ///< One solution, if any was found.
  Tally tally;
};

struct SolverSettings {
  std::string engine = "auto";  ///< A name from `quadrille engines`.
  unsigned threads = 1;         ///< For one long count; 0 for all the processors that this process may use.
  Budget budget = {};           ///< For each puzzle.
};

/// Keeps its working memory between calls, so make one and reuse it. It serves one thread at a time; separate
/// solvers are independent. An unknown engine, or one that cannot do the job, throws std::invalid_argument.
class Solver {
 public:
  explicit Solver(const SolverSettings& settings = {});
  ~Solver();
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;

  /// Finds a solution and proves whether it is the only one.
  Result solve(const Grid& puzzle);
  /// The same for many puzzles, in their order. For 9x9 this is several times faster a puzzle.
  std::vector<Result> solve(std::span<const Grid> puzzles);
  /// Stops at the first solution.
  Result find_one(const Grid& puzzle);

  /// Calls `visit` with each solution until it returns false.
  Tally for_each(const Grid& puzzle, const std::function<bool(const Grid&)>& visit);
  /// Counts the solutions, up to `limit`, which is at least 1.
  Tally count(const Grid& puzzle, std::uint64_t limit = kUnlimited);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace quadrille
