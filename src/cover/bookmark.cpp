#include "cover/bookmark.hpp"

namespace quadrille::cover {
namespace {

void ban_before(OptionIndex end, Item item, Residue& residue) {
  if (item == kAnyItem) {
    for (OptionIndex option = 0; option < end; ++option) residue.ban(option);
    return;
  }
  for (const Columns::Entry entry : residue.columns().of(item)) {
    if (entry.option < end) residue.ban(entry.option);
  }
}

}  // namespace

// All the later branches of a fork are one piece: its node, less the options that it has tried.
void add_pieces_after(const Bookmark& bookmark, std::size_t fixed_forks, const Columns& columns,
                      std::vector<Piece>& pieces) {
  const auto first = std::ssize(pieces);
  const auto add = [&](Residue residue, double size) {
    if (residue.settle()) pieces.push_back({residue.packed(), 1, size});
  };
  Residue node(columns);
  const auto descend_to = [&](std::size_t depth) {
    for (std::size_t next = node.packed().chosen.size(); next < depth; ++next)
      node.choose(bookmark.chosen[next]);
  };
  double share = 1;
  for (std::size_t number = 0; const Bookmark::Fork& fork : bookmark.forks) {
    descend_to(fork.depth);
    const OptionIndex option = fork.is_closing ? columns.matrix.option_count() : bookmark.chosen[fork.depth];
    ban_before(option, fork.item, node);
    share /= fork.branches;
    if (number++ < fixed_forks || fork.entered == fork.branches) continue;
    Residue later = node;
    later.ban(option);
    add(std::move(later), share * (fork.branches - fork.entered));
  }
  if (!bookmark.is_counted) {
    descend_to(bookmark.chosen.size());
    add(std::move(node), share);
  }
  std::reverse(pieces.begin() + first, pieces.end());
}

}  // namespace quadrille::cover
