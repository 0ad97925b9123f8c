// The one decision about a file of puzzles: its format, its separator and its header. It is taken from the
// lines as far as the first whole grid, so that a program that sends one puzzle and waits gets its answer.
#pragma once

#include "io/puzzles/decoder.hpp"

namespace quadrille::io {

struct Head {
  enum Format : std::uint8_t {
    text,   ///< Puzzles of one line each, and grids in rows.
    table,  ///< A row for each puzzle.
    json,   ///< Or a printed array.
    xml,
  };

  Format format;
  Heading heading = Heading();
  std::size_t first_line = 1;  ///< The lines above it are titles, comments and the header.
};

/// It consumes nothing.
Head head_of(Input& input, const ReadOptions& options);

// The reader of each format gives every record to the decoder.

void read_text(Input& input, const Head& head, Decoder& decoder);
void read_table(Input& input, const Head& head, Decoder& decoder);
void read_tree(Input& input, const Head& head, Decoder& decoder);

}  // namespace quadrille::io
