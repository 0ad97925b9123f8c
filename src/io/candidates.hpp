// The candidates of a 9x9 grid, as forums and solvers print them.
//
// As *lists*, each cell is a word: 1478. In *places*, each cell is nine characters, of which the nth is the
// digit n or a blank: 1..4..78.
#pragma once

#include <span>

#include "io/reading.hpp"

namespace quadrille::io {

inline constexpr Symbol kAnyCandidate = kCandidates + 0x1FF;

constexpr bool is_candidate_set(Symbol symbol) { return symbol >= kCandidates; }

/// A cell for each word, if they are lists rather than numbers or groups of cells.
std::optional<Cells> candidates_in_lists(std::span<const std::string_view> words);

/// A cell for each nine characters, if they are one row in places, whole or slightly damaged.
std::optional<Cells> candidates_in_places(const Cells& characters);

/// The one record that 81 arrays make if each describes a cell. Nothing, if they may be rows of nine grids.
std::optional<Reading> candidates_in_arrays(std::size_t line, std::span<const Cells> arrays);

/// The cells of a grid in which some are sets of candidates, in places. Any other cell must be a digit, or
/// this throws std::invalid_argument.
Cells to_places(const Cells& cells);

}  // namespace quadrille::io
