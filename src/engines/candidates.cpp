#include "engines/candidates.hpp"

#include <bit>

#include "sudoku/mapping.hpp"

namespace quadrille::engines {

std::vector<CandidateCount> count_candidates(Engine& engine, const sudoku::Puzzle& puzzle, const Job& job) {
  const Shape& shape = puzzle.shape;
  // Values that no given names are interchangeable, so the first of them is counted for all.
  sudoku::ValueSet absent = puzzle.pencilmarks.empty() ? low_bits(shape.size()) : 0;
  for (const Value given : puzzle.givens) absent &= ~(bit(given) >> 1U);
  const sudoku::ValueSet repeats = absent & (absent - 1);

  const std::vector<cover::Label> options = sudoku::to_matrix(puzzle).labels;
  std::vector<CandidateCount> counts;
  Request request{job, 0, {}};
  request.progress = nullptr;
  Answers answers;
  std::vector<Value> givens;
  Tally of_absent;
  for (const cover::Label option : options) {
    const unsigned value = option % shape.size();
    CandidateCount count{static_cast<int>(option) / shape.size(), static_cast<Value>(value + 1), of_absent};
    if (!has_bit(repeats, value)) {
      sudoku::map_from_cover(puzzle, {&option, 1}, givens);
      engine.search(sudoku::Batch({shape, givens, puzzle.pencilmarks}), request, answers);
      count.tally = answers.tally(0);
      if (has_bit(absent, value)) of_absent = count.tally;
    }
    counts.push_back(count);
    job.report(static_cast<double>(counts.size()) / static_cast<double>(options.size()));
  }
  return counts;
}

}  // namespace quadrille::engines
