// The puzzle setter's tools: making puzzles, grading them, and telling whether two are the same.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quadrille/sudoku.hpp"

namespace quadrille {

/// By the hardest technique that a person needs. `beyond` needs more than those in docs/making-puzzles.md.
enum class Grade : std::uint8_t { easy, medium, hard, expert, beyond };
inline constexpr std::array<std::string_view, 5> kGradeNames = {"easy", "medium", "hard", "expert", "beyond"};
constexpr std::string_view name_of(Grade grade) { return kGradeNames[static_cast<std::size_t>(grade)]; }

struct Deduction {
  std::string_view technique;
  std::string explanation;  ///< A sentence.
};

struct Rating {
  Verdict verdict = Verdict::unknown;
  Tally tally;                   ///< Of the search that gave the verdict.
  std::optional<Grade> grade;    ///< Only if the verdict is `unique`.
  std::string_view technique;    ///< The hardest that was needed, or `search`.
  std::vector<Deduction> steps;  ///< If asked for.
};

struct RateSettings {
  bool explain = false;
  Budget budget = {};  ///< For proving each puzzle unique.
};

/// Both throw Unsupported for any shape but classic 9x9.
Rating rate(const Grid& puzzle, const RateSettings& settings = {});
std::vector<Rating> rate(std::span<const Grid> puzzles, const RateSettings& settings = {});

/// The least of a grid's equivalents, read row by row with a blank lowest. Equivalents come from relabelling,
/// swaps of rows, columns, bands and stacks, and transposition. Throws Unsupported unless the grid is plain
/// Sudoku up to 9x9, without pencilmarks.
Grid canonical_form(const Grid& grid);

/// Makes random equivalents of grids. Values are always relabelled. Plain Sudoku and Latin squares also have
/// their lines moved, and may be transposed. A seed gives the same sequence on any machine.
class Shuffler {
 public:
  explicit Shuffler(std::uint64_t seed);
  ~Shuffler();
  Shuffler(Shuffler&&) noexcept;
  Shuffler& operator=(Shuffler&&) noexcept;

  Grid shuffle(const Grid& grid);
  /// Gives both the same symmetry. Throws std::invalid_argument unless they have one shape.
  std::pair<Grid, Grid> shuffle(const Grid& puzzle, const Grid& solution);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Of the places of a puzzle's clues.
enum class Symmetry : std::uint8_t { none, rotate180, rotate90, mirror, diagonal };
inline constexpr std::array<std::string_view, 5> kSymmetryNames = {"none", "rotate180", "rotate90", "mirror",
                                                                   "diagonal"};

struct Recipe {
  Shape shape = Shape::sudoku();
  std::uint64_t seed = 0;  ///< Gives the same puzzles on any machine and any number of threads.
  Symmetry symmetry = Symmetry::none;
  std::optional<Grade> grade = {};  ///< For classic 9x9 only.
  int min_clues = 0;                ///< At zero, no clue or symmetric group of clues can be taken away.
  Budget budget = {};               ///< Its seconds are for each puzzle, and its nodes for each search.
  unsigned threads = 1;             ///< 0 for all the processors that this process may use.
};

struct Generated {
  Grid puzzle;
  Grid solution;  ///< The only one.
};

/// A recipe could not be met within its budget, or was interrupted.
class GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws GaveUp, or std::invalid_argument if no grid has the recipe's shape.
std::vector<Generated> generate(const Recipe& recipe, std::uint64_t count = 1);
/// The same one at a time, until `visit` returns false. The calls never overlap.
void generate(const Recipe& recipe, std::uint64_t count, const std::function<bool(const Generated&)>& visit);

}  // namespace quadrille
