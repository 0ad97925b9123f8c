#include "engines/candidates.hpp"

#include <bit>

#include "sudoku/mapping.hpp"

namespace quadrille::engines {

CandidateCounts count_candidates(Engine& engine, const sudoku::Puzzle& puzzle, const Job& job) {
  const Shape& shape = puzzle.shape;
  // Under units alone, values that no given names are interchangeable, so the first is counted for all.
  sudoku::ValueSet absent =
      puzzle.pencilmarks.empty() && !shape.has_constraints() ? low_bits(shape.size()) : 0;
  for (const Value given : puzzle.givens) absent &= ~(bit(given) >> 1U);
  const sudoku::ValueSet repeats = absent & (absent - 1);

  const Meter meter(job);
  std::uint64_t nodes_left = job.budget.max_nodes;
  Ending ending = Ending::finished;
  Answers answers;
  const auto count = [&](std::span<const Value> givens, Progress* progress) {
    if (!gave_up(ending)) ending = meter.expired().value_or(ending);
    if (gave_up(ending)) return Tally{0, ending, 0, 0};
    Request request{meter.remaining(), 0, {}};
    request.budget.max_nodes = nodes_left;
    request.progress = progress;
    engine.search(sudoku::Batch({shape, givens, puzzle.pencilmarks}), request, answers);
    const Tally tally = answers.tally(0);
    if (nodes_left != kUnlimited)
      nodes_left -= std::min(nodes_left, tally.nodes.value_or(tally.guesses.value_or(0)));
    ending = tally.ending;
    return tally;
  };

  CandidateCounts counts{count(puzzle.givens, job.progress), {}};
  std::vector<cover::Label> options = sudoku::to_matrix(puzzle).labels;
  std::erase_if(options, [&](cover::Label option) { return !sudoku::fills_a_cell(shape, option); });
  std::vector<Value> givens;
  Tally of_absent;
  for (const cover::Label option : options) {
    const unsigned value = option % shape.size();
    sudoku::map_from_cover(puzzle, {&option, 1}, givens);
    const Tally tally = has_bit(repeats, value) ? of_absent : count(givens, nullptr);
    if (has_bit(absent, value)) of_absent = tally;
    counts.candidates.push_back(
        {static_cast<int>(option) / shape.size(), static_cast<Value>(value + 1), tally});
    job.report(static_cast<double>(counts.candidates.size()) / static_cast<double>(options.size()));
  }
  return counts;
}

}  // namespace quadrille::engines
