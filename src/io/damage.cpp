#include "io/damage.hpp"

#include <algorithm>
#include <charconv>

namespace quadrille::io {
namespace {

bool is_garbled(std::string_view word) {
  constexpr std::size_t kLongestName = 24;
  const auto cells = std::ranges::count_if(word, [](char c) { return is_digit(c) || c == '.'; });
  return word.size() == 81 || (word.size() > kLongestName && cells * 5 >= std::ssize(word) * 2);
}

/// Only the layout's blank, and values of which the first few differ, as in a first row.
bool begins_like_grid(std::string_view text, char blank) {
  const std::vector<std::string_view> words = split_words(text);
  std::string cells;
  for (const std::string_view word : words) cells += word;
  // Files that were pasted together may mark their blanks in two ways. A year is too short to pass for one.
  if (cells.find(blank) == kNowhere && (cells.starts_with('0') || cells.size() > 8))
    blank = cells.find('.') != kNowhere ? '.' : '0';
  if (cells.find(blank) == kNowhere && std::ranges::count(cells, '.') > 2) blank = '.';
  const auto is_value = [&](char c) { return c != blank && ((c >= '1' && c <= '9') || is_upper(c)); };
  if (cells.empty() || !std::ranges::all_of(cells, [&](char c) { return c == blank || is_value(c); }))
    return false;
  if (std::ranges::any_of(cells, is_upper) && cells.find(blank) == kNowhere) return false;
  const std::string_view start = std::string_view(cells).substr(0, 4);
  return words.size() > 1 ||
         std::ranges::none_of(start, [&](char c) { return is_value(c) && std::ranges::count(start, c) > 1; });
}

/// Whether the word could be the id or hash with which a record begins, or part of it.
bool resembles(std::string_view word, std::string_view first_word) {
  const auto is_hash = [](std::string_view text) {
    return text.find_first_not_of("0123456789abcdefABCDEF") == kNowhere;
  };
  const auto stem = [](std::string_view text) { return text.substr(0, text.find_first_of("0123456789")); };
  return first_word.starts_with(word) || (is_hash(word) && is_hash(first_word)) ||
         (!stem(word).empty() && stem(word) == stem(first_word));
}

}  // namespace

bool is_garbled_record(const Line& line) {
  const std::string_view text = trim(line.text);
  return text.find_first_of(" /") == kNowhere && std::ranges::any_of(split_words(text), is_garbled);
}

bool begins_like_record(const Line& line, const Layout& layout) {
  const std::vector<std::string_view> words = split_words(line.text);
  if (words.empty()) return false;
  const bool has_blank_or_is_short =
      line.text.find(layout.blank) != kNowhere || words.size() == 1 || layout.columns > 9;
  if (layout.column == 0)
    return is_garbled(words[0]) || (has_blank_or_is_short && begins_like_grid(line.text, layout.blank));
  if (layout.separator != 0 && line.separator != 0) {
    return line.fields.size() > layout.column && begins_like_grid(line.fields[layout.column], layout.blank);
  }
  if (words.size() <= layout.column) return resembles(words[0], layout.first_word);
  return is_garbled(words[layout.column]) ||
         (resembles(words[0], layout.first_word) && begins_like_grid(words[layout.column], layout.blank));
}

bool is_broken_row(const Line& line, const Layout& layout) {
  if (layout.separator == 0 || trim(line.text).empty()) return false;
  if (line.separator == layout.separator) return line.fields.size() != layout.columns;
  // Cut within its first field. A title has spaces.
  return layout.column != 0 && trim(line.text).find(' ') == kNowhere;
}

std::optional<std::size_t> Numbering::number_in(std::string_view text) {
  constexpr std::size_t kMostDigits = 8;
  std::size_t number = 0;
  const std::size_t digits =
      std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data();
  const std::string_view rest = text.substr(digits);
  const bool is_padded = text.starts_with('0') && digits > 4;
  if (digits == 0 || digits > kMostDigits || is_padded) return std::nullopt;
  return rest.empty() || rest == "." || rest == ")" || rest == ":" ? std::optional(number) : std::nullopt;
}

bool Numbering::admits(std::size_t number, std::size_t records) {
  const std::size_t since = records - records_before_last_;
  const bool is_next_label = since == 1 && last_ && (labels_each_ || number > *last_);
  if (records != 0 && !is_next_label && (!last_ || since != *last_ || labels_each_)) return false;
  labels_each_ = is_next_label;
  last_ = number;
  records_before_last_ = records;
  return true;
}

}  // namespace quadrille::io
