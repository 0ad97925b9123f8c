// Solving and counting Sudoku of any shape.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

/// As in "unique".
constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> kNames = {"unique", "multiple", "none", "solved", "unknown"};
  return kNames[static_cast<std::size_t>(verdict)];
}

struct Result {
  Verdict verdict = Verdict::unknown;
  std::optional<Grid> solution;  ///< One solution, if any was found.
  Tally tally;
};

/// Puzzles of one shape, end to end in the caller's memory.
struct FlatPuzzles {
  Shape shape;
  std::span<const Value> values;
  std::span<const ValueSet> pencilmarks = {};  ///< One for each value, or none.
};

/// The caller's memory for their results. Each array is of exactly the size needed, or empty if not wanted.
struct FlatResults {
  std::span<Verdict> verdicts;
  std::span<Value> solutions =
      {};                        ///< Laid out like the values, but not over them. Blank where none was found.
  std::span<Value> others = {};  ///< Likewise a second solution, where the verdict is `multiple`.
  std::span<Tally> tallies = {};
};

/// The solutions that have this value in this cell.
struct CandidateCount {
  int cell;
  Value value;
  Tally tally;
};

struct CandidateCounts {
  Tally total;
  std::vector<CandidateCount> candidates;  ///< In reading order.
};

struct SolverSettings {
  std::string engine = "auto";   ///< A name from `quadrille engines`, with any modifiers.
  unsigned threads = 1;          ///< For one long count; 0 for all the processors that this process may use.
  Budget budget = {};            ///< For each puzzle.
  Progress* progress = nullptr;  ///< Of one long count.
  std::uint64_t seed = 1;        ///< For the strategies that use chance.
  Activity activity = {};
};

/// Keeps its working memory between calls, so make one and reuse it. It serves one thread at a time; separate
/// solvers are independent. A visitor may call the solver that called it. An unknown engine, or one that
/// cannot do the job, throws std::invalid_argument.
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

  /// The same for flat arrays, with no allocation for each puzzle. This is the fastest way.
  void solve(const FlatPuzzles& puzzles, const FlatResults& results);
  void find_one(const FlatPuzzles& puzzles, const FlatResults& results);

  /// Calls `visit` with each solution until it returns false, or has had `limit`, which is at least 1.
  Tally for_each(const Grid& puzzle, const std::function<bool(const Grid&)>& visit,
                 std::uint64_t limit = kUnlimited);
  /// Counts the solutions, up to `limit`.
  Tally count(const Grid& puzzle, std::uint64_t limit = kUnlimited);
  void count(const FlatPuzzles& puzzles, std::span<Tally> tallies, std::uint64_t limit = kUnlimited);
  /// Counts the solutions, and then those behind each value of each empty cell that no given rules out
  /// directly. The limit is for each count, and the budget for all together.
  CandidateCounts count_candidates(const Grid& puzzle, std::uint64_t limit = kUnlimited);
  /// For grids with too many solutions to count. The engine plays no part.
  Estimate estimate(const Grid& puzzle, const Sampling& sampling = {});

 private:
  friend struct Internals;

  class State;
  std::unique_ptr<State> state_;
};

}  // namespace quadrille
