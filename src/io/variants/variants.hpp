// Puzzles that state their own rules. Each format names itself, and is read strictly: a puzzle with a rule
// left out is another puzzle, so a rule that is not known is a fault. docs/rules.md has the formats.
#pragma once

#include "io/puzzles/reading.hpp"
#include "io/tree.hpp"

namespace quadrille::io {

inline constexpr const char* kNoPuzzleInLink =
    "this link holds no puzzle in f-puzzles' format; give the long link, with ?load= or fpuzzles in it";

/// To f-puzzles or SudokuPad. A short one only names its puzzle.
bool is_link_to_a_puzzle(std::string_view text);

/// If the node is a puzzle of f-puzzles or ipuz.
std::optional<Reading> read_variant_object(const Tree& tree, const Node& node);

/// If the text begins with SumoCue's line, or with a link that has a puzzle packed into it.
std::optional<Reading> read_variant_line(std::size_t line, std::string_view text);

/// Whether a puzzle of this shape got rules from its file, which its cells and the options would not restore.
bool has_own_rules(const Shape& shape, const ReadOptions& options);

}  // namespace quadrille::io
