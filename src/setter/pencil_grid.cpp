#include "setter/pencil_grid.hpp"

#include "sudoku/verify.hpp"

namespace quadrille::setter {
namespace {

struct Geometry {
  std::array<CellSet, PencilGrid::kUnits> units;
  std::array<CellSet, 81> peers;
};

const Geometry& geometry() {
  static const Geometry built = [] {
    Geometry sets;
    for (int unit = 0; unit < PencilGrid::kUnits; ++unit) sets.units[unit] = cells_at(unit, low_bits(9));
    for (int cell = 0; cell < 81; ++cell) {
      for (const int unit : units_of(cell)) sets.peers[cell] |= sets.units[unit];
      sets.peers[cell].reset(cell);
    }
    return sets;
  }();
  return built;
}

constexpr std::array<int, 3> positions_in_units(int cell) {
  return {cell % 9, cell / 9, (cell / 9 % 3 * 3) + (cell % 3)};
}

std::string in_prose(const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i != 0) text += i + 1 == words.size() ? " and " : ", ";
    text += words[i];
  }
  return text;
}

}  // namespace

PencilGrid::PencilGrid(const sudoku::Puzzle& puzzle) {
  digits_.fill(low_bits(9));
  places_.fill(~CellSet());
  for (auto& unit : positions_) unit.fill(low_bits(9));
  for (int cell = 0; cell < 81; ++cell) {
    for (const int digit : Bits(low_bits(9) & ~puzzle.allowed(cell))) remove({cell, digit});
    if (puzzle.givens[cell] != kBlank) place({cell, puzzle.givens[cell] - 1});
  }
}

void PencilGrid::apply(const Step& step) {
  for (const Candidate change : step.changes) {
    if (step.places) {
      place(change);
    } else {
      remove(change);
    }
  }
}

void PencilGrid::add_removals(unsigned digits, const CellSet& cells, Step& step) const {
  for (const int digit : Bits(digits)) {
    const CellSet hit = places_[digit] & cells;
    for (int cell = hit.any() ? 0 : 81; cell < 81; ++cell) {
      if (hit[cell]) step.changes.push_back({cell, digit});
    }
  }
}

void PencilGrid::place(Candidate candidate) {
  --empty_cells_;
  for (const int digit : Bits(digits_[candidate.cell])) remove({candidate.cell, digit});
  for (const int unit : units_of(candidate.cell)) {
    for (const int position : Bits(positions_[unit][candidate.digit]))
      remove({cell_at(unit, position), candidate.digit});
  }
}

void PencilGrid::remove(Candidate candidate) {
  const auto [cell, digit] = candidate;
  digits_[cell] &= ~bit(digit);
  places_[digit].reset(cell);
  for (int i = 0; i < 3; ++i) positions_[units_of(cell)[i]][digit] &= ~bit(positions_in_units(cell)[i]);
}

const CellSet& cells_of(int unit) { return geometry().units[unit]; }
const CellSet& peers_of(int cell) { return geometry().peers[cell]; }

CellSet cells_at(int unit, unsigned positions) {
  CellSet cells;
  for (const int position : Bits(positions)) cells.set(cell_at(unit, position));
  return cells;
}

std::string cell_name(int cell) { return sudoku::cell_name(Shape::sudoku(), cell); }
std::string unit_name(int unit) { return sudoku::unit_name(Shape::sudoku(), unit); }

std::string list_numbers(unsigned members) {
  std::vector<std::string> words;
  for (const unsigned member : Bits(members)) words.push_back(std::to_string(member + 1));
  return in_prose(words);
}

std::string list_cells(const CellSet& cells) {
  std::vector<std::string> words;
  for (int cell = 0; cell < 81; ++cell) {
    if (cells[cell]) words.push_back(cell_name(cell));
  }
  return in_prose(words);
}

}  // namespace quadrille::setter
