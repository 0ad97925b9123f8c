// JSON, printed arrays and XML. Each takes over an input whose current line, `first`, begins the document.
#pragma once

#include <string_view>

#include "io/document.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxXmlBytes = std::size_t{64} << 20U;

/// Where a value begins on this line, after `board =`, `array(` or the like; npos if none does.
std::size_t find_json_start(std::string_view line);

/// Any number of values, streamed. An array may also be written as Python, NumPy or PyTorch prints it.
void read_json(Input& input, std::string_view first, Document& document);

void read_xml(Input& input, std::string_view first, Document& document, const ReadOptions& options);

}  // namespace quadrille::io
