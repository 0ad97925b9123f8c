// Characters, words and names.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::io {

/// What a search of a text gives when it finds nothing.
inline constexpr std::size_t kNowhere = std::string_view::npos;

using Fields = std::vector<std::string_view>;
using Lines = std::span<const std::string>;

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(int c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(int c) { return is_upper(c) || is_lower(c); }
constexpr char to_upper(int c) { return static_cast<char>(is_lower(c) ? c - 'a' + 'A' : c); }
constexpr char to_lower(int c) { return static_cast<char>(is_upper(c) ? c - 'A' + 'a' : c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A'; }

inline bool is_ascii(std::string_view text) {
  char all = 0;
  for (const char c : text) all |= c;
  return static_cast<unsigned char>(all) < 0x80;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Decimal digits and nothing else.
inline std::optional<std::uint32_t> whole_number(std::string_view text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The number digits * 10^exponent, with no zero at the end of its digits.
struct Decimal {
  std::string digits;
  int exponent = 0;
};

/// As in 12, 0.25 or 2.5e+01, with no sign.
std::optional<Decimal> parse_decimal(std::string_view text);

/// Spaces, frames, quotes, brackets and punctuation.
inline bool parts_words(char c) {
  static constexpr std::array<bool, 256> kTable = [] {
    std::array<bool, 256> table{};
    for (const unsigned char mark : std::string_view(" \t\n\v\f\r\x1A|+=:;,/!'\"`[](){}")) table[mark] = true;
    return table;
  }();
  return kTable[static_cast<unsigned char>(c)];
}

void split_words(std::string_view text, Fields& words);
Fields split_words(std::string_view text);

/// Each part is trimmed.
Fields split_at(std::string_view separator, std::string_view text);

/// With a plain space for each no-break space and line break.
std::string with_plain_spaces(std::string text);

/// What to_ascii writes for a character that has no ASCII meaning in a grid.
inline constexpr char kForeign = '\x7F';

/// Undoes what word processors and web pages do to a grid: no-break spaces, wide digits, an ellipsis for
/// three dots, a middle dot for a blank, box-drawing frames.
std::string to_ascii(std::string_view utf8);

/// A name in one case, without its spaces and punctuation.
std::string folded(std::string_view name);

}  // namespace quadrille::io
