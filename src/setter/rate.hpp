// Grades a 9x9 puzzle by solving it with logic alone, always by the simplest technique that makes progress.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "setter/pencil_grid.hpp"

namespace quadrille::setter {

enum class Grade : std::uint8_t { easy, medium, hard, expert, beyond };
inline constexpr std::array<std::string_view, 5> kGradeNames = {"easy", "medium", "hard", "expert", "beyond"};

struct Rating {
  Grade grade;
  std::string_view hardest_technique;
};

using StepVisitor = std::function<void(std::string_view technique, const Step& step)>;

/// The puzzle must be classic and have one solution. Techniques above `ceiling` are not tried.
Rating rate(const sudoku::Puzzle& puzzle, const StepVisitor& visit = {}, Grade ceiling = Grade::beyond);

/// The step as a sentence.
std::string explain(const Step& step);

}  // namespace quadrille::setter
