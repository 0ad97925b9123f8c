// Grades a 9x9 puzzle by solving it with logic alone, always by the simplest technique that makes progress.
#pragma once

#include <functional>
#include <string_view>

#include "quadrille/setter.hpp"
#include "setter/pencil_grid.hpp"

namespace quadrille::setter {

struct Grading {
  Grade grade;
  std::string_view hardest_technique;
};

using StepVisitor = std::function<void(std::string_view technique, const Step& step)>;

/// The puzzle must be classic and have one solution. Techniques above `ceiling` are not tried.
Grading grade(const sudoku::Puzzle& puzzle, const StepVisitor& visit = {}, Grade ceiling = Grade::beyond);

/// The step as a sentence.
std::string explain(const Step& step);

}  // namespace quadrille::setter
