// Overlapping grids. A puzzle is drawn in rows, or written on one line. Either way, a *gap*, where there is
// no cell, may be left out or marked as a blank.
#pragma once

#include "io/puzzles/reading.hpp"

namespace quadrille::io {

/// Options for copies of the grid that `options` describe. The layout is "samurai", or top left corners, as
/// in "r1c1,r7c7". Throws std::invalid_argument.
ReadOptions with_grids(const ReadOptions& options, std::string_view layout);

/// The options' shape is of overlapping grids.
void read_drawings(Input& input, const ReadOptions& options, RecordSink& sink);
/// Passes over titles. Nothing at the end of the input.
std::optional<Reading> next_drawing(Input& input, const Shape& shape);

/// Whether the line could be the first of several that draw this shape.
bool begins_drawing(std::string_view line, const Shape& shape);
/// Whether a whole samurai begins on the next line. It consumes nothing.
bool begins_samurai(Input& input);

/// The cells of the rows from `first` to before `end`, if `marks` are those, with or without their gaps.
std::optional<Cells> without_gaps(const Cells& marks, const Shape& shape, int first, int end);

}  // namespace quadrille::io
