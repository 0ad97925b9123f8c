// JSON and XML. Each takes over an input whose current line, `first`, begins the document.
#pragma once

#include <string_view>

#include "io/decoder.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxNesting = 64;
inline constexpr std::size_t kMaxXmlBytes = std::size_t{64} << 20U;

/// Where a JSON value begins on this line, after `board =` or the like; npos if none does.
std::size_t find_json_start(std::string_view line);

/// Any number of values, streamed. A grid is an array of rows, an array of cells or a string, at any depth.
void read_json(Input& input, std::string_view first, Decoder& decoder);

/// A grid is an attribute or the text of an element, as in OpenSudoku's <game data="...">.
void read_xml(Input& input, std::string_view first, Decoder& decoder);

}  // namespace quadrille::io
