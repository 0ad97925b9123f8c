#include "io/cells.hpp"

#include <cmath>

#include "io/puzzles/reading.hpp"

namespace quadrille::io {
namespace {

/// 5., 5.0, 5E+00 or 5.000e+00. Not .5 or 500., which are groups of cells, nor the hexadecimal 5E0.
std::optional<Symbol> floating_point_cell(std::string_view field) {
  const std::size_t sign = field.starts_with('-') ? 1 : 0;
  const std::size_t point = field.substr(0, sign + 3).find_first_of(".eE");
  const std::size_t mark = point != kNowhere ? field.find_first_of("eE") : kNowhere;
  if (point == kNowhere || point == sign || (mark != kNowhere && field.substr(mark + 1, 2) != "+0"))
    return std::nullopt;
  const std::optional<Decimal> number = parse_decimal(field.substr(sign));
  if (!number || number->exponent < 0 || number->digits.size() + number->exponent + sign > 2)
    return std::nullopt;
  return single_cell(std::string(sign, '-') + number->digits + std::string(number->exponent, '0'));
}

/// In a row of fewer than ten words, 12 or .. is a group of two cells.
bool are_single_cells(const Fields& words) {
  if (words.size() < 4) return false;
  std::size_t others = 0;
  for (const std::string_view word : words) {
    const bool is_group =
        words.size() < 10 && word.size() == 2 && word != "-1" && (is_digit(word[1]) || !is_digit(word[0]));
    others += is_group || !single_cell(word) ? 1 : 0;
  }
  // One bad word among many is a damaged cell, and no reason to misread the numbers around it.
  return others <= (words.size() < 7 ? 0 : 1);
}

}  // namespace

bool keeps_givens(const Cells& later, const Cells& puzzle, std::size_t slips) {
  if (later.size() != puzzle.size()) return false;
  std::size_t changed = 0;
  for (std::size_t cell = 0; cell < puzzle.size(); ++cell)
    changed += is_blank_mark(puzzle[cell]) || as_character(puzzle[cell]) == as_character(later[cell]) ? 0 : 1;
  return changed <= slips;
}

std::optional<int> side_of(std::size_t cell_count) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cell_count)));
  return side * side == cell_count ? std::optional(static_cast<int>(side)) : std::nullopt;
}

bool is_rule(std::string_view text) {
  if (text.find_first_not_of("-=_*~+|!:.' \t") != std::string_view::npos) return false;
  // It may have dots at its corners, but it has more dashes.
  return std::ranges::count(text, '.') * 3 <=
         std::ranges::count_if(text, [](char c) { return c == '-' || c == '='; });
}

std::optional<Symbol> single_cell(std::string_view field) {
  if (field.empty()) return kEmptyField;
  const auto first = static_cast<unsigned char>(field.front());
  if (field.size() == 1) return is_digit(first) ? kNumber + (first - '0') : std::min<Symbol>(first, kForeign);
  if (field.size() == 2 && is_digit(first) && is_digit(field[1]))
    return kNumber + (10 * (first - '0')) + (field[1] - '0');
  if (field.size() == 2 && field[0] == field[1] && first < kEmptyField && is_blank_mark(first)) return first;
  if (field == "-1") return '-';
  if (field == "nan" || field == "NaN" || field == "NA" || field == "None" || field == "null")
    return kEmptyField;
  return floating_point_cell(field);
}

Cells cells_of(std::string_view text) {
  const Fields words = split_words(text);
  if (std::optional<Cells> lists = candidates_in_lists(words)) return std::move(*lists);
  Cells cells;
  if (are_single_cells(words)) {
    for (const std::string_view word : words) cells += single_cell(word).value_or(kForeign);
    return cells;
  }
  for (const std::string_view word : words) {
    for (const unsigned char c : word) cells += std::min<Symbol>(c, kForeign);
  }
  return cells;
}

int size_needed(const Cells& cells) {
  int largest_number = 0;
  int letters = 0;
  for (const Symbol symbol : cells) {
    if (is_blank_mark(symbol)) continue;
    if (is_letter(symbol)) letters = std::max(letters, to_upper(symbol) - 'A' + 1);
    if (is_digit(symbol)) largest_number = std::max(largest_number, symbol - '0');
    if (symbol > kNumber)
      largest_number = std::max(largest_number, symbol < kCandidates ? symbol - kNumber : 9);
  }
  return letters != 0 && largest_number != 0 ? 9 + letters : std::max(letters, largest_number);
}

}  // namespace quadrille::io
