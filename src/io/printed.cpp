#include "io/printed.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace quadrille::io {
namespace {

constexpr char kNoJson = '?';

std::string_view take_front(std::string_view& text, std::size_t length) {
  const std::string_view front = text.substr(0, length);
  text.remove_prefix(front.size());
  return front;
}

/// The first parenthesis that closes one from before the text.
std::size_t find_end_of_call(std::string_view text) {
  for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && depth-- == 0) return at;
  }
  return text.size();
}

/// Python has two escapes that JSON lacks: \' and \xa0.
std::string take_string(std::string_view& text) {
  const char quote = take_front(text, 1)[0];
  std::string json = "\"";
  while (!text.empty() && text[0] != quote) {
    const std::string_view character = take_front(text, text[0] == '\\' ? 2 : 1);
    if (character == "\\x") {
      json += "\\u00";
    } else {
      json += character == "\"" ? "\\\"" : character.substr(character == "\\'" ? 1 : 0);
    }
  }
  return json + (take_front(text, 1).empty() ? '\n' : '"');
}

/// For what follows an opening brace. A dictionary's first key has a colon after it.
bool begins_set(std::string_view text) {
  text = trim(text);
  if (text.find_first_of("'\"") == 0) take_string(text);
  const std::size_t mark = text.find_first_of(",:}#/");
  return mark != kNowhere && (text[mark] == ',' || text[mark] == '}');
}

}  // namespace

std::string Respeller::respell(std::string_view& line) {
  std::string json;
  do {
    take_front(line, line.find_first_not_of(" \t\n,;|"));
    if (line.find_first_of("#%") == 0 || line.starts_with("//")) line = {};
    if (!line.empty()) respell_token(line, json);
  } while (!line.empty() && !open_.empty());
  return json + '\n';
}

void Respeller::respell_token(std::string_view& line, std::string& json) {
  const char first = line[0];
  if (line.starts_with("/*")) {
    take_front(line, std::min(line.find("*/"), line.size()) + 2);
  } else if (first == ']' || first == ')' || first == '}') {
    line.remove_prefix(1);
    is_after_value_ = true;
    if (open_.empty() || open_.back().closing != first) {
      json += kNoJson;
      return;
    }
    json += open_.back().in_json;
    open_.pop_back();
  } else if (first == ':') {
    json.append(take_front(line, 1)) += ' ';
    is_after_value_ = false;
  } else if (first == '[' || first == '(' || first == '{') {
    line.remove_prefix(1);
    if (std::exchange(is_after_value_, false)) json += ", ";
    const bool is_object = first == '{' && !begins_set(line.substr(0, 1024));
    json += first == '(' ? kTupleStart : std::string_view(is_object ? "{" : "[");
    open_.push_back({"])}"[std::string_view("[({").find(first)], is_object ? "}" : "]"});
  } else if (first == '\'' || first == '"') {
    if (std::exchange(is_after_value_, true)) json += ", ";
    json += take_string(line);
  } else {
    respell_word(line, json);
  }
}

void Respeller::respell_word(std::string_view& line, std::string& json) {
  std::string word(
      take_front(line, line.find_first_of(is_within("}") ? " \t\n,;|[](){}:" : " \t\n,;|[](){}")));
  if (is_within("") && word.find('=') != kNowhere) {  // As in dtype=int8.
    take_front(line, find_end_of_call(line));
    return;
  }
  if (line.starts_with('(')) {
    const std::size_t mark = line.find_first_of("[{(,)", 1);
    if (mark == kNowhere || line[mark] != ',') {
      line.remove_prefix(1);
      open_.push_back({')', ""});
      return;
    }
    word +=
        take_front(line, find_end_of_call(line.substr(1)) + 2);  // As in date(2026, 1, 2), which is one word.
  }
  if (std::exchange(is_after_value_, true)) json += ", ";
  if (word == "True" || word == "False") word[0] = to_lower(word[0]);
  if (word == "None") word = "null";
  const bool is_key = is_within("}") && trim(line).starts_with(':');
  if (word == "...") {
    json += kNoJson;  // NumPy has shortened a large array.
  } else if (!is_key && ((word.size() == 1 && is_digit(word[0])) || nlohmann::json::accept(word))) {
    json += word;
  } else {
    json += nlohmann::json(word).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

}  // namespace quadrille::io
