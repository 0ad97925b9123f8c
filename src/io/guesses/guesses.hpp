// What no format tells us: what a name means, what a line is, and whether some cells are a grid.
// Each guess is made here, once, with the reason for it. A wrong guess must end in a message, not a verdict.
#pragma once

#include "io/cells.hpp"
#include "io/puzzle_reader.hpp"

namespace quadrille::io {

// Names.

/// `more_rules` is for killer cages and the like, without which the grid is another puzzle.
enum class Role : std::uint8_t { other, puzzle, solution, regions, more_rules };

/// Data sets name their columns, keys and elements with a few words. With --column, that name alone is the
/// puzzle.
Role role_of(std::string_view name, const ReadOptions& options);

/// Whether it is the name of an id, a title, a rating or the like, which is no rule whatever it holds.
bool is_label(std::string_view name);

/// Under a rule's name: anything but a word for no, or for nothing.
bool states_rule(std::string_view value);
std::string refusal_of_rule(std::string_view name);

// Lines.

/// A file's name says little, so the first line that opens an array, an object or a tag settles its kind.
InputFormat format_begun_by(std::string_view line);

/// Where a value begins, after `board =`, `array(` or the like. Titles and frames have brackets too.
std::size_t find_json_start(std::string_view line);

/// Tab, semicolon or comma. Notes may hold any of them, so the one beside the longest word, which may be a
/// puzzle, counts for more than the commonest.
char likeliest_separator(std::string_view record);

/// How the latest record of one line was written.
struct Layout {
  std::size_t columns = 0;
  std::size_t column = 0;  ///< The puzzle's.
  std::size_t cells = 0;
  char blank = '.';
  std::string first_word = {};
};

/// It begins with //, % or #. But a # may also begin the id of a row, as in "#k2,PUZZLE" or "#12 PUZZLE".
bool is_comment(std::string_view line, const std::optional<Layout>& layout);

/// As in 2026-01-02 or 02.01.2026. It is all digits and blanks, but taken for a row it would shift those
/// below.
bool is_date(std::string_view line);

/// Cells that could be one row of a grid, and are no date or count.
bool is_row_of_grid(std::string_view line, std::string_view alphabet);

/// A damaged record must keep its place, so that later answers stay beside their rows, and a title must take
/// none. No title is one long word with many digits, or with a character for each cell of a 9x9 grid.
bool is_garbled_record(std::string_view line);
/// Nor does a title begin as the layout's records do.
bool begins_like_record(std::string_view line, const Layout& layout);

// Grids.

/// Tells rows and puzzles, even slightly damaged ones, from titles and hashes. `alphabet` is the user's, or
/// empty.
bool looks_like_cells(const Cells& cells, std::string_view alphabet);

/// In a jigsaw's map no cell is blank, and many equal their neighbour. No solution looks like that.
bool is_region_map(const Cells& cells);

/// Numbers that never repeat, and are too large for a grid of so many cells, are one row of a larger grid.
bool is_overlong_row(const Cells& cells);

/// A cut or lengthened record can have a square number of cells, but is seldom fit to be a puzzle. This says
/// why the reading is doubted, if it is. `settled_size` is that of the grid before it, or zero.
std::string doubt_about(const sudoku::Puzzle& puzzle, bool has_rows, int settled_size);

/// For cells that make no grid: what they seem to be instead, as the end of a message. Often empty.
std::string resemblance(const Cells& cells);

/// For a puzzle with no solution: advice to turn its boxes upright, if its givens allow that. Often empty.
std::string suggest_tall_boxes(const sudoku::Puzzle& puzzle);

}  // namespace quadrille::io
