// What a reader finds for one record, and how two grids that stand together are related.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "io/cells.hpp"
#include "io/puzzle_reader.hpp"

namespace quadrille::io {

struct Reading {
  std::size_t line;
  Cells cells = {};        ///< Row by row.
  std::string fault = {};  ///< Why they are no grid, if that is known already.
  bool has_rows = false;   ///< Its size was seen in its rows, and not merely counted.
};

using Emit = std::function<void(Reading)>;

inline Reading faulty(std::size_t line, std::string cause) { return {line, {}, std::move(cause)}; }

inline constexpr const char* kMoreRules =
    "cages, thermometers and arrows are not read, so the grid is not judged";

/// Whether `later` is as large as `puzzle` and keeps its givens, but for `slips` of them.
bool keeps_givens(const Cells& later, const Cells& puzzle, std::size_t slips = 0);

/// Whether the cells label the regions of a jigsaw: none is blank, and many equal their neighbour.
bool is_region_map(const Cells& cells);

/// Makes `grid` faulty unless the map beside it shows the regions by which the options would solve it.
void heed_map(Reading& grid, const Cells& map, const ReadOptions& options);

}  // namespace quadrille::io
