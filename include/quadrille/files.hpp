// Puzzles and exact-cover problems as people save them. docs/formats.md has the rules. Link quadrille::tools.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/exact_cover.hpp"
#include "quadrille/grid.hpp"

namespace quadrille {

/// The input cannot be read any further. The message begins with its name.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class InputFormat : std::uint8_t { automatic, line, rows, json, xml };

struct ReadOptions {
  InputFormat format = InputFormat::automatic;
  std::string column = {};   ///< A table's column, by name or by number from 1; a key in JSON; a name in XML.
  std::string symbols = {};  ///< The alphabet, such as 0123456789ABCDEF. It fixes the size.
  std::optional<Shape> shape =
      {};                        ///< It fixes the size. Otherwise each grid has the usual boxes of its size,
  bool latin = false;            ///< or none,
  std::vector<Rule> rules = {};  ///< and in each case these rules too.
  /// The column or key that holds each record's own map of regions. They replace the usual boxes.
  std::string regions_column = {};

  /// The size of every grid, if the options fix it.
  [[nodiscard]] std::optional<int> size() const {
    if (shape) return shape->size();
    return symbols.empty() ? std::nullopt : std::optional(static_cast<int>(symbols.size()));
  }
  /// The shape that the options give to a grid of this size. Throws std::invalid_argument if there is none.
  [[nodiscard]] Shape shape_of(int grid_size) const;
};

/// What a file holds in the place of one puzzle.
struct Record {
  std::size_t line = 0;  ///< Where it begins, from 1.
  std::optional<Grid> puzzle;
  std::string fault;         ///< Why there is no puzzle.
  std::string symbols = {};  ///< Those that it was written in, for format_puzzle. Empty for numbers.
};

/// The records of a file, where `-` is standard input. Throws InputError if it cannot be read to its end.
std::vector<Record> read_puzzles(const std::string& path, const ReadOptions& options = {});
/// The same one at a time, in constant memory, until `visit` returns false.
void read_puzzles(const std::string& path, const ReadOptions& options,
                  const std::function<bool(const Record&)>& visit);
/// The same from text.
std::vector<Record> parse_puzzles(std::string text, const ReadOptions& options = {});

/// The labels of a jigsaw's regions, for Shape::jigsaw: a symbol for each cell, typed or in the file of that
/// name.
std::vector<int> read_regions(const std::string& text_or_path);

enum class OutputFormat : std::uint8_t {
  line,    ///< One line. Of the three forms of a grid, only this one holds pencilmarks.
  grid,    ///< Rows in a frame.
  board,   ///< A JSON array of rows.
  dlx,     ///< The puzzle as exact cover, in Knuth's format.
  cnf,     ///< The puzzle as a Boolean formula, in DIMACS format.
  matrix,  ///< The puzzle as exact cover, in rows of 0 and 1.
};

/// With its line end. By default the symbols are digits, then letters, or numbers where those run out.
std::string format_puzzle(const Grid& puzzle, OutputFormat format = OutputFormat::line,
                          std::string_view symbols = {});

enum class CoverFormat : std::uint8_t {
  automatic,  ///< Knuth's or a matrix; with `items_column`, lists.
  knuth,
  matrix,  ///< A row of 0 and 1 for each option.
  lists,   ///< Each option as its items: a JSON array of arrays, or a table with `items_column`.
  orlib,   ///< OR-Library's set partitioning.
  ec,      ///< Junttila and Kaski's: `p ec N`, and then `s` and its items for each option.
};

/// A table's columns are given by their headings, or by their numbers from 1.
struct CoverReadOptions {
  CoverFormat format = CoverFormat::automatic;
  std::string name_column = {};   ///< An option's name then stands for its text.
  std::string items_column = {};  ///< Its items: parted by spaces, or as a list that Python printed.
  std::string cost_column = {};
  std::vector<std::string> skip_columns = {};  ///< Those of a matrix that are no items.
};

struct CoverFile {
  CoverProblem problem;
  std::vector<std::string> warnings;  ///< Each begins with FILE:LINE. Past twenty, a count of the rest.
  std::string option_text;            ///< The options as they were written, end to end,
  std::vector<std::uint32_t> text_starts = {0};  ///< and where each begins.
  std::vector<Option> dropped_before = {};  ///< For each option that has no primary item, the next that has.
  /// One for each option, in units of 10^-cost_decimals; none if the file gives none. The sum of their
  /// absolute values is at most 2^62.
  std::vector<std::int64_t> costs = {};
  int cost_decimals = 0;            ///< The fewest that suffice, from 0 to 6.
  std::string comment = {};         ///< The comment lines with which the file opens, less their marks.
  std::vector<bool> is_named = {};  ///< For each option, whether its text is a name that the file gave it.

  /// Its place among the file's options, from 1, counting those that were dropped.
  [[nodiscard]] std::size_t number_of(Option option) const {
    return option + 1 + (std::ranges::upper_bound(dropped_before, option) - dropped_before.begin());
  }

  /// With a line end.
  [[nodiscard]] std::string_view text_of(Option option) const {
    return std::string_view(option_text)
        .substr(text_starts.at(option), text_starts.at(option + 1) - text_starts[option]);
  }
};

/// Throws InputError at the first fault, since a problem with one option missing is another problem.
CoverFile read_cover(const std::string& path);
/// Throws std::invalid_argument if the format has no use for one of the columns.
CoverFile read_cover(const std::string& path, const CoverReadOptions& options);
/// The same from text.
CoverFile parse_cover(std::string text, const CoverReadOptions& options = {});

}  // namespace quadrille
