// What each kind of constraint is called, and which constraints make sense.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "quadrille/constraint.hpp"

namespace quadrille::sudoku {

inline constexpr std::size_t kMostConstraints = 10'000;
inline constexpr int kMostCellsOfAConstraint = 128;
/// The automaton of an outside clue grows with the fifth power of the size.
inline constexpr int kLargestGridWithOutsideClues = 16;

/// As in "region sum line".
std::string_view name_of(Constraint::Kind kind);

/// As in "the cage at r1c1: its values must differ and add up to 12".
std::string describe(const Shape& shape, const Constraint& constraint);

/// Throws std::invalid_argument, naming the constraint, if it makes no sense in this shape.
void require_sound(const Shape& shape, const Constraint& constraint);

/// The unit that is the cell's region, or else its box.
std::optional<int> region_of(const Shape& shape, int cell);

}  // namespace quadrille::sudoku
