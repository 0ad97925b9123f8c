#include "packing/model.hpp"

#include <algorithm>
#include <numeric>

namespace quadrille::packing {
namespace {

int count_of(Cell kind, const Board& board) {
  return static_cast<int>(std::ranges::count(board.cells, kind));
}

int area_of(const Board& board) { return count_of(Cell::required, board) + count_of(Cell::optional, board); }

/// The longest side changes slowest, so that a search that takes the items in order fills the board from one
/// end.
std::vector<int> cells_in_order(const Board& board) {
  std::array axes = {0, 1, 2};
  std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return board.extent()[axis]; });
  std::vector<int> cells(board.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::sort(cells, {}, [&](int cell) { return Turn{axes, kNoTurn.signs}(board.point_of(cell)); });
  return cells;
}

/// A name that Knuth's format can hold, and that no other item has.
std::string item_name_for(std::string name, std::set<std::string>& taken) {
  std::ranges::replace_if(name, [](char c) { return c == ':' || c == '|' || c == '#'; }, '_');
  while (!taken.insert(name).second) name += '\'';
  return name;
}

void add_items(Model& model, Allowance allowance) {
  const Board& board = model.puzzle.board;
  const std::vector<Piece>& pieces = model.puzzle.pieces;
  const int area = area_of(board);
  const bool is_tiling_by_one_shape = pieces.size() == 1 && count_of(Cell::optional, board) == 0;
  const auto room_for = [&](const Piece& piece) { return area / static_cast<int>(piece.figure.size()); };
  const auto needs_counting = [&](const Piece& piece) {
    const int room = room_for(piece);
    if (is_tiling_by_one_shape) return piece.copies.least > room || piece.copies.most < room;
    return piece.copies.least > 0 || (piece.copies.most > 0 && piece.copies.most < room);
  };
  // Every option needs a primary item, which one without a piece's must find among its cells.
  const bool all_are_counted = std::ranges::all_of(pieces, needs_counting);

  constexpr std::size_t kBytesOfAName = 80;  // In a std::set.
  allowance.hold((area + pieces.size()) * kBytesOfAName, "its items");
  std::set<std::string> names;
  model.item_of_cell.resize(board.cells.size());
  for (const int cell : cells_in_order(board)) {
    if (board.cells[cell] == Cell::absent) continue;
    allowance.check();
    const std::string own = item_name_for(board.name_of(cell), names);
    const bool is_required = board.cells[cell] == Cell::required;
    model.item_of_cell[cell] = is_required || !all_are_counted
                                   ? model.problem.add_primary(own, is_required ? 1 : 0, 1)
                                   : model.problem.add_secondary(own);
  }
  for (const Piece& piece : pieces) {
    std::optional<Item>& item = model.item_of_piece.emplace_back();
    if (!needs_counting(piece)) continue;
    const int most = std::max({std::min(piece.copies.most, room_for(piece)), piece.copies.least, 1});
    item = model.problem.add_primary(item_name_for(piece.name, names), piece.copies.least, most);
  }
}

void add_options(Model& model, const Allowance& allowance) {
  std::vector<Use> uses;
  for (Option option = 0; option < model.placements.size(); ++option) {
    allowance.check();
    const auto [piece, cells] = model.placements.at(option);
    uses.clear();
    if (const std::optional<Item> item = model.item_of_piece[piece]) uses.emplace_back(*item);
    for (const int cell : cells) uses.emplace_back(model.item_of_cell[cell].value_or(0));
    model.problem.add_option(uses);
  }
}

void check_pieces(Model& model) {
  constexpr std::size_t kMostWarnings = 20;
  const Puzzle& puzzle = model.puzzle;
  const auto is_numbered = [](const Piece& piece) {
    return piece.name.find_first_not_of("0123456789") == std::string::npos;
  };
  const bool has_one_number = std::ranges::count_if(puzzle.pieces, is_numbered) == 1;
  for (std::size_t index = 0; index < puzzle.pieces.size(); ++index) {
    const Piece& piece = puzzle.pieces[index];
    const auto warn = [&](const std::string& what) {
      if (model.warnings.size() < kMostWarnings)
        model.warnings.push_back(puzzle.at(piece.line) + "the piece " + in_quotes(piece.name) + what);
    };
    if (has_one_number && piece.is_bare_number)
      warn(" has one copy, and the number is its name; a count comes after a name, as in 'piece L 2'");
    if (!is_connected(piece.figure)) warn(" is in several parts, which move as one");
    if (piece.copies.most == 0 || !model.placements.orientations_of(index).empty()) continue;
    warn(" fits nowhere on the board");
    model.is_impossible = model.is_impossible || piece.copies.least > 0;
  }
}

/// The pieces can have only the areas from `least` to `most` in multiples of `step`.
void check_area(Model& model) {
  const Board& board = model.puzzle.board;
  const std::int64_t required = count_of(Cell::required, board);
  const int area = area_of(board);
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::int64_t step = 0;
  for (const Piece& piece : model.puzzle.pieces) {
    const std::int64_t size = std::ssize(piece.figure);
    least += size * piece.copies.least;
    most += size * std::min(piece.copies.most, kMostCells + 1);
    if (piece.copies.least != piece.copies.most) step = std::gcd(step, size);
  }
  const std::int64_t enough =
      step == 0 || least >= required ? least : least + ((required - least + step - 1) / step * step);
  if (most >= required && enough <= area) return;
  std::string pieces = std::to_string(least) + " cells";
  if (step != 0 && least > area) {
    pieces = "at least " + pieces;
  } else if (step != 0 && most < required) {
    pieces = "at most " + std::to_string(most) + " cells";
  } else if (step != 0) {
    pieces = std::to_string(enough - step) + " or " + std::to_string(enough) + " cells but nothing between";
  }
  const std::string range = required == area || least > area
                                ? std::to_string(area)
                                : std::to_string(required) + " to " + std::to_string(area);
  model.warnings.push_back(model.puzzle.at(0) + "the pieces have " + pieces + ", and the board has " + range);
  model.is_impossible = true;
}

}  // namespace

Model::Model(Puzzle stated, Allowance allowance) : puzzle(std::move(stated)), placements(puzzle, allowance) {
  allowance.hold(bytes_of_problem(area_of(puzzle.board) + puzzle.pieces.size(), placements.size(),
                                  placements.size() + placements.cells()),
                 "its exact-cover problem");
  bytes = allowance.held();
  add_items(*this, allowance);
  add_options(*this, allowance);
  check_pieces(*this);
  check_area(*this);
}

}  // namespace quadrille::packing
