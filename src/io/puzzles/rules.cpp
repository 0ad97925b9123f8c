#include "io/puzzles/rules.hpp"

#include <set>

#include "io/guesses/guesses.hpp"

namespace quadrille::io {
namespace {

template <class Test>
bool has_scalar(const Tree& tree, const Node& node, const Test& test) {
  if (node.kind == Node::scalar) return test(tree.text_of(node));
  return std::ranges::any_of(node.children, [&](const Node& child) { return has_scalar(tree, child, test); });
}

/// As in r1c2, or "8 = r1c1 + r1c2". One such name within a longer word is chance.
bool names_cells(std::string_view text) {
  const auto take = [](std::string_view& rest, char letter) {
    if (rest.size() < 2 || to_lower(rest[0]) != letter || !is_digit(rest[1])) return false;
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789", 1), rest.size()));
    return true;
  };
  int names = 0;
  bool has_other_letters = false;
  while (!text.empty()) {
    if (std::string_view rest = text; take(rest, 'r') && take(rest, 'c')) {
      ++names;
      text = rest;
    } else {
      has_other_letters = has_other_letters || is_letter(text[0]);
      text.remove_prefix(1);
    }
  }
  return names > (has_other_letters ? 1 : 0);
}

bool is_square(std::string_view text) { return text.size() == 2 && is_letter(text[0]) && is_digit(text[1]); }

/// Whether it is an array of at least so many different places: small numbers, or squares such as A2.
bool lists_places(const Tree& tree, const Node& array, std::size_t fewest) {
  std::set<std::string_view> places;
  for (const Node& element : array.children) {
    const std::string_view text = tree.text_of(element);
    if (!is_square(text) && (text.size() > 3 || !whole_number(text))) return false;
    places.insert(text);
  }
  return array.kind == Node::array && !places.empty() &&
         (places.size() >= fewest || is_square(*places.begin()));
}

}  // namespace

bool is_known_rule(const Tree& tree, const Node& member, const ReadOptions& options) {
  if (role_of(member.key, options) == Role::more_rules) return has_scalar(tree, member, states_rule);
  const std::string key = folded(member.key);
  if (key == "boxes")
    return tree.text_of(member) == "false" && !options.latin && !options.shape &&
           options.regions_column.empty();
  constexpr std::array kKeysOfKind = {"kind", "type", "variant", "variants", "rules", "constraints"};
  return std::ranges::count(kKeysOfKind, key) != 0 && has_scalar(tree, member, [&](std::string_view kind) {
           // ipuz adds a further kind to ipuz.org/sudoku#1, such as ipuz.org/sudoku/latinsquare#1.
           const bool is_ipuz_variant =
               kind.find("ipuz.org") != kNowhere && std::ranges::count(kind, '/') > 3;
           return is_ipuz_variant || role_of(kind, options) == Role::more_rules;
         });
}

bool holds_cells(const Tree& tree, const Node& node) {
  if (node.kind == Node::scalar) return names_cells(tree.text_of(node));
  if (node.kind == Node::array) {
    return lists_places(tree, node, 2) || std::ranges::any_of(node.children, [&](const Node& element) {
             return lists_places(tree, element, 1) || holds_cells(tree, element);
           });
  }
  std::set<std::string> keys;
  for (const Node& member : node.children) {
    const std::string& key = *keys.insert(folded(member.key)).first;
    if (names_cells(key) || (key == "cells" && !member.children.empty())) return true;
    if (!is_label(key) && holds_cells(tree, member)) return true;
  }
  const auto has = [&](const char* row, const char* column) {
    return keys.contains(row) && keys.contains(column);
  };
  return has("row", "col") || has("row", "column") || has("r", "c") || has("x", "y");
}

}  // namespace quadrille::io
