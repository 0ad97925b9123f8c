// A 9x9 puzzle as a person solves it: filled cells, and candidates pencilled into the others.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "sudoku/batch.hpp"

namespace quadrille::setter {

/// Digits count from 0, except in text.
struct Candidate {
  int cell;
  int digit;
};

using CellSet = std::bitset<81>;

/// One deduction: it either places a digit or removes candidates.
struct Step {
  std::string reason;
  std::vector<Candidate> changes;
  bool places = false;
};

class PencilGrid {
 public:
  static constexpr int kUnits = 27;

  explicit PencilGrid(const sudoku::Puzzle& puzzle);

  void apply(const Step& step);

  [[nodiscard]] bool is_solved() const { return empty_cells_ == 0; }
  /// A bit for each digit. None once the cell is filled.
  [[nodiscard]] unsigned digits_at(int cell) const { return digits_[cell]; }
  [[nodiscard]] const CellSet& places_of(int digit) const { return places_[digit]; }
  /// A bit for each position in the unit.
  [[nodiscard]] unsigned positions_of(int digit, int unit) const { return positions_[unit][digit]; }

  /// Adds to `step` the removal of each of these digits from each of these cells, where it is still there.
  void add_removals(unsigned digits, const CellSet& cells, Step& step) const;

 private:
  void place(Candidate candidate);
  void remove(Candidate candidate);

  std::array<std::uint16_t, 81> digits_{};
  std::array<CellSet, 9> places_{};
  std::array<std::array<std::uint16_t, 9>, kUnits> positions_{};
  int empty_cells_ = 81;
};

// The geometry of the grid. Units are numbered as in Shape: rows, columns, boxes.
const CellSet& cells_of(int unit);
const CellSet& peers_of(int cell);

constexpr int cell_at(int unit, int position) {
  if (unit < 9) return (unit * 9) + position;
  if (unit < 18) return (position * 9) + unit - 9;
  return ((unit - 18) / 3 * 27) + (unit % 3 * 3) + (position / 3 * 9) + (position % 3);
}

constexpr std::array<int, 3> units_of(int cell) {
  return {cell / 9, 9 + (cell % 9), 18 + (cell / 27 * 3) + (cell % 9 / 3)};
}

CellSet cells_at(int unit, unsigned positions);

// Words for explanations.
std::string cell_name(int cell);
std::string unit_name(int unit);
/// As in "1, 4 and 7", for a set of digits or of lines.
std::string list_numbers(unsigned members);
std::string list_cells(const CellSet& cells);

}  // namespace quadrille::setter
