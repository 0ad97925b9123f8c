// A puzzle as input for other solvers, and format_puzzle().

#include <fmt/format.h>

#include <utility>

#include "cover/cnf.hpp"
#include "io/grid_writer.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::io {
namespace {

/// Every option of the shape, in the order of their labels.
cover::Matrix whole_matrix(const Shape& shape) { return sudoku::to_matrix({shape, Grid(shape).values()}); }

bool is_allowed(const sudoku::Puzzle& puzzle, cover::Label option) {
  return !sudoku::fills_a_cell(puzzle.shape, option) ||
         has_bit(puzzle.allowed(static_cast<int>(option) / puzzle.shape.size()),
                 option % puzzle.shape.size());
}

/// At most eight characters, which is what Knuth's programs allow.
std::string item_name(const Shape& shape, const cover::Matrix& matrix, cover::Item item,
                      const Notation& notation) {
  if (std::cmp_less(item, shape.cell_count())) return sudoku::cell_name(shape, static_cast<int>(item));
  // The items of constraints follow those of the units, among the primary items and among the secondary.
  const cover::Item full_end = sudoku::unit_item(shape, shape.full_unit_count(), 0);
  if (item >= matrix.primary_count()) {
    item -= matrix.primary_count() - full_end;
    const cover::Item end = sudoku::unit_item(shape, shape.unit_count(), 0);
    if (item >= end) return fmt::format("s{}", item - end + 1);
  } else if (item >= full_end) {
    return fmt::format("p{}", item - full_end + 1);
  }
  const int size = shape.size();
  const int index = static_cast<int>(item) - shape.cell_count();
  const int unit = index / size;
  // In the order of Rule. A jigsaw's regions stand in for its boxes.
  const char* const letters = shape.has(Rule::boxes) ? "RCBJDWPNK" : "RCBBDWPNK";
  return fmt::format("{}{}={}", letters[static_cast<std::size_t>(shape.rule_of(unit))],
                     sudoku::place_in_rule(shape, unit) + 1, symbol_of((index % size) + 1, notation));
}

/// Knuth's format. A given is a cell with one option, so a solution spells out the whole grid.
void write_dlx(std::string& out, const sudoku::Puzzle& puzzle, const Notation& notation) {
  const cover::Matrix matrix = whole_matrix(puzzle.shape);
  out += "| r1c2: that cell is filled. R1=5, C1=5, B1=5, D1=5: that row, column, box or diagonal has a 5.\n";
  if (puzzle.shape.has_constraints())
    out += "| p1, s1 and the like belong to cages, lines and other constraints.\n";
  const auto name = [&](cover::Item item) { return item_name(puzzle.shape, matrix, item, notation); };
  for (cover::Item item = 0; item < matrix.item_count; ++item)
    out += (item == matrix.primary_count() ? "| " : "") + name(item) + ' ';
  out.back() = '\n';
  for (cover::Label option = 0; option < matrix.option_count(); ++option) {
    if (!is_allowed(puzzle, option)) continue;
    for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      const cover::Colour colour = matrix.colour_at(entry);
      out += name(matrix.items[entry]) + (colour == cover::kUncoloured ? " " : fmt::format(":{} ", colour));
    }
    out.back() = '\n';
  }
}

/// An item that may be left out gets a row of its own, which keeps the number of solutions.
void write_matrix(std::string& out, const sudoku::Puzzle& puzzle) {
  const cover::Matrix matrix = whole_matrix(puzzle.shape);
  if (!matrix.colours.empty())
    throw std::invalid_argument(
        "this puzzle's rules need colours, which a matrix lacks; they can go to dlx or cnf");
  const auto write_row = [&](std::span<const cover::Item> items) {
    const std::size_t start = out.size();
    for (cover::Item item = 0; item < matrix.item_count; ++item) out += "0 ";
    for (const cover::Item item : items) out[start + (2 * item)] = '1';
    out.back() = '\n';
  };
  for (cover::Label option = 0; option < matrix.option_count(); ++option) {
    if (is_allowed(puzzle, option)) write_row(matrix.option(option));
  }
  for (cover::Item item = matrix.primary_count(); item < matrix.item_count; ++item) write_row({&item, 1});
}

void write_cnf(std::string& out, const sudoku::Puzzle& puzzle) {
  const cover::Matrix matrix = whole_matrix(puzzle.shape);
  cover::Cnf cnf = cover::to_cnf(matrix);
  for (cover::Label option = 0; option < matrix.option_count(); ++option) {
    if (is_allowed(puzzle, option)) continue;
    cnf.literals.insert(cnf.literals.end(), {-static_cast<int>(option + 1), 0});
    ++cnf.clauses;
  }
  out += fmt::format(fmt::runtime(puzzle.shape.is_square() ? "c variable ((row - 1) * {0} + column - 1) * {0}"
                                                           : "c variable (cell in reading order - 1) * {0}"),
                     puzzle.shape.size());
  out += fmt::format(" + value puts that value in that cell\np cnf {} {}\n", cnf.variables, cnf.clauses);
  for (const int literal : cnf.literals) out += std::to_string(literal) + (literal == 0 ? '\n' : ' ');
}

}  // namespace
}  // namespace quadrille::io

std::string quadrille::format_puzzle(const Grid& puzzle, OutputFormat format, std::string_view symbols) {
  const Shape& shape = puzzle.shape();
  if (!symbols.empty() && std::ssize(symbols) != shape.size())
    throw std::invalid_argument("there must be as many symbols as the grid has rows");
  const io::Notation notation =
      symbols.empty() ? io::usual_notation(shape.size()) : io::Notation{std::string(symbols)};
  if (!puzzle.pencilmarks().empty() && format != OutputFormat::dlx && format != OutputFormat::cnf &&
      format != OutputFormat::matrix && (format != OutputFormat::line || notation.symbols.empty()))
    throw std::invalid_argument("pencilmarks would be lost; they can go to line, dlx, matrix or cnf");
  std::string text;
  switch (format) {
    case OutputFormat::line: io::write_line(text, sudoku::view(puzzle), notation); break;
    case OutputFormat::grid: io::write_framed(text, shape, puzzle.values(), notation); break;
    case OutputFormat::board: io::write_board(text, shape, puzzle.values(), notation); break;
    case OutputFormat::dlx: io::write_dlx(text, sudoku::view(puzzle), notation); break;
    case OutputFormat::matrix: io::write_matrix(text, sudoku::view(puzzle)); break;
    case OutputFormat::cnf: io::write_cnf(text, sudoku::view(puzzle)); break;
  }
  return text.ends_with('\n') ? text : text + '\n';
}
