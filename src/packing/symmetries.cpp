// A turn of the board is a symmetry if it takes each cell to one of its kind, and each piece to one of its
// kind: to itself as a rule, but in a mirror to the piece that is its mirror image.

#include "packing/symmetries.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace quadrille::packing {
namespace {

/// The image of each cell of the board, by its number in the box.
std::optional<std::vector<int>> images_of_cells(const Board& board, const Turn& turn) {
  Figure points;
  for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
    if (board.cells[cell] != Cell::absent) points.push_back(board.point_of(cell));
  }
  const Figure in_place = kNoTurn(points);
  const Figure turned = turn(points);
  if (extent_of(turned) != extent_of(in_place)) return std::nullopt;
  std::vector<int> images(board.cells.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const int cell = board.cell_at(points[i]);
    const int margin = cell - board.cell_at(in_place[i]);
    images[cell] = margin + board.cell_at(turned[i]);
    if (board.cells[images[cell]] != board.cells[cell]) return std::nullopt;
  }
  return images;
}

/// Pieces are of a kind if they fit in the same shapes, and as often.
using Kind = std::tuple<std::set<Figure>, std::uint32_t, std::uint32_t>;

std::map<Kind, std::vector<std::size_t>> pieces_by_kind(const Model& model, const Turn& turn,
                                                        const Allowance& allowance) {
  std::map<Kind, std::vector<std::size_t>> pieces;
  for (std::size_t piece = 0; piece < model.item_of_piece.size(); ++piece) {
    std::set<Figure> shapes;
    for (const Orientation& way : model.placements.orientations_of(piece)) {
      allowance.check();
      shapes.insert(shape_of(way.shape, turn));
    }
    const std::optional<Item> item = model.item_of_piece[piece];
    const ItemRule rule = item ? model.problem.items()[*item] : ItemRule{"", true, 0, 0};
    pieces[{std::move(shapes), rule.lower, rule.upper}].push_back(piece);
  }
  return pieces;
}

/// The n-th piece of a kind goes to the n-th of another. So equal pieces under two names are never exchanged.
std::optional<std::vector<std::size_t>> images_of_pieces(const Model& model, const Turn& turn,
                                                         const Allowance& allowance) {
  auto targets = pieces_by_kind(model, kNoTurn, allowance);
  std::vector<std::size_t> images(model.item_of_piece.size());
  for (const auto& [kind, pieces] : pieces_by_kind(model, turn, allowance)) {
    const std::vector<std::size_t>& alike = targets[kind];
    if (alike.size() != pieces.size()) return std::nullopt;
    for (std::size_t i = 0; i < pieces.size(); ++i) images[pieces[i]] = alike[i];
  }
  return images;
}

void add_images_of_options(const Orientation& from, const Orientation& to, const std::vector<int>& cells,
                           std::vector<Option>& images) {
  // Wherever the piece lies, the same one of its cells comes first in the image.
  const int step = std::ranges::min(from.steps, {}, [&](int own) { return cells[from.starts[0] + own]; });
  for (const int start : from.starts)
    images.push_back(to.first_option +
                     (std::ranges::lower_bound(to.starts, cells[start + step]) - to.starts.begin()));
}

template <class Index>
void add_images_of_items(const std::vector<std::optional<Item>>& item_of, const std::vector<Index>& moved_to,
                         std::vector<Item>& images) {
  for (std::size_t i = 0; i < item_of.size(); ++i) {
    if (const std::optional<Item> item = item_of[i]) images[*item] = item_of[moved_to[i]].value_or(0);
  }
}

std::uint64_t bytes_of_a_symmetry(const Model& model) {
  return (model.problem.items().size() * sizeof(Item)) + (model.placements.size() * sizeof(Option));
}

}  // namespace

std::uint64_t most_bytes_of_symmetries(const Model& model) {
  const bool is_flat = std::ranges::min(model.puzzle.board.extent()) == 1;
  return (is_flat ? 8 : 48) * bytes_of_a_symmetry(model);
}

std::vector<Symmetry> symmetries_of(const Model& model, Allowance& allowance) {
  std::vector<Symmetry> symmetries;
  for (const Turn& turn : rotations_and_reflections()) {
    allowance.check();
    const std::optional<std::vector<int>> cells = images_of_cells(model.puzzle.board, turn);
    if (!cells) continue;
    const std::optional<std::vector<std::size_t>> pieces = images_of_pieces(model, turn, allowance);
    if (!pieces) continue;
    std::vector<Item> items(model.problem.items().size());
    add_images_of_items(model.item_of_cell, *cells, items);
    add_images_of_items(model.item_of_piece, *pieces, items);
    // A mirror in the plane of a flat board moves nothing, so two turns may be one symmetry.
    if (std::ranges::count(symmetries, items, &Symmetry::items) != 0) continue;
    allowance.hold(bytes_of_a_symmetry(model), "its symmetries");
    Symmetry& symmetry = symmetries.emplace_back(Symmetry{std::move(items), {}});
    symmetry.options.reserve(model.placements.size());
    for (std::size_t piece = 0; piece < pieces->size(); ++piece) {
      const std::span<const Orientation> targets = model.placements.orientations_of((*pieces)[piece]);
      for (const Orientation& from : model.placements.orientations_of(piece)) {
        allowance.check();
        const auto to =
            std::ranges::lower_bound(targets, shape_of(from.shape, turn), {}, &Orientation::shape);
        add_images_of_options(from, *to, *cells, symmetry.options);
      }
    }
  }
  return symmetries;
}

}  // namespace quadrille::packing
