#include "packing/slips.hpp"

#include <algorithm>
#include <set>
#include <string>

namespace quadrille::packing {
namespace {

std::set<std::string> less_a_letter_at_most(std::string_view word) {
  std::set<std::string> shorter;
  for (std::size_t place = 0; place <= word.size(); ++place)
    shorter.insert(std::string(word).erase(place, 1));
  return shorter;
}

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

/// A place before the first row or column wraps round to one past the last, and so holds nothing.
bool stands_alone(std::span<const std::string_view> rows, std::size_t row, std::size_t column) {
  const auto is_alike = [&](std::size_t y, std::size_t x) {
    return y < rows.size() && x < rows[y].size() && rows[y][x] == rows[row][column];
  };
  return !is_alike(row - 1, column) && !is_alike(row + 1, column) && !is_alike(row, column - 1) &&
         !is_alike(row, column + 1);
}

}  // namespace

bool is_slip_for(std::string_view word, std::string_view meant) {
  if (word.starts_with(meant)) return true;
  if (word.size() > meant.size() + 1) return false;
  const std::set<std::string> near = less_a_letter_at_most(meant);
  return std::ranges::any_of(less_a_letter_at_most(word),
                             [&](const std::string& own) { return near.contains(own); });
}

std::string_view word_in_row(std::span<const std::string_view> rows, std::size_t row) {
  constexpr int kFewestLoneLetters = 4;
  const std::string_view text = rows[row];
  for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    const std::string_view word = text.substr(start, end - start);
    int alone = 0;
    for (std::size_t column = start; column < end; ++column) alone += stands_alone(rows, row, column) ? 1 : 0;
    if (alone >= kFewestLoneLetters && std::ranges::all_of(word.substr(1), is_small_letter) &&
        word[0] != '.' && !std::ranges::is_sorted(word))
      return word;
    start = text.find_first_not_of(' ', end);
  }
  return {};
}

}  // namespace quadrille::packing
