#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "io/structured_readers.hpp"

namespace quadrille::io {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLongestObject = std::size_t{1} << 20U;  // That is kept as a row.

/// The brackets and quotes with which a line begins.
std::string_view opening_of(std::string_view line) { return line.substr(0, line.find_first_not_of("[{\"")); }

/// Feeds a parser from the input a line at a time, so that a file of any length needs little memory.
struct Cursor {
  Input& input;
  std::string_view line;
  std::size_t column = 0;  // At line.size() stands the line's end.
  bool at_end = false;
  /// If the next line begins just as the value did, it is the next value, and this one was cut short.
  std::string opening = {};
  bool is_cut = false;
  std::size_t entry_indent = kNowhere;  // The least of the value's later lines that begin with a bracket.

  bool remembers = false;
  std::string past = {};  // The end of the earlier lines, if they are remembered.
  std::size_t line_start = 0;

  void next_line() {
    if (remembers) {
      if (past.size() > 2 * kLongestObject) past.erase(0, past.size() - kLongestObject);
      past.append(line.substr(line.size() - std::min(line.size(), kLongestObject))) += '\n';
      line_start += line.size() + 1;
    }
    const std::optional<std::string_view> next = input.next_line();
    line = next.value_or("");
    column = 0;
    at_end = !next;
  }

  /// The next line is fetched only now, so that an error at a line's end is reported on that line, and a
  /// value on a pipe is answered at once.
  bool has_more() {
    if (column > line.size()) {
      next_line();
      is_cut = !opening.empty() && opening_of(line) == opening;
      const std::size_t indent = line.find_first_not_of(" \t");
      if (indent != kNowhere && (line[indent] == '{' || line[indent] == '['))
        entry_indent = std::min(entry_indent, indent);
    }
    return !at_end && !is_cut;
  }

  [[nodiscard]] std::string_view rest() const { return line.substr(std::min(column, line.size())); }

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    Cursor* cursor = nullptr;  // Null for the end.

    char operator*() const {
      return cursor->column < cursor->line.size() ? cursor->line[cursor->column] : '\n';
    }
    Iterator& operator++() {
      ++cursor->column;
      return *this;
    }
    bool operator==(const Iterator& /*end*/) const { return !cursor->has_more(); }
  };
};

class Handler final : public Json::json_sax_t {
 public:
  Handler(const Input& input, Document& document) : input_(input), document_(document) {}

