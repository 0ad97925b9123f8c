// Lists and arrays as Python, NumPy, PyTorch and MiniZinc print them, respelled for the JSON parser.
#pragma once

#include "io/text.hpp"

namespace quadrille::io {

/// How a tuple begins once it is respelled. To the parser it is an array like any other.
inline constexpr std::string_view kTupleStart = "[\t";

/// Quotes become double, bare words become strings, and commas go between values. A set or a tuple becomes an
/// array, and a call such as np.int64(5) its argument. What makes no sense is left for the parser to refuse.
class Respeller {
 public:
  /// Takes text off the front of the line, as far as the end of the line or of the outermost value.
  std::string respell(std::string_view& line);

 private:
  struct Bracket {
    char closing;
    std::string_view in_json;  // Empty for a call.
  };

  void respell_token(std::string_view& line, std::string& json);
  void respell_word(std::string_view& line, std::string& json);
  [[nodiscard]] bool is_within(std::string_view in_json) const {
    return !open_.empty() && open_.back().in_json == in_json;
  }

  std::vector<Bracket> open_;
  bool is_after_value_ = false;
};

}  // namespace quadrille::io
