// What the name of a column, a key or an element says about what it holds.

#include <fmt/format.h>

#include "io/guesses/guesses.hpp"

namespace quadrille::io {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Names names) { return std::ranges::find(names, word) != names.end(); }

std::string_view singular(std::string_view word) {
  return word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
}

/// One that the options do not give.
bool names_further_rule(std::string_view word, const ReadOptions& options) {
  if (word.starts_with("is")) word.remove_prefix(2);
  for (const auto& [name, rule] : {std::pair("diagonal", Rule::diagonal),
                                   {"windoku", Rule::windoku},
                                   {"disjoint", Rule::disjoint},
                                   {"antiknight", Rule::antiknight},
                                   {"antiking", Rule::antiking},
                                   {"nonconsecutive", Rule::nonconsecutive}}) {
    if (singular(word) == name)
      return std::ranges::count(options.rules, rule) == 0 && !(options.shape && options.shape->has(rule));
  }
  return word == "zones" ||
         is_among(singular(word), {"cage", "killer", "killercage", "thermo", "thermometer", "arrow",
                                   "sandwich", "sandwichsum", "kropki", "disjointgroup", "extraregion"});
}

}  // namespace

Role role_of(std::string_view name, const ReadOptions& options) {
  const std::string word = folded(name);
  const auto is_column = [&](const std::string& column) {
    return !column.empty() && (name == column || (!word.empty() && word == folded(column)));
  };
  if (is_column(options.regions_column)) return Role::regions;
  if (!options.column.empty()) return is_column(options.column) ? Role::puzzle : Role::other;
  if (is_among(word, {"puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "givens", "problem",
                      "mission", "sudoku", "grid", "board", "data", "input", "initial"}))
    return Role::puzzle;
  if (word.find("solution") != kNowhere || word.starts_with("answer") || word.starts_with("solved") ||
      word == "result")
    return Role::solution;
  if (is_among(word, {"regions", "regionmap", "jigsaw"})) return Role::regions;
  return names_further_rule(word, options) ? Role::more_rules : Role::other;
}

bool is_label(std::string_view name) {
  const std::string word = folded(name);
  const auto ends_word = [&](std::string_view ending) { return singular(word).ends_with(ending); };
  if (word.ends_with("grid")) return false;
  return is_among(word, {"shape", "box", "difficulties"}) ||
         std::ranges::any_of(
             Names{"id",          "title",   "name",      "author", "source",    "comment", "note",
                   "description", "hint",    "tag",       "rating", "score",     "vote",    "difficulty",
                   "level",       "grade",   "technique", "stat",   "count",     "date",    "time",
                   "created",     "version", "seed",      "size",   "dimension", "mask"},
             ends_word);
}

bool states_rule(std::string_view value) {
  return !is_among(folded(value), {"", "0", "00", "false", "no", "none", "null", "nan", "na"});
}

std::string refusal_of_rule(std::string_view name) {
  return fmt::format("{} holds a rule that is not read, so the grid is not judged", quote(name));
}

}  // namespace quadrille::io
