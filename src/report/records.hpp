// One record of output for each puzzle, in each format. Every function appends to `out`.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "quadrille/sudoku.hpp"
#include "report/fields.hpp"
#include "run/summary.hpp"

namespace quadrille::report {

struct Solved {
  std::string_view verdict;  ///< One of run::kOutcomes.
  std::span<const Value> solution = {};
  std::span<const Value> another = {};  ///< With the verdict `multiple`.
  const Tally* costs = nullptr;
};

inline constexpr Columns kSolveColumns{.result = "verdict,solution,nodes,guesses"};
void write_solved(std::string& out, Format format, const Subject& subject, const Solved& solved);

struct Counted {
  std::string_view kind;  ///< One of run::kOutcomes.
  Count count = 0;
  Count low = 0;  ///< With the kind `estimate`.
  Count high = 0;
  bool reliable = false;
  const std::vector<CandidateCount>* candidates = nullptr;
};

enum class CountDetail : std::uint8_t { plain, estimate, candidates };
Columns count_columns(CountDetail detail);
void write_counted(std::string& out, Format format, const Subject& subject, const Counted& counted,
                   CountDetail detail);

/// A puzzle as `line`, `grid` or `board`, with its line end.
void write_puzzle(std::string& out, Format format, const sudoku::Puzzle& puzzle,
                  const io::Notation& notation);

/// For --stats.
std::string describe(const run::Summary& summary, double seconds);
/// The shares of right puzzles and of right cells.
std::string describe_scores(const run::Summary& summary);

}  // namespace quadrille::report
