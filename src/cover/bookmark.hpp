// Where a paused tree search stands, and so what it has yet to search.
#pragma once

#include "cover/remainder.hpp"

namespace quadrille::cover {

/// As the item of a fork: it branches on all the options that are live.
inline constexpr Item kAnyItem = ~Item{0};

/// A fork's branches choose its item's options in the order of the matrix, and the last may choose none.
struct Bookmark {
  struct Fork {
    Item item;
    std::uint32_t branches;
    std::uint32_t entered;  ///< At least 1. The search is in the last of these.
    std::size_t depth;      ///< The options chosen above it.
    bool is_closing;        ///< That branch chooses none.
  };

  std::vector<OptionIndex> chosen;
  std::vector<Fork> forks;
  bool is_counted = false;  ///< All below the last fork's branch has been searched.
};

/// All that lies below the bookmark. It is not settled.
Residue residue_at(const Bookmark& bookmark, const Columns& columns);

/// Adds the pieces that are left to search within the first so many forks' branches, the nearest first. Their
/// sizes are shares of the whole tree.
void add_pieces_after(const Bookmark& bookmark, std::size_t fixed_forks, const Columns& columns,
                      std::vector<Piece>& pieces);

}  // namespace quadrille::cover
