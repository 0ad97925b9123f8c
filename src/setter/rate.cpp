#include "setter/rate.hpp"

#include <algorithm>

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {
namespace {

struct Technique {
  std::string_view name;
  Grade grade;
  Found (*find)(const PencilGrid&);
};

template <auto kFind, auto kArgument>
Found with(const PencilGrid& grid) {
  return kFind(grid, kArgument);
}

/// Simplest first.
constexpr std::array kTechniques = {
    Technique{"hidden-single", Grade::easy, hidden_single},
    Technique{"naked-single", Grade::easy, naked_single},
    Technique{"locked-candidates", Grade::medium, locked_candidates},
    Technique{"naked-pair", Grade::medium, with<naked_subset, 2>},
    Technique{"hidden-pair", Grade::medium, with<hidden_subset, 2>},
    Technique{"naked-triple", Grade::medium, with<naked_subset, 3>},
    Technique{"hidden-triple", Grade::medium, with<hidden_subset, 3>},
    Technique{"x-wing", Grade::hard, with<fish, 2>},
    Technique{"swordfish", Grade::hard, with<fish, 3>},
    Technique{"xy-wing", Grade::hard, with<wing, 2>},
    Technique{"xyz-wing", Grade::hard, with<wing, 3>},
    Technique{"naked-quad", Grade::hard, with<naked_subset, 4>},
    Technique{"hidden-quad", Grade::hard, with<hidden_subset, 4>},
    Technique{"jellyfish", Grade::hard, with<fish, 4>},
    Technique{"x-chain", Grade::expert, with<chain, ChainKind::one_digit>},
    Technique{"xy-chain", Grade::expert, with<chain, ChainKind::two_candidate_cells>},
    Technique{"alternating-chain", Grade::expert, with<chain, ChainKind::any>},
};

}  // namespace

Grading grade(const sudoku::Puzzle& puzzle, const StepVisitor& visit, Grade ceiling) {
  PencilGrid grid(puzzle);
  if (grid.is_solved()) return {Grade::easy, "none"};
  std::size_t hardest = 0;
  for (std::size_t next = 0; !grid.is_solved();) {
    if (next == kTechniques.size() || kTechniques[next].grade > ceiling) return {Grade::beyond, "search"};
    if (const Found step = kTechniques[next].find(grid)) {
      if (visit) visit(kTechniques[next].name, *step);
      grid.apply(*step);
      hardest = std::max(hardest, next);
      next = 0;
    } else {
      ++next;
    }
  }
  return {kTechniques[hardest].grade, kTechniques[hardest].name};
}

std::string explain(const Step& step) {
  std::string sentence = step.reason + ", so ";
  if (step.places)
    return sentence + cell_name(step.changes[0].cell) + " is " + list_numbers(bit(step.changes[0].digit));
  std::array<CellSet, 9> cells_by_digit;
  for (const Candidate change : step.changes) cells_by_digit[change.digit].set(change.cell);
  const char* opening = "remove ";
  for (int digit = 0; digit < 9; ++digit) {
    if (cells_by_digit[digit].none()) continue;
    sentence += opening + list_numbers(bit(digit)) + " from " + list_cells(cells_by_digit[digit]);
    opening = "; ";
  }
  return sentence;
}

}  // namespace quadrille::setter
