#include "io/text.hpp"

#include "io/system.hpp"

namespace quadrille::io {
namespace {

/// The sign of an exponent, as in 5.0e+00, is part of its number.
bool parts_words_at(std::string_view text, std::size_t at) {
  return parts_words(text[at]) && !(text[at] == '+' && at >= 2 && to_lower(text[at - 1]) == 'e' &&
                                    is_digit(text[at - 2]) && text.substr(at + 1).starts_with('0'));
}

/// Takes the first character, of one byte or several, off the text.
std::string_view take_character(std::string_view& utf8) {
  const auto begins_next = [](char byte) { return (byte & 0xC0) != 0x80; };
  const std::string_view character(utf8.begin(), std::find_if(utf8.begin() + 1, utf8.end(), begins_next));
  utf8.remove_prefix(character.size());
  return character;
}

/// For a character in normal form. Empty if it is invisible.
std::string_view ascii_for(std::string_view character) {
  const auto is_among = [&](std::string_view characters) { return characters.find(character) != kNowhere; };
  if (character.size() == 1) return character;
  if (is_among("\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFE0F\uFEFF")) return "";
  if (is_among("·•")) return ".";
  if (is_among("‐‒–—―−")) return "-";
  if (is_among("‘’‚“”„«»‹›「」")) return "'";
  return character >= "─" && character <= "╿" ? "|" : std::string_view(&kForeign, 1);
}

}  // namespace

std::optional<Decimal> parse_decimal(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  std::int8_t power = 0;
  if (mark != text.size()) {
    const std::string_view rest = text.substr(mark + (text.substr(mark + 1).starts_with('+') ? 2 : 1));
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), power);
    if (error != std::errc() || end != rest.data() + rest.size()) return std::nullopt;
  }
  Decimal number{std::string(text.substr(0, mark)), power};
  if (const std::size_t point = number.digits.find('.'); point != kNowhere)
    number.exponent -= static_cast<int>(number.digits.erase(point, 1).size() - point);
  if (number.digits.empty() || !std::ranges::all_of(number.digits, is_digit)) return std::nullopt;
  for (; number.digits.ends_with('0'); ++number.exponent) number.digits.pop_back();
  return number.digits.empty() ? Decimal{"0"} : number;
}

Fields split_at(std::string_view separator, std::string_view text) {
  Fields parts;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + separator.size()) {
    end = std::min(text.find(separator, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
  }
  return parts;
}

void split_words(std::string_view text, Fields& words) {
  words.clear();
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !parts_words_at(text, end)) ++end;
    if (end != start) words.push_back(text.substr(start, end - start));
  }
}

Fields split_words(std::string_view text) {
  Fields words;
  split_words(text, words);
  return words;
}

std::string with_plain_spaces(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  if (is_ascii(text)) return text;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = take_character(rest);
    plain += character == "\u00A0" || character == "\u202F" || character == "\u2007" ? " " : character;
  }
  return plain;
}

std::string to_ascii(std::string_view utf8) {
  if (is_ascii(utf8)) return std::string(utf8);
  const std::string normal = normalised(utf8, false);
  std::string ascii;
  for (std::string_view rest = normal; !rest.empty();) ascii += ascii_for(take_character(rest));
  return ascii;
}

std::string folded(std::string_view name) {
  const std::string normal = is_ascii(name) ? std::string(name) : normalised(name, true);
  std::string letters;
  for (std::string_view rest = normal; !rest.empty();) {
    const std::string_view character = take_character(rest);
    if (is_letter(character[0]) || is_digit(character[0])) letters += to_lower(character[0]);
    if (character.size() > 1 && ascii_for(character).starts_with(kForeign)) letters += character;
  }
  return letters;
}

}  // namespace quadrille::io
