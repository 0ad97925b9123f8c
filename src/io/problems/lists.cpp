#include "io/problems/lists.hpp"

#include <nlohmann/json.hpp>

#include "io/printed.hpp"

namespace quadrille::io {
namespace {

/// What is nested deeper than any item would be is left out, and makes the whole discarded.
nlohmann::json parse_shallow(std::string_view text) {
  bool is_deep = false;
  const auto keeps = [&](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
    is_deep = is_deep || depth > 64;
    return !is_deep;
  };
  nlohmann::json value = nlohmann::json::parse(text, keeps, false);
  return is_deep ? nlohmann::json(nlohmann::json::value_t::discarded) : value;
}

std::string name_of_element(const nlohmann::json& element) {
  if (element.is_string()) return with_plain_spaces(element.get<std::string>());
  if (!element.is_array()) return element.dump();
  std::string name = "(";
  for (const nlohmann::json& part : element) {
    const std::string own = name_of_element(part);
    name.append(name.size() > 1 ? "," : "")
        .append(part.is_string() && own.find_first_of(",()") != kNowhere ? part.dump() : own);
  }
  return name + ')';
}

/// Python puts a space or the end after each comma of a tuple. So (0,1) is a word, and one item.
bool is_printed_list(std::string_view cell) {
  if (cell.starts_with('('))
    return cell.find(", ") != kNowhere || cell.ends_with(",)") || cell == "()" ||
           cell.find_first_of("'\"") == 1;
  return cell.find_first_of("[{") == 0 || cell.starts_with("set(") || cell.starts_with("frozenset(") ||
         cell.starts_with("array([");
}

void use_printed_list(std::string_view cell, ProblemBuilder& problem) {
  std::string_view rest = cell;
  const std::string respelled = Respeller().respell(rest);
  if (cell == "set()" || cell == "frozenset()" || cell == "{}") return;
  const nlohmann::json list = parse_shallow(respelled);
  // Without quotes, [Ada Smith, Mon] could have two items or three.
  const auto has_space = [](std::string_view part) { return part.find(' ') != kNowhere; };
  const bool is_loose = cell.find_first_of("'\"") == kNowhere && cell.find(',') != kNowhere &&
                        std::ranges::any_of(split_at(",", cell.substr(1, cell.size() - 2)), has_space);
  if (!list.is_array() || !trim(rest).empty() || is_loose)
    problem.fail(
        quote(cell) +
        " is no list; write it as Python does, as in ['a b', (0, 1)], or as words with spaces between them");
  for (const nlohmann::json& element : list) {
    const std::string name = element.is_object() || element.is_null() ? "" : name_of_element(element);
    if (name.empty()) problem.fail("this list has an entry that is no item");
    problem.use_named(name);
  }
}

}  // namespace

std::string name_of_tuple(std::string_view json) { return name_of_element(parse_shallow(json)); }

void ListColumn::add(std::string_view cell, std::size_t line, ProblemBuilder& problem) {
  if (is_printed_list(cell)) {
    use_printed_list(cell, problem);
    return;
  }
  has_spaces_ = has_spaces_ || cell.find(' ') != kNowhere;
  const bool is_plain = std::ranges::none_of(cell, [](char c) { return c == ',' || c == ';' || c == '/'; });
  for (std::string_view name = take_word(cell); !name.empty(); name = take_word(cell)) {
    if (is_plain) {
      problem.use_named(name);
      continue;
    }
    if (name.starts_with("//"))
      problem.fail(quote(name) +
                   " could be an item or begin a comment; remove the comment, or write the items as a list, "
                   "as in ['a', '//']");
    name = name.substr(0, name.find_last_not_of(",;") + 1);
    if (name.find_first_of(",;") != kNowhere && !name.starts_with('(') && !problem.find_item(name))
      joined_.emplace_back(line, name);
    if (!name.empty()) problem.use_named(name);
  }
}

void ListColumn::finish(ProblemBuilder& problem) const {
  const auto is_item = [&](std::string_view part) { return problem.find_item(part).has_value(); };
  // 1,2 may be a place, beside a piece named 1.
  const auto is_named_item = [&](std::string_view part) { return is_item(part) && !whole_number(part); };
  for (const auto& [line, name] : joined_) {
    const Fields parts = split_at(name.find(',') != kNowhere ? "," : ";", name);
    if (has_spaces_ && !std::ranges::all_of(parts, is_item) && std::ranges::none_of(parts, is_named_item))
      continue;
    problem.set_line(line);
    problem.fail(quote(name) +
                 " could be one item or several; items are parted by spaces, or written as a list, as in "
                 "['a,b', 'c']");
  }
}

}  // namespace quadrille::io
