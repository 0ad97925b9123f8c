#include "packing/placements.hpp"

#include <algorithm>
#include <stdexcept>

namespace quadrille::packing {
namespace {

constexpr std::size_t kMostPlacements = 1'000'000;
/// Of the cells in all the places within the box where a piece is tried, whether it fits there or not.
constexpr std::size_t kMostCellsTried = 100'000'000;
constexpr std::size_t kMostCellsCovered = 20'000'000;

/// How many places a shape has along each axis of the box.
Point room_for(const Figure& shape, const Board& board) {
  Point room = extent_of(shape);
  for (int axis = 0; axis < 3; ++axis) room[axis] = std::max(board.extent()[axis] - room[axis] + 1, 0);
  return room;
}

void find_places(Orientation& orientation, const Point& room, const Board& board) {
  const int first = board.cell_at(orientation.shape[0]);
  for (const Point& point : orientation.shape) orientation.steps.push_back(board.cell_at(point) - first);
  for (int place = 0; place < room[0] * room[1] * room[2]; ++place) {
    const int start =
        first + board.cell_at({place / room[2] / room[1], place / room[2] % room[1], place % room[2]});
    const auto is_off_the_board = [&](int step) { return board.cells[start + step] == Cell::absent; };
    if (std::ranges::none_of(orientation.steps, is_off_the_board)) orientation.starts.push_back(start);
  }
}

}  // namespace

Placements::Placements(const Puzzle& puzzle, Allowance& allowance) {
  std::size_t tried = 0;
  for (std::size_t index = 0; index < puzzle.pieces.size(); ++index) {
    const Piece& piece = puzzle.pieces[index];
    const auto refuse_if = [&](bool is_past, const std::string& limit) {
      if (!is_past) return;
      throw std::invalid_argument(puzzle.at(piece.line) + "with the piece " + in_quotes(piece.name) +
                                  ", the puzzle is past the limit of " + limit);
    };
    if (piece.copies.most == 0) continue;
    for (const Figure& shape : packing::orientations_of(piece.figure, puzzle.turns)) {
      allowance.check();
      const Point room = room_for(shape, puzzle.board);
      if (std::ranges::min(room) == 0) continue;
      tried += shape.size() * room[0] * room[1] * room[2];
      refuse_if(tried > kMostCellsTried, "100,000,000 cells in all the places to try");
      Orientation orientation{index, shape, {}, {}, static_cast<Option>(size_)};
      find_places(orientation, room, puzzle.board);
      size_ += orientation.starts.size();
      cells_ += shape.size() * orientation.starts.size();
      refuse_if(size_ > kMostPlacements, "1,000,000 placements");
      refuse_if(cells_ > kMostCellsCovered, "20,000,000 cells in all placements");
      if (orientation.starts.empty()) continue;
      allowance.hold((2 * sizeof(Orientation)) + (shape.size() * (sizeof(Point) + sizeof(int))) +
                         (orientation.starts.capacity() * sizeof(int)),
                     "its placements");
      orientations_.push_back(std::move(orientation));
    }
  }
}

Packing::Placement Placements::at(Option option) const {
  if (option >= size_) throw std::out_of_range("there is no such option");
  const Orientation& own = *--std::ranges::upper_bound(orientations_, option, {}, &Orientation::first_option);
  Packing::Placement placement{own.piece, own.steps};
  for (int& cell : placement.cells) cell += own.starts[option - own.first_option];
  return placement;
}

std::span<const Orientation> Placements::orientations_of(std::size_t piece) const {
  return {std::ranges::lower_bound(orientations_, piece, {}, &Orientation::piece),
          std::ranges::upper_bound(orientations_, piece, {}, &Orientation::piece)};
}

}  // namespace quadrille::packing
