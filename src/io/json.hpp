// JSON with comments, JSON Lines and printed arrays, as trees. nlohmann/json does the parsing.
#pragma once

#include "io/printed.hpp"
#include "io/tree.hpp"

namespace quadrille::io {

class JsonReader {
 public:
  /// Looks at the first value, to learn whether the file is JSON or printed, and whether it has a value to a
  /// line.
  JsonReader(Input& input, Tree& tree);

  /// Gives the tree the values that begin on the next line. Returns false at the end of the input, and after
  /// a syntax error unless each value has its line.
  bool read_line();

 private:
  class Events;
  struct Characters;

  JsonReader(Input& input, Tree& tree, bool is_printed, bool is_by_lines)
      : input_(input), tree_(tree), is_printed_(is_printed), is_by_lines_(is_by_lines) {}

  [[nodiscard]] bool has_sound_start(bool is_printed) const;
  bool take_line();
  bool read_value(bool is_printed);
  bool continue_value();
  void feed_rest();

  Input& input_;
  Tree& tree_;
  bool is_printed_ = false;
  bool is_by_lines_ = false;
  std::string line_;                    // The current one, trimmed, with a line end.
  std::string_view rest_;               // What no value has taken of that.
  std::optional<Respeller> respeller_;  // Of a value that is printed.
  std::string respelled_;
  std::string_view unparsed_;  // The end of the line, or of its respelling, that the parser has yet to see.
  const char* parsed_ = nullptr;  // The end of the latest token, or the start of the line if it has had none.
  bool is_within_value_ = false;  // And not in a comment before it.
  bool is_new_line_ = false;
};

/// What a JSON string with this text stands for.
std::string unescaped(std::string_view text);

}  // namespace quadrille::io
