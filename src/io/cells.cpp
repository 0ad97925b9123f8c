#include "io/cells.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "io/unicode.hpp"

namespace quadrille::io {
namespace {

constexpr std::string_view kSeparators = " \t\n\v\f\x1A|+=:;,/!'\"`[](){}";

struct Census {
  std::size_t blanks = 0;
  std::size_t letters = 0;  // And any other character that is neither a digit nor a blank.
  std::size_t misfits = 0;  // Letters beyond the alphabet of a grid of this size.
  bool upper = false;
  bool lower = false;
  bool repeats = false;
  std::size_t distinct_letters = 0;
};

Census take_census(const Cells& cells, std::string_view alphabet) {
  const double side =
      cells.size() > kLongestRow ? std::ceil(std::sqrt(cells.size())) : static_cast<double>(cells.size());
  Census census;
  std::bitset<kEmptyField> seen;
  for (const Symbol symbol : cells) {
    if (is_blank_mark(symbol)) {
      ++census.blanks;
    } else if (symbol < kEmptyField && !is_digit(symbol) &&
               alphabet.find(to_upper(symbol)) == std::string_view::npos) {
      ++census.letters;
      census.misfits += is_letter(symbol) && to_upper(symbol) - 'A' < side ? 0 : 1;
      census.upper = census.upper || is_upper(symbol);
      census.lower = census.lower || is_lower(symbol);
      census.repeats = census.repeats || seen[symbol];
      seen[symbol] = true;
    }
  }
  census.distinct_letters = seen.count();
  return census;
}

}  // namespace

bool is_blank_mark(Symbol symbol) {
  return symbol == kEmptyField || symbol == kNumber ||
         std::u16string_view(u".0-*_?xX").find(symbol) != Cells::npos;
}

std::optional<int> side_of(std::size_t cell_count) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cell_count)));
  return side * side == cell_count ? std::optional(static_cast<int>(side)) : std::nullopt;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\v\f\x1A";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t end = 0, start = 0;
       (start = text.find_first_not_of(kSeparators, end)) != std::string_view::npos;) {
    end = std::min(text.find_first_of(kSeparators, start), text.size());
    words.push_back(text.substr(start, end - start));
  }
  return words;
}

std::optional<Symbol> single_cell(std::string_view field) {
  if (field.size() > 2 && field.ends_with(".0"))
    field.remove_suffix(2);  // As pandas writes a column with gaps.
  if (field.empty()) return kEmptyField;
  if (field.size() > 2) return std::nullopt;
  if (std::ranges::all_of(field, is_digit)) {
    return kNumber + (field.back() - '0') + (field.size() == 2 ? 10 * (field.front() - '0') : 0);
  }
  const auto first = static_cast<unsigned char>(field.front());
  if (field.size() == 1) return std::min<Symbol>(first, kForeign);
  return field[0] == field[1] && first < kEmptyField && is_blank_mark(first) ? std::optional<Symbol>(first)
                                                                             : std::nullopt;
}

Cells cells_of(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  // One bad word among many is a damaged cell, and no reason to misread the numbers around it.
  const auto wide = std::ranges::count_if(words, [](std::string_view word) { return !single_cell(word); });
  const bool separated = words.size() >= 10 && wide <= 1;
  Cells cells;
  for (const std::string_view word : words) {
    if (separated) {
      cells += single_cell(word).value_or(kForeign);
    } else {
      for (const unsigned char c : word) cells += std::min<Symbol>(c, kForeign);
    }
  }
  return cells;
}

bool looks_like_cells(const Cells& cells, std::string_view alphabet) {
  const std::size_t size = cells.size();
  if (size < 4) return false;
  const Census census = take_census(cells, alphabet);
  if (census.letters <= 1 || census.letters * 10 <= size) return true;
  // Digits, and one other character many times over: a blank mark that we do not know.
  if (census.distinct_letters == 1 && census.letters < size && (size == 9 || size == 81)) return true;
  if (census.upper && census.lower) return size >= 16 && census.blanks * 3 >= size;
  if (census.misfits > (size >= 12 ? 1 : 0)) return size > kLongestRow && census.blanks * 3 >= size;
  if (census.blanks * 4 >= size) return true;
  // With hardly a blank, it is a full row, whose letters all differ, or a full grid.
  const std::optional<int> side = side_of(size);
  return (size <= kLongestRow && !census.repeats) || (side && size_needed(cells) <= *side + 1);
}

int size_needed(const Cells& cells) {
  int largest_number = 0;
  int letters = 0;
  for (const Symbol symbol : cells) {
    if (is_blank_mark(symbol)) continue;
    if (is_letter(symbol)) letters = std::max(letters, to_upper(symbol) - 'A' + 1);
    if (is_digit(symbol)) largest_number = std::max(largest_number, symbol - '0');
    if (symbol > kNumber) largest_number = std::max(largest_number, symbol - kNumber);
  }
  return letters != 0 && largest_number != 0 ? 9 + letters : std::max(letters, largest_number);
}

}  // namespace quadrille::io
