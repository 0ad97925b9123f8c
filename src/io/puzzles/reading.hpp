// What a reader finds for one record, and the notations in which one grid is written.
#pragma once

#include "io/guesses/guesses.hpp"

namespace quadrille::io {

/// A puzzle whose file states its shape and its rules.
struct Variant {
  Grid puzzle;
  Notation notation;
  std::string solution = {};  ///< If one is packed in with it.
};

struct Reading {
  std::size_t line;
  Cells cells = {};                             ///< Row by row.
  std::string fault = {};                       ///< Why they are no grid, if that is known already.
  bool has_rows = false;                        ///< Its size was seen in its rows, and not merely counted.
  Cells map = {};                               ///< Of regions, if one stands beside it.
  std::string row = {};                         ///< Its line, if it has one to itself.
  std::shared_ptr<const Variant> variant = {};  ///< In place of the cells.
};

/// As in r1c2 or R1C2.
std::optional<Place> parse_place(std::string_view name);

inline Reading faulty(std::size_t line, std::string cause) { return {line, {}, std::move(cause)}; }

/// The text, if some program's notation marks it as a record: a line of HoDoKu's library, a game that
/// OpenSudoku saved, SumoCue's killer, a link that holds a puzzle, or a game ID, which is refused.
std::optional<Reading> read_marked_record(std::size_t line, std::string_view text);

/// Such a record, or cells: on one line, or in rows with a size line or titles around them.
/// Nothing if the text does not look like a whole grid, even a damaged one.
std::optional<Reading> read_grid(std::size_t line, std::string_view text, const ReadOptions& options);

constexpr bool is_candidate_set(Symbol symbol) { return symbol >= kCandidates; }

/// A cell for each word, if they are lists of candidates rather than numbers or groups of cells.
std::optional<Cells> candidates_in_lists(std::span<const std::string_view> words);
/// A cell for each nine characters, if they are one row of candidates, whole or slightly damaged.
std::optional<Cells> candidates_in_places(const Cells& characters);
/// The one record that 81 arrays make if each describes a cell. Nothing, if they may be rows of nine grids.
std::optional<Reading> candidates_in_arrays(std::size_t line, std::span<const Cells> arrays);
/// For each cell, or none if the cells are plain ones. Throws std::invalid_argument.
std::vector<sudoku::ValueSet> pencilmarks_in(const Cells& cells);

/// Works out which value each symbol stands for, and rewrites `values`. `given` is the user's alphabet, or
/// empty. `settled` is that of the last grid of this size that left no doubt. Throws std::invalid_argument.
Notation read_values(Cells cells, const Shape& shape, const std::string& given, std::string& settled,
                     std::vector<Value>& values);

}  // namespace quadrille::io
