#include "cover/bookmark.hpp"

namespace quadrille::cover {
namespace {

void descend_to(std::size_t depth, const Bookmark& bookmark, Residue& node) {
  for (std::size_t next = node.packed().chosen.size(); next < depth; ++next)
    node.choose(bookmark.chosen[next]);
}

/// Takes the node to a fork, less the options of its earlier branches. Returns the option of its present one.
OptionIndex approach(const Bookmark::Fork& fork, const Bookmark& bookmark, Residue& node) {
  descend_to(fork.depth, bookmark, node);
  const OptionIndex option =
      fork.is_closing ? node.columns().matrix.option_count() : bookmark.chosen[fork.depth];
  if (fork.item == kAnyItem) {
    for (OptionIndex earlier = 0; earlier < option; ++earlier) node.ban(earlier);
    return option;
  }
  for (const Columns::Entry entry : node.columns().of(fork.item)) {
    if (entry.option < option) node.ban(entry.option);
  }
  return option;
}

}  // namespace

Residue residue_at(const Bookmark& bookmark, const Columns& columns) {
  Residue node(columns);
  for (const Bookmark::Fork& fork : bookmark.forks) approach(fork, bookmark, node);
  descend_to(bookmark.chosen.size(), bookmark, node);
  return node;
}

// All the later branches of a fork are one piece: its node, less the options that it has tried.
void add_pieces_after(const Bookmark& bookmark, std::size_t fixed_forks, const Columns& columns,
                      std::vector<Piece>& pieces) {
  const auto first = std::ssize(pieces);
  const auto add = [&](Residue residue, double size) {
    if (residue.settle()) pieces.push_back({residue.packed(), 1, size});
  };
  Residue node(columns);
  double share = 1;
  for (std::size_t number = 0; const Bookmark::Fork& fork : bookmark.forks) {
    const OptionIndex option = approach(fork, bookmark, node);
    share /= fork.branches;
    if (number++ < fixed_forks || fork.entered == fork.branches) continue;
    Residue later = node;
    later.ban(option);
    add(std::move(later), share * (fork.branches - fork.entered));
  }
  if (!bookmark.is_counted) add(residue_at(bookmark, columns), share);
  std::reverse(pieces.begin() + first, pieces.end());
}

}  // namespace quadrille::cover
