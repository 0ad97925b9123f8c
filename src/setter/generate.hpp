// Makes proper puzzles: fill a random grid, then take clues away in random order while it stays unique.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "cover/tree.hpp"
#include "engines/engine.hpp"
#include "setter/rate.hpp"
#include "support/instruction_set.hpp"
#include "support/random.hpp"

namespace quadrille::setter {

enum class Symmetry : std::uint8_t { none, rotate180, rotate90, mirror, diagonal };
inline constexpr std::array<std::string_view, 5> kSymmetryNames = {"none", "rotate180", "rotate90", "mirror",
                                                                   "diagonal"};

/// The sets of cells that the symmetry maps onto each other. Clues come and go by whole groups.
std::vector<std::vector<int>> clue_groups(int size, Symmetry symmetry);

struct Recipe {
  Shape shape = Shape::sudoku();
  std::uint64_t seed = 0;
  Symmetry symmetry = Symmetry::none;
  std::optional<Grade> grade = {};  ///< For classic 9x9 only.
  int min_clues = 0;                ///< At zero, puzzles are minimal.
  Budget budget = {};               ///< Its seconds are for one call of make(), and its nodes for one search.
};

struct Generated {
  std::vector<Value> givens;
  std::vector<Value> solution;
};

/// The request could not be met within its budget, or was interrupted.
class GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Generator {
 public:
  Generator(Recipe recipe, InstructionSet set);

  /// Makes the attempts with these numbers, side by side so that `slice` checks them in bulk, and returns
  /// those of the wanted grade. An attempt depends on the recipe and its own number alone.
  /// Throws GaveUp, or std::invalid_argument if the shape has no solution.
  std::vector<Generated> make(std::uint64_t first, std::size_t count);

 private:
  std::vector<Value> random_solution(Random& random, const Meter& meter);
  void remove_clues(std::vector<Generated>& puzzles, const std::vector<std::vector<int>>& orders,
                    const Meter& meter);

  Recipe recipe_;
  std::vector<std::vector<int>> groups_;
  std::unique_ptr<engines::Engine> checker_;
  cover::Matrix empty_grid_;
  cover::Trees trees_;
};

}  // namespace quadrille::setter
