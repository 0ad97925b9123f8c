#include "io/json.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace quadrille::io {
namespace {

bool opens_value(std::string_view line) { return line.starts_with('[') || line.starts_with('{'); }

/// For the first lines of some JSON. Within a larger value, a whole one is followed by a comma or a bracket.
/// So JSON Lines shows in its second and third lines, even if its first is cut short.
bool are_json_lines(Input& input) {
  const auto is_whole = [](std::string_view line) {
    return opens_value(line) && line.size() < (std::size_t{1} << 20U) && nlohmann::json::accept(line, true);
  };
  if (is_whole(input.next_line().value_or(""))) return true;
  return is_whole(input.next_line().value_or("")) && opens_value(input.next_line().value_or("["));
}

}  // namespace

/// The iterator through which the parser pulls the text of one value, line by line.
struct JsonReader::Characters {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  JsonReader* reader;

  char operator*() const { return reader->unparsed_.front(); }
  Characters& operator++() {
    reader->unparsed_.remove_prefix(1);
    return *this;
  }
  bool operator==(const Characters& /*end*/) const {
    return reader->unparsed_.empty() && !reader->continue_value();
  }
};

/// Turns the parser's events into nodes. Each token goes to the tree as it was written, so that a row can be
/// written back as it came.
class JsonReader::Events {
 public:
  explicit Events(JsonReader& reader) : reader_(reader), tree_(reader.tree_) {}

