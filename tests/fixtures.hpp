// Puzzles and helpers that several tests use.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "engines/catalogue.hpp"
#include "sudoku/symmetry.hpp"

namespace quadrille::tests {

/// The example in Wikipedia's article on Sudoku.
inline constexpr auto kPuzzle =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
inline constexpr auto kSolution =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Has no solution, but a search that branches only on cells takes millions of steps to find that out.
inline constexpr auto kImpossible =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

using sudoku::view;

inline sudoku::Batch tier(const std::string& name, std::size_t most = 1000) {
  sudoku::Batch batch;
  std::ifstream file(SOURCE_DIR "/data/" + name + ".txt");
  for (std::string line; batch.size() < most && std::getline(file, line);) batch.add(view(Grid::parse(line)));
  if (batch.size() == 0) throw std::runtime_error("no puzzles in tier " + name);
  return batch;
}

inline engines::Answers search(std::string_view engine, const sudoku::Batch& batch,
                               const engines::Request& request,
                               InstructionSet set = chosen_instruction_set()) {
  engines::Answers answers;
  engines::make_engine(engine, set)->search(batch, request, answers);
  return answers;
}

inline Grid shuffled(const Grid& grid, Random& random) {
  sudoku::Batch batch(grid.shape());
  sudoku::add_shuffled(view(grid), random, batch);
  return {grid.shape(), batch[0].givens};
}

/// About `clues` cells of a shuffled `solution`. With `spoil`, one more cell gets a random value.
inline Grid random_grid(const Grid& solution, int clues, bool spoil, Random& random) {
  const Grid full = shuffled(solution, random);
  std::vector<Value> values(full.values().begin(), full.values().end());
  for (Value& value : values) value = static_cast<int>(random.below(values.size())) < clues ? value : kBlank;
  if (spoil) values[random.below(values.size())] = 1 + random.below(full.shape().size());
  return {full.shape(), values};
}

}  // namespace quadrille::tests
