// Judging the answers that come with puzzles, and the puzzles' clues.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/sudoku.hpp"

namespace quadrille {

enum class AnswerVerdict : std::uint8_t {
  right,    ///< A solution of the puzzle, whether or not it is the only one.
  partial,  ///< It has blanks, and can be completed.
  wrong,
  unknown,  ///< The budget ran out.
};
inline constexpr std::array<std::string_view, 4> kAnswerVerdictNames = {"right", "partial", "wrong",
                                                                        "unknown"};
constexpr std::string_view name_of(AnswerVerdict verdict) {
  return kAnswerVerdictNames[static_cast<std::size_t>(verdict)];
}

struct AnswerCheck {
  AnswerVerdict verdict = AnswerVerdict::unknown;
  std::optional<int> cell;  ///< One that is at fault or, in a partial answer, the first blank.
  std::string detail;       ///< The same in words.
  /// If asked for: the puzzle's empty cells that the answer fills as a solution does. Of several solutions,
  /// the one that follows the answer furthest in reading order counts.
  int right_cells = 0;
  Ending ending = Ending::finished;  ///< `budget` or `interrupted` if a search for this answer gave up.
};

struct CheckSettings {
  bool count_right_cells = false;  ///< It costs a search for each wrong answer.
  std::string symbols = {};        ///< For the detail. By default, values are written as numbers.
};

/// Judges by the rules, and searches only for an answer with blanks. Throws std::invalid_argument unless the
/// answer has a value within the puzzle's size, or a blank, for each cell.
AnswerCheck check_answer(const Grid& puzzle, const Grid& answer, const CheckSettings& settings = {});
/// The same for many, with their answers laid out like their values, on the solver's engine and budget.
std::vector<AnswerCheck> check_answers(Solver& solver, const FlatPuzzles& puzzles,
                                       std::span<const Value> answers, const CheckSettings& settings = {});

enum class ClueVerdict : std::uint8_t {
  minimal,    ///< One solution, and more without any one clue.
  reducible,  ///< One solution, even without some clue.
  multiple,
  none,
  unknown,  ///< The budget ran out.
};
inline constexpr std::array<std::string_view, 5> kClueVerdictNames = {"minimal", "reducible", "multiple",
                                                                      "none", "unknown"};
constexpr std::string_view name_of(ClueVerdict verdict) {
  return kClueVerdictNames[static_cast<std::size_t>(verdict)];
}

struct ClueCheck {
  ClueVerdict verdict = ClueVerdict::unknown;
  std::vector<int> spare;  ///< The cells of the clues that can go: any one of them, not all at once.
  std::string detail;      ///< Their names, as in "r1c2 r5c5".
  Ending ending = Ending::finished;
};

ClueCheck check_clues(const Grid& puzzle);
std::vector<ClueCheck> check_clues(Solver& solver, const FlatPuzzles& puzzles);

}  // namespace quadrille
