// The JSON of one puzzle, and strict ways to take it apart. All throw std::invalid_argument.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/puzzles/reading.hpp"
#include "quadrille/constraint.hpp"

namespace quadrille::io {

using Document = nlohmann::json;

Variant read_f_puzzles(const Document& document);
Variant read_ipuz(const Document& document);

inline Notation notation_of_numbers(int size) { return size <= 9 ? usual_notation(size) : Notation(); }

inline bool is_among_keys(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

inline std::string text_of(const Document& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Null, false, or a text, list or object with nothing in it.
inline bool is_empty(const Document& value) {
  return value.empty() || (value.is_boolean() && !value.get<bool>()) ||
         (value.is_string() && trim(text_of(value)).empty());
}

/// Null if it is absent.
inline const Document& member_of(const Document& object, std::string_view key) {
  static const Document absent;
  if (!object.is_object()) throw std::invalid_argument(quote(text_of(object)) + " is no object");
  const auto found = object.find(key);
  return found != object.end() ? *found : absent;
}

inline const Document& as_list(const Document& value) {
  if (!value.is_array() && !value.is_null())
    throw std::invalid_argument(quote(text_of(value)) + " is no list");
  return value;
}
const Document& as_list(Document&&) = delete;

inline bool as_flag(const Document& value) {
  if (!value.is_boolean() && !value.is_null())
    throw std::invalid_argument(quote(text_of(value)) + " is neither true nor false");
  return !is_empty(value);
}

/// It may be written as a text.
inline int as_number(const Document& value, int least = 0, int most = 100'000) {
  const std::int64_t number = whole_number(trim(text_of(value))).value_or(UINT32_MAX);
  if (number < least || number > most)
    throw std::invalid_argument(
        fmt::format("{} is no whole number from {} to {}", quote(text_of(value)), least, most));
  return static_cast<int>(number);
}

/// Puts `place` before the message of any fault in `read`.
void reading_at(const std::string& place, const auto& read) try {
  read();
} catch (const std::invalid_argument& fault) {
  throw std::invalid_argument(place + ": " + fault.what());
}

/// Calls `read` with each entry of the list under `key`.
void for_each_entry(const Document& document, std::string_view key, const auto& read) {
  const Document& list = member_of(document, key);
  if (is_empty(list)) return;
  reading_at(quote(key), [&] { as_list(list); });
  for (std::size_t index = 0; index < list.size(); ++index)
    reading_at(fmt::format("{}, entry {}", quote(key), index + 1), [&] { read(list[index]); });
}

/// The number of rows of the square under `key`.
inline int rows_of_square(const Document& document, std::string_view key) {
  const Document& rows = member_of(document, key);
  for_each_entry(document, key, [&](const Document& row) {
    if (as_list(row).size() != rows.size())
      throw std::invalid_argument(fmt::format("{} cells, in a grid of {} rows", row.size(), rows.size()));
  });
  return Shape::latin(rows.is_array() ? static_cast<int>(rows.size()) : 0).size();
}

}  // namespace quadrille::io
