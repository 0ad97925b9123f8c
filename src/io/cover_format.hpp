// Exact-cover problems in the text format of Knuth's DLX1, DLX2 and DLX3.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"
#include "io/input.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxItems = 1'000'000;
inline constexpr std::size_t kMaxOptions = 10'000'000;
inline constexpr std::size_t kMaxEntries = 30'000'000;
inline constexpr std::size_t kMaxCoverBytes = std::size_t{512} << 20U;

struct CoverFile {
  cover::Matrix matrix;
  std::vector<std::string> warnings;  ///< Each begins with FILE:LINE. Past twenty, a count of the rest.
  std::string option_text;
  std::vector<std::uint32_t> text_starts = {0};

  /// As written in the file, with a line end.
  [[nodiscard]] std::string_view text_of(cover::Label option) const {
    return std::string_view(option_text)
        .substr(text_starts[option], text_starts[option + 1] - text_starts[option]);
  }
};

/// Throws InputError at the first fault, since a problem with one option missing is another problem.
CoverFile read_cover(Input& input);

}  // namespace quadrille::io
