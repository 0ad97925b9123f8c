// Checks answers against the rules, plainly, with none of the engines' code.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "quadrille/constraint.hpp"
#include "sudoku/batch.hpp"

namespace quadrille::sudoku {

/// What makes these cells, of any number of grids, unfit for the shape. As in "holds 10, but its size is 9".
std::optional<std::string> fault_in(const Shape& shape, std::span<const Value> values,
                                    std::span<const ValueSet> pencilmarks);

/// Two cells of one unit that hold the same value.
struct Clash {
  int first;
  int second;
  int unit;
};

std::optional<Clash> find_clash(const Shape& shape, std::span<const Value> values);

/// The first constraint that the filled cells break, or null.
const Constraint* find_broken(const Shape& shape, std::span<const Value> values);

/// Whether `values` fills every cell, keeps the givens and pencilmarks, and breaks no rule.
bool is_solution(const Puzzle& puzzle, std::span<const Value> values);

/// From 0, among the units of its own rule.
int place_in_rule(const Shape& shape, int unit);

/// As in "row 1", "box 5" or "the rising diagonal".
std::string unit_name(const Shape& shape, int unit);

}  // namespace quadrille::sudoku
