#include "io/guesses/guesses.hpp"

namespace quadrille::io {
namespace {

bool is_garbled(std::string_view word) {
  constexpr std::size_t kLongestName = 24;
  const auto cells = std::ranges::count_if(word, [](char c) { return is_digit(c) || c == '.'; });
  return word.size() == 81 || (word.size() > kLongestName && cells * 5 >= std::ssize(word) * 2);
}

/// Only the layout's blank, and values of which the first few differ, as in a first row.
bool begins_like_grid(std::string_view text, char blank) {
  std::string cells(text);
  std::erase_if(cells, parts_words);
  // Files that were pasted together may mark their blanks in two ways. A year is too short to pass for one.
  if (cells.find(blank) == kNowhere &&
      (cells.starts_with('0') || cells.size() > 8 || std::ranges::count(cells, '.') > 2))
    blank = cells.find('.') != kNowhere ? '.' : '0';
  const bool has_blank = cells.find(blank) != kNowhere;
  const auto is_cell = [&](char c) {
    return c == blank || (c >= '1' && c <= '9') || (has_blank && is_upper(c));
  };
  const std::string start = cells.substr(0, 4);
  const auto repeats = [&](char c) { return c != blank && std::ranges::count(start, c) > 1; };
  return !cells.empty() && std::ranges::all_of(cells, is_cell) &&
         (split_words(text).size() > 1 || std::ranges::none_of(start, repeats));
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

InputFormat format_begun_by(std::string_view line) {
  line = trim(line);
  const bool is_tag =
      line.size() > 1 && line[0] == '<' && is_letter(line[1]) &&
      (line.ends_with('>') || line.find_first_of(":=") != kNowhere || line.find_first_of(" >") == kNowhere);
  if (is_tag || line.starts_with("<?") || line.starts_with("<!")) return InputFormat::xml;
  const bool has_lost_start =
      line.ends_with('}') && line.find('{') == kNowhere && line.find("\":") != kNowhere;
  return has_lost_start || find_json_start(line) != kNowhere ? InputFormat::json : InputFormat::automatic;
}

std::size_t find_json_start(std::string_view line) {
  if (line.starts_with("{\"")) return 0;
  const std::size_t start = line.find_first_of("[{");
  if (start == kNowhere || line.substr(0, start).find_first_of("#%") != kNowhere ||
      line.substr(0, start).find("//") != kNowhere)
    return kNowhere;
  const std::string_view before = trim(line.substr(0, start));
  const std::string_view after = trim(line.substr(start + 1));
  if (before == "ipuz(") return start;
  const bool is_array = line[start] == '[';
  const bool is_introduced = before.ends_with('=') || before.ends_with("array(") ||
                             before.ends_with("tensor(") || before.find("array2d(") != kNowhere ||
                             (before.ends_with(':') && after.starts_with('['));
  if (!before.empty() && before != "," && !before.ends_with("*/") && !(is_introduced && is_array))
    return kNowhere;
  if (after.empty() || after[0] == '"' || after.starts_with("//") || after.starts_with("/*")) return start;
  if (!is_array)
    return after.substr(0, 80).find(':') != kNowhere ? start : kNowhere;  // {5, 3, 0} is a row in C.
  if (after.find_first_of("[{'") == 0 || after.starts_with("array(") || after.starts_with("tensor(") ||
      (is_introduced && after.find_first_of("|_%") == 0))
    return start;
  // [Puzzle] and [1] are titles, and [5 3 0][0 7 0][0 0 0] is a framed row.
  const std::string_view first = after.substr(0, after.find_first_of(", "));
  const bool is_number =
      first.starts_with("np.") || (single_cell(first) && first.find_first_of("0123456789Nn") != kNowhere);
  const bool is_list =
      after.find(',') != kNowhere || after.find_first_of(is_introduced ? "[" : "[]") == kNowhere;
  return first != after && is_number && is_list ? start : kNowhere;
}

char likeliest_separator(std::string_view record) {
  constexpr std::string_view kSeparators = "\t;,";
  std::array<std::size_t, 3> counts{};
  std::size_t longest = kShortestPuzzle;
  char beside_longest = 0;
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= record.size(); ++at) {
    if (at < record.size()) {
      is_quoted = is_quoted != (record[at] == '"');
      if (is_quoted || (record[at] != ',' && record[at] != ';' && record[at] != '\t')) continue;
      ++counts[kSeparators.find(record[at])];
    }
    const std::string_view field = trim(record.substr(start, at - start));
    if (field.size() > longest && field.find(' ') == kNowhere && at - start != record.size()) {
      longest = field.size();
      beside_longest = record[start != 0 ? start - 1 : at];
    }
    start = at + 1;
  }
  return beside_longest != 0 ? beside_longest
                             : kSeparators[std::ranges::max_element(counts) - counts.begin()];
}

bool is_comment(std::string_view line, const std::optional<Layout>& layout) {
  constexpr std::size_t kLongestId = 40;
  line = trim(line);
  if (!line.starts_with('#') && !line.starts_with('%')) return line.starts_with("//");
  const std::size_t end = line.find_first_of(",;\t ");
  const bool are_ids_so = layout && layout->column != 0 && layout->first_word.starts_with(line[0]);
  if (end == kNowhere || are_ids_so)
    return !are_ids_so || end == 1 || (end == kNowhere && line.size() > kLongestId);
  if (end > kLongestId) return true;
  if (line[end] != ' ') return !layout && line.size() <= 81 && line.find(' ') != kNowhere;
  const std::string_view id = trim(line.substr(1, line.find_first_of(end == 1 ? ",;\t" : " ") - 1));
  return !whole_number(id) || line.size() <= (end == 1 ? kShortestPuzzle : 81);
}

bool is_date(std::string_view line) {
  const auto is_day_or_month = [](std::string_view part) {
    return part.size() == 2 && whole_number(part) >= 1 && whole_number(part) <= 31;
  };
  const auto is_year = [](std::string_view part) {
    return part.size() == 4 && part.starts_with("20") && whole_number(part);
  };
  const Fields parts =
      line.size() == 10 ? split_at(line.substr(is_digit(line[2]) ? 4 : 2, 1), line) : Fields();
  return parts.size() == 3 && is_day_or_month(parts[1]) &&
         ((is_year(parts[0]) && is_day_or_month(parts[2])) ||
          (is_day_or_month(parts[0]) && is_year(parts[2])));
}

bool is_row_of_grid(std::string_view line, std::string_view alphabet) {
  line = trim(line);
  const bool is_count = line.size() < 9 && whole_number(line);
  const Cells cells = cells_of(line);
  return !is_count && !is_date(line) && !is_rule(line) && cells.size() <= kLongestRow &&
         looks_like_cells(cells, alphabet);
}

bool is_garbled_record(std::string_view line) {
  return trim(line).find_first_of(" /") == kNowhere && std::ranges::any_of(split_words(line), is_garbled);
}

bool begins_like_record(std::string_view line, const Layout& layout) {
  const Fields words = split_words(line);
  if (words.empty()) return false;
  const bool has_blank_or_is_short =
      line.find(layout.blank) != kNowhere || words.size() == 1 || layout.columns > 9;
  if (layout.column == 0)
    return is_garbled(words[0]) || (has_blank_or_is_short && begins_like_grid(line, layout.blank));
  if (words.size() <= layout.column) return resembles(words[0], layout.first_word);
  return is_garbled(words[layout.column]) ||
         (resembles(words[0], layout.first_word) && begins_like_grid(words[layout.column], layout.blank));
}

}  // namespace quadrille::io