  bool null() override { return scalar(""); }
  bool boolean(bool /*value*/) override { return scalar("#"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return scalar(text); }
  bool string(string_t& text) override { return scalar(text); }
  bool binary(binary_t& /*bytes*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return end_array(); }

  bool key(string_t& name) override {
    document_.key(name);
    return true;
  }

  bool end_array() override {
    document_.close();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool open(bool is_array) {
    document_.open(input_.line_number(), is_array);
    return true;
  }

  bool scalar(std::string_view text) {
    document_.scalar(input_.line_number(), text);
    return true;
  }

  const Input& input_;
  Document& document_;
};

class JsonReader final : Transcript {
 public:
  JsonReader(Input& input, std::string_view first, Document& document)
      : input_(input), cursor_{input, first}, document_(document), handler_(input, document) {
    cursor_.remembers = document.follow(*this);
  }

  void read() {
    while (!cursor_.at_end) {
      const std::size_t start = is_after_error_ ? find_restart() : find_json_start(cursor_.rest());
      if (start == kNowhere) {
        if (cursor_.column == 0 && !is_after_error_) account_for_line();
        cursor_.next_line();
      } else {
        cursor_.column += start;
        read_value();
      }
    }
  }

 private:
  [[nodiscard]] std::size_t position() const override { return cursor_.line_start + cursor_.column; }

  [[nodiscard]] std::string since(std::size_t start) const override {
    if (position() - start > kLongestObject) return "";
    if (start >= cursor_.line_start)
      return std::string(cursor_.line.substr(start - cursor_.line_start, position() - start));
    std::string text;
    std::string_view earlier =
        std::string_view(cursor_.past).substr(cursor_.past.size() - (cursor_.line_start - start));
    for (std::size_t end = 0; (end = earlier.find('\n')) != kNowhere; earlier.remove_prefix(end + 1))
      text += trim(earlier.substr(0, end));
    return text.append(trim(cursor_.line.substr(0, cursor_.column)));
  }

  void read_value() {
    const std::size_t first_line = input_.line_number();
    const std::string_view text = trim(cursor_.rest());
    const bool awaits_more = text.ends_with('[') || text.ends_with('{') || text.ends_with(',');
    const bool stands_alone = is_line_by_line_ || (text[0] == '[' ? opening_of(text) != text : !awaits_more);
    if (!is_line_by_line_) cursor_.opening = cursor_.column == 0 && stands_alone ? opening_of(text) : "";
    if (!is_after_error_) cursor_.entry_indent = kNowhere;
    stray_rows_ = 0;
    if (text[0] == '[' ? parse_array() : parse_json()) {
      is_line_by_line_ = input_.line_number() == first_line && !cursor_.opening.empty();
      is_after_error_ = is_after_error_ && !is_line_by_line_;
      return;
    }
    const std::size_t line = input_.line_number();
    document_.abandon(cursor_.is_cut ? line - 1 : line,
                      "the JSON is broken or cut short here; if it is not JSON, give --input-format");
    is_after_error_ = true;
    // A value that was cut short fails at the first character of the next one.
    const bool is_at_next = line != first_line && cursor_.column <= cursor_.line.find_first_not_of(" \t") + 1;
    cursor_.column = is_at_next ? 0 : cursor_.line.size() + 1;
    cursor_.is_cut = false;
  }

  bool parse_json() {
    return Json::sax_parse(Cursor::Iterator{&cursor_}, Cursor::Iterator{}, &handler_,
                           Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true);
  }

  /// An array outside any object, which need not be JSON: it may lack commas, and have single quotes, None
  /// or np.int64(5). Returns whether it was closed.
  bool parse_array() {
    while (cursor_.has_more()) {
      const std::string_view rest = cursor_.rest();
      if (rest.empty() || rest.starts_with('#') || rest.starts_with("//")) {
        cursor_.column = cursor_.line.size() + 1;
      } else if (rest[0] == '{' || rest[0] == '"') {
        if (!parse_json()) return false;
      } else if (!take_token(rest)) {
        return false;
      } else if (document_.depth() == 0) {
        return true;
      }
    }
    return false;
  }

  bool take_token(std::string_view rest) {
    const bool is_enclosed = rest[0] == '\'' || rest.starts_with("/*");
    const std::size_t end = is_enclosed ? rest.find(rest[0] == '/' ? "*/" : "'", 1)
                                        : std::min(rest.find_first_of("[]() \t,;"), rest.size());
    const std::string_view word = rest.substr(0, end);
    // Three dots stand for what NumPy has left out of a large array.
    if (end == kNowhere || word == "..." || (!is_enclosed && word.find_first_of("\":}") != kNowhere))
      return false;
    cursor_.column += is_enclosed ? end + (rest[0] == '/' ? 2 : 1) : std::max<std::size_t>(end, 1);
    if (rest[0] == '[') {
      document_.open(input_.line_number(), true);
    } else if (rest[0] == ']') {
      document_.close();
    } else if (rest[0] == '\'') {
      document_.scalar(input_.line_number(), word.substr(1));
    } else if (!is_enclosed && !word.empty() && !rest.substr(end).starts_with('(') &&
               word.find('=') == kNowhere) {
      document_.scalar(input_.line_number(), word == "null" ? "" : word);
    }
    return true;
  }

  /// After an error, only a line that begins as the values or their entries did is trusted to be a new one.
  std::size_t find_restart() {
    if (cursor_.column != 0) return kNowhere;
    const std::string_view text = trim(cursor_.line);
    const std::size_t indent = cursor_.line.find_first_not_of(" \t");
    if (text.size() > kLongestRow && text[0] == '"' && std::ranges::count(text, '"') == 2) {
      document_.open(input_.line_number(), true);
      document_.scalar(input_.line_number(), text.substr(1, text.rfind('"') - 1));
      document_.close();
    }
    if (text.empty() || (text[0] != '{' && text[0] != '[')) return kNowhere;
    const bool is_entry = indent == cursor_.entry_indent && (text[0] == '{' || text.size() > 81);
    return indent == 0 || is_entry ? indent : kNowhere;
  }

  /// Titles may stand between the values, but no grid may be passed over in silence.
  void account_for_line() {
    const std::string_view text = trim(cursor_.line.substr(0, 4096));
    if (text.starts_with('#') || text.starts_with("//")) return;
    const auto is_puzzle = [](std::string_view word) {
      return word.size() > kLongestRow && looks_like_cells(cells_of(word), "");
    };
    const Cells cells = cells_of(text);
    const bool is_cells = looks_like_cells(cells, "");
    stray_rows_ += is_cells ? 1 : 0;
    const bool is_stub =
        is_line_by_line_ && !text.empty() && text[0] == cursor_.opening[0] && !text.ends_with(']');
    if (is_stub || stray_rows_ == 4 || (is_cells && cells.size() > kLongestRow) ||
        std::ranges::any_of(split_words(text), is_puzzle)) {
      document_.finish();
      document_.abandon(input_.line_number(), "this line is not JSON, as the lines before it are");
      stray_rows_ = stray_rows_ == 4 ? 5 : 0;
    }
  }

  Input& input_;
  Cursor cursor_;
  Document& document_;
  Handler handler_;
  bool is_line_by_line_ = false;  // The last whole value had a line to itself.
  bool is_after_error_ = false;
  std::size_t stray_rows_ = 0;  // Since the last value.
};

}  // namespace

std::size_t find_json_start(std::string_view line) {
  const std::size_t start =
      std::ranges::find_if(line, [](char c) { return c == '[' || c == '{'; }) - line.begin();
  if (start == line.size()) return kNowhere;
  const std::string_view before = trim(line.substr(0, start));
  const std::string_view after = trim(line.substr(start + 1));
  const bool is_array = line[start] == '[';
  const bool is_introduced = before.ends_with('=') || before.ends_with("array(") ||
                             before.ends_with("tensor(") || (before.ends_with(':') && after.starts_with('['));
  if (!before.empty() && before != "," && !(is_introduced && is_array)) return kNowhere;
  if (after.empty() || after[0] == '"') return start;
  if (!is_array) return kNowhere;  // {5, 3, 0} is a row in C.
  if (after[0] == '[' || after[0] == '{' || after[0] == '\'') return start;
  // [Puzzle] and [1] are titles, and [5 3 0][0 7 0][0 0 0] is a framed row.
  const std::size_t end = after.find_first_of(", ");
  const bool has_commas = after.find(',') != kNowhere;
  const std::string_view first = after.substr(0, end);
  const bool is_number =
      first.starts_with("np.") || (single_cell(first) && first.find_first_of("0123456789Nn") != kNowhere);
  return end != kNowhere && is_number && (has_commas || after.find('[') == kNowhere) &&
                 (has_commas || is_introduced || after.find(']') == kNowhere)
             ? start
             : kNowhere;
}

void read_json(Input& input, std::string_view first, Document& document) {
  JsonReader(input, first, document).read();
}

}  // namespace quadrille::io
