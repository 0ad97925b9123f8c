// Options as arrays, in JSON or as a program prints them.

#include <fmt/format.h>

#include "io/json.hpp"
#include "io/problems/lists.hpp"

namespace quadrille::io {
namespace {

constexpr const char* kShape =
    "the options must be arrays within one array; for a table of lists, give --items-column";

class ArrayReader final : public Tree {
 public:
  ArrayReader(const Input& source, CoverFormat format, ProblemBuilder& problem)
      : Tree(source), is_matrix_(format == CoverFormat::matrix), problem_(problem) {}

 private:
  /// A value is an array of options, an object of named ones, or one option.
  void read_values(const Node& file) override {
    for (const Node& value : file.children) {
      const bool is_option = !value.children.empty() && value.children[0].kind == Node::scalar;
      for (const Node& option : is_option ? std::span(&value, 1) : std::span(value.children))
        read_option(option);
    }
  }

  void read_option(const Node& option) {
    problem_.set_line(option.line);
    if (option.is_long) problem_.fail("this option is longer than the limit of 1 MB");
    if (option.kind != Node::array) problem_.fail(kShape);
    if (is_matrix_ && problem_.item_count() == 0) problem_.add_numbered_items(option.children.size());
    if (is_matrix_ && option.children.size() != problem_.item_count())
      refuse_matrix(fmt::format("this row has {} columns, where the matrix has {}", option.children.size(),
                                problem_.item_count()));
    std::string text;
    for (Item item = 0; const Node& element : option.children) {
      const std::string_view written = text_of(element);
      if (element.kind != Node::scalar && !written.starts_with(kTupleStart)) problem_.fail(kShape);
      const std::string name =
          element.kind == Node::scalar ? with_plain_spaces(unescaped(written)) : name_of_tuple(written);
      if (name.empty()) problem_.fail("this option has an empty entry");
      is_matrix_ ? use_entry(item++, name) : problem_.use_named(name);
      text.append(text.empty() ? "" : " ").append(name);
    }
    problem_.end_option(text, option.key);
  }

  void use_entry(Item item, std::string_view text) {
    const char entry = matrix_entry(text);
    if (entry == kNoEntry) refuse_matrix("a row of a matrix may hold only 0 and 1, not " + quote(text));
    if (entry == '1') problem_.use(item);
  }

  [[noreturn]] void refuse_matrix(const std::string& cause) const {
    problem_.fail(cause + "; if these are lists of items, give --input-format lists");
  }

  void read_broken(std::size_t line, std::string_view /*text*/, const std::string& cause) override {
    input.fail(cause, line);
  }

  void read_stray_text(std::string_view text) override {
    const bool may_be_option =
        problem_.option_count() != 0 && text.find('=') == kNowhere && std::ranges::any_of(text, is_digit);
    if (may_be_option && text.find_first_of("#%/") != 0) input.fail(kShape);
  }

  /// No title here begins with a bracket.
  [[nodiscard]] std::size_t find_value(std::string_view text) const override {
    const std::size_t start = text.find_first_not_of(", \t");
    return start != kNowhere && (text[start] == '[' || text[start] == '{') ? start : Tree::find_value(text);
  }

  /// MATLAB and MiniZinc part the rows of one flat array, which would be read as one row.
  [[nodiscard]] std::string_view content_of(std::string_view line) const override {
    if (trim(line).starts_with('|')) return "";
    if (is_matrix_ && line.find_first_of(";|") < line.find_first_of("]#%/")) input.fail(kShape);
    return line;
  }

  bool is_matrix_;
  ProblemBuilder& problem_;
};

}  // namespace

void read_arrays(Input& input, CoverFormat format, ProblemBuilder& problem) {
  ArrayReader tree(input, format, problem);
  for (JsonReader json(input, tree); json.read_line();) continue;
  if (problem.option_count() == 0) input.refuse(kShape);
}

}  // namespace quadrille::io