  bool null() { return add(4, 0, 4); }
  bool boolean(bool value) { return add(value ? 4 : 5, 0, 0); }
  bool number_integer(std::int64_t /*value*/) { return add_number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return add_number(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add_number(); }
  bool string(std::string& /*value*/) { return add(length_of_string(), 1, 1); }
  bool key(std::string& name) {
    key_ = name;
    copy_token(length_of_string(), ":");
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Node::object); }
  bool start_array(std::size_t /*size*/) { return open(Node::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                          const std::exception& /*error*/) {
    return false;
  }

 private:
  /// The latest token, and what lies between it and the one before on its line.
  [[nodiscard]] std::string_view fresh() const {
    return {reader_.parsed_, reader_.unparsed_.data() - overshoot_};
  }

  [[nodiscard]] std::size_t length_of_string() const {
    const std::string_view text = fresh();
    std::size_t start = text.rfind('"', text.size() - 2);
    while (start != 0 && text[start - 1] == '\\') start = text.rfind('"', start - 1);
    return text.size() - start;
  }

  /// Returns the token's place in the tree's text. A line end or a comment before it gives way to bare
  /// punctuation.
  std::size_t copy_token(std::size_t length, std::string_view punctuation_after) {
    const std::string_view text = fresh();
    const std::size_t gap = text.size() - length;
    const bool is_plain =
        !std::exchange(reader_.is_new_line_, false) && text.substr(0, gap).find('/') == kNowhere;
    if (!is_plain) tree_.extend(punctuation_);
    punctuation_ = punctuation_after;
    reader_.parsed_ = text.data() + text.size();
    return is_plain ? tree_.extend(text) + gap : tree_.extend(text.substr(gap));
  }

  /// The node's text is the token less so many characters at either end.
  bool add(std::size_t length, std::size_t front, std::size_t back) {
    const std::size_t start = copy_token(length, ",");
    tree_.add({Node::scalar, tree_.input.line_number(), start + front, start + length - back,
               std::exchange(key_, {})});
    return true;
  }

  bool add_number() {
    overshoot_ = 1;
    add(fresh().size() - (fresh().find_last_not_of("0123456789+-.eE") + 1), 0, 0);
    overshoot_ = 0;
    return true;
  }

  bool open(Node::Kind kind) {
    reader_.is_within_value_ = true;
    tree_.open({kind, tree_.input.line_number(), copy_token(1, ""), 0, std::exchange(key_, {})});
    return true;
  }

  bool close() {
    punctuation_ = "";
    tree_.close(copy_token(1, ",") + 1);
    return true;
  }

  JsonReader& reader_;
  Tree& tree_;
  std::string key_;
  std::string_view punctuation_;  // What must stand before the next token.
  std::size_t overshoot_ = 0;     // The parser reads one character past a number.
};

JsonReader::JsonReader(Input& input, Tree& tree) : input_(input), tree_(tree) {
  const Input::Lookahead lookahead(input);
  const auto is_above = [&](std::string_view line) {
    return tree.find_value(trim(tree.content_of(line))) == kNowhere;
  };
  for (std::size_t titles = 0; titles < 100 && is_above(input.peek_line().value_or("{\"")); ++titles)
    input.next_line();
  {
    const Input::Lookahead first_lines(input);
    is_by_lines_ = are_json_lines(input);
  }
  is_printed_ = !has_sound_start(false) && has_sound_start(true);
}

/// Whether the first value, or the first part of a long one, can be read so.
bool JsonReader::has_sound_start(bool is_printed) const {
  struct Sound : std::exception {};
  struct Probe final : Tree {
    explicit Probe(const Tree& its_model) : Tree(its_model.input), model(its_model) {}
    void read_values(const Node& /*file*/) override { throw Sound(); }
    void read_broken(std::size_t /*line*/, std::string_view /*text*/, const std::string& /*cause*/) override {
    }
    [[nodiscard]] std::size_t find_value(std::string_view text) const override {
      return model.find_value(text);
    }
    [[nodiscard]] std::string_view content_of(std::string_view line) const override {
      return model.content_of(line);
    }
    const Tree& model;
  } probe(tree_);
  const Input::Lookahead lookahead(input_);
  try {
    JsonReader(input_, probe, is_printed, is_by_lines_).read_line();
    return false;
  } catch (const Sound&) {
    return true;
  }
}

bool JsonReader::read_line() {
  if (!take_line()) return false;
  for (;;) {
    const std::size_t start = trim(rest_).starts_with("/*") ? 0 : tree_.find_value(rest_);
    if (start == kNowhere) break;
    rest_.remove_prefix(start);
    const std::size_t first_line = input_.line_number();
    const std::size_t column = line_.size() - rest_.size();
    if (read_value(is_printed_)) continue;
    // Each line of JSON Lines is a document of its own, and Python writes NaN in some of them.
    if (is_by_lines_ && first_line == input_.line_number() && tree_.drop_open_value()) {
      rest_ = std::string_view(line_).substr(column);
      if (read_value(true)) continue;
    }
    const std::string cause = is_utf8(line_) ? "the JSON is broken or cut short here" : kNotUtf8;
    if (is_by_lines_ || (first_line == input_.line_number() && !input_.peek_line())) {
      tree_.read_broken(first_line, trim(line_), cause);
      while (input_.peek_line().value_or("").find_first_of(" \t]}") == 0) input_.next_line();
    } else {
      tree_.read_broken(input_.line_number(), "", cause + "; the rest of the file is not read");
    }
    return is_by_lines_;
  }
  tree_.read_stray_text(trim(rest_));
  return true;
}

bool JsonReader::take_line() {
  const std::optional<std::string_view> line = input_.next_line();
  if (line) rest_ = line_.assign(trim(tree_.content_of(*line))).append("\n");
  return line.has_value();
}

/// Returns false at a syntax error.
bool JsonReader::read_value(bool is_printed) {
  respeller_ = is_printed ? std::optional(Respeller()) : std::nullopt;
  is_within_value_ = false;
  feed_rest();
  Events events(*this);
  const bool is_sound = nlohmann::json::sax_parse(Characters{this}, Characters{this}, &events,
                                                  nlohmann::json::input_format_t::json, false, true);
  if (!is_printed) rest_ = unparsed_;
  return is_sound || (!is_within_value_ && unparsed_.empty());  // A comment may end the file.
}

/// In JSON Lines, a value that is cut short must not swallow the next.
bool JsonReader::continue_value() {
  if (respeller_ && !trim(rest_).empty()) return false;
  if ((is_by_lines_ && is_within_value_ && opens_value(input_.peek_line().value_or(""))) || !take_line())
    return false;
  feed_rest();
  return true;
}

void JsonReader::feed_rest() {
  if (respeller_) respelled_ = respeller_->respell(rest_);
  unparsed_ = respeller_ ? respelled_ : rest_;
  parsed_ = unparsed_.data();
  is_new_line_ = true;
}

std::string unescaped(std::string_view text) {
  if (text.find('\\') == kNowhere) return std::string(text);
  const nlohmann::json value = nlohmann::json::parse('"' + std::string(text) + '"', nullptr, false);
  return value.is_string() ? value.get<std::string>() : std::string(text);
}

}  // namespace quadrille::io
