// What pages/drawing.js draws from. It describes the data.
#pragma once

#include "io/puzzle_reader.hpp"
#include "quadrille/packing.hpp"
#include "report/json.hpp"

namespace quadrille::report {

Json shape_as_json(const Shape& shape, const io::Notation& notation);
/// The shape with the givens, the pencilmarks and any clash.
Json grid_as_json(const sudoku::Puzzle& puzzle, const io::Notation& notation);

/// What its constraints add to its matrix, for the replay of dancing links.
Json extension_as_json(const sudoku::Puzzle& puzzle);

Json tray_as_json(const Packing& packing);
Json placement_as_json(const Packing& packing, Option option);
Json placements_as_json(const Packing& packing, std::span<const Option> solution);

}  // namespace quadrille::report
