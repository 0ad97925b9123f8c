#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>

#include "io/row_blocks.hpp"
#include "io/structured_readers.hpp"
#include "io/table.hpp"
#include "io/unicode.hpp"

namespace quadrille::io {
namespace {

using Json = nlohmann::json;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMostCells = 4096;  // More than any grid has, so the rest need not be kept.

/// Feeds the parser from the input a line at a time, so that a file of any length needs little memory.
struct Cursor {
  Input& input;
  std::string_view line;
  std::size_t column = 0;  // At line.size() stands the line's end.
  bool at_end = false;

  void next_line() {
    const std::optional<std::string_view> next = input.next_line();
    line = next.value_or("");
    column = 0;
    at_end = !next;
  }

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
    /// The next line is fetched only now, so that an error at a line's end is reported on that line.
    bool operator==(const Iterator& /*end*/) const {
      if (cursor->column > cursor->line.size()) cursor->next_line();
      return cursor->at_end;
    }
  };
};

/// Turns the parser's events into rows and puzzles.
class Handler final : public Json::json_sax_t {
 public:
  Handler(const Input& input, Decoder& decoder) : input_(input), decoder_(decoder), blocks_(decoder) {}

  bool null() override { return scalar(""); }
  bool boolean(bool /*value*/) override { return scalar("#"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return scalar(text); }
  bool string(string_t& text) override { return scalar(to_ascii(text)); }
  bool binary(binary_t& /*bytes*/) override { return true; }

  bool key(string_t& name) override {
    blocks_.finish();
    Container& object = open_.back();
    if (object.member_role == Role::puzzle && decoder_.record_count() != object.records_before)
      object.holds_puzzles = true;
    // Once the puzzle has been given by name, other grids in that object are its solution, a mask or the
    // like.
    const Role role = role_of(name, decoder_.options());
    object.member_role = object.holds_puzzles && role == Role::other ? Role::solution : role;
    if (role == Role::puzzle) object.records_before = decoder_.record_count();
    return true;
  }

  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return end_array(); }

  bool end_array() override {
    Container closed = std::move(open_.back());
    open_.pop_back();
    if (closed.cells.empty() || closed.cells.size() > kLongestRow) blocks_.finish();
    if (closed.cells.size() > kLongestRow) {
      decoder_.accept(closed.line, closed.cells);
    } else if (!closed.cells.empty() &&
               (open_.empty() || open_.back().is_array || closed.role == Role::puzzle)) {
      blocks_.add_row({closed.line, std::move(closed.cells)});
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    blocks_.discard();
    decoder_.reject(input_.line_number(),
                    "the JSON is broken or cut short here; if it is not JSON, give --input-format");
    open_.clear();
    return false;
  }

  void finish() { blocks_.finish(); }

 private:
  struct Container {
    bool is_array;
    Role role;  // From the nearest key above it that has one.
    std::size_t line;
    Role member_role = Role::other;
    bool holds_puzzles = false;
    std::size_t records_before = 0;  // Its latest member that is named as a puzzle.
    Cells cells = {};
  };

  [[nodiscard]] Role current_role() const {
    if (open_.empty()) return Role::other;
    return open_.back().member_role != Role::other && open_.back().role != Role::solution
               ? open_.back().member_role
               : open_.back().role;
  }

  bool open(bool is_array) {
    if (open_.size() == kMaxNesting)
      input_.fail(fmt::format("the JSON is nested deeper than the limit of {}", kMaxNesting));
    open_.push_back({is_array, current_role(), input_.line_number()});
    return true;
  }

  /// One whole puzzle shows an array to be a list of them, in which every entry is a record.
  bool take_listed_puzzle(Container& list, const std::string& text) {
    const Cells cells = cells_of(std::string_view(text).substr(0, 4 * kMostCells));
    const bool is_puzzle = cells.size() >= 15 && decoder_.looks_like_cells(cells);
    if (!list.holds_puzzles && (!is_puzzle || cells.size() <= kLongestRow)) return false;
    list.holds_puzzles = true;
    blocks_.finish();
    for (std::size_t lost = list.cells.size() + (is_puzzle ? 0 : 1); lost > 0; --lost)
      decoder_.reject(input_.line_number(), "this entry is no puzzle");
    list.cells.clear();
    if (is_puzzle) decoder_.accept(input_.line_number(), cells);
    return true;
  }

  bool scalar(const std::string& text) {
    const Role role = current_role();
    if (open_.empty() || role == Role::solution ||
        (role != Role::puzzle && !decoder_.options().column.empty()))
      return true;
    Container& container = open_.back();
    const std::optional<Symbol> cell = single_cell(trim(text));
    if (container.is_array && (container.holds_puzzles || text.size() > kLongestRow) &&
        take_listed_puzzle(container, text))
      return true;
    if (container.is_array && (cell || !container.cells.empty())) {
      if (container.cells.size() < kMostCells) container.cells += cell.value_or(kForeign);
      return true;
    }
    const bool is_named = container.member_role == Role::puzzle;
    Cells cells = cells_of(std::string_view(text).substr(0, 4 * kMostCells));
    if (is_named && text.empty()) {
      decoder_.reject(input_.line_number(), "the puzzle is empty");
    } else if (!decoder_.looks_like_cells(cells)) {
      return true;
    } else if (cells.size() > kLongestRow || (is_named && cells.size() >= 15)) {
      blocks_.finish();
      decoder_.accept(input_.line_number(), cells);
    } else if (container.is_array) {
      blocks_.add_row({input_.line_number(), std::move(cells)});
    }
    return true;
  }

  const Input& input_;
  Decoder& decoder_;
  RowBlocks blocks_;
  std::vector<Container> open_;
};

}  // namespace

std::size_t find_json_start(std::string_view line) {
  const std::size_t start = line.find_first_of("[{");
  if (start == kNowhere) return kNowhere;
  const std::string_view before = trim(line.substr(0, start));
  const std::string_view after = trim(line.substr(start + 1));
  const bool is_assigned = before.ends_with('=') && line[start] == '[';
  if (!before.empty() && before != "," && !is_assigned) return kNowhere;
  if (after.empty() || after[0] == '"') return start;
  // [Puzzle] and [1] are titles, and {5, 3, 0} is a row in C.
  const bool is_list = (is_digit(after[0]) || after.starts_with("null")) && after.find(',') != kNowhere;
  const bool has_single_quotes = after.substr(0, 3).find('\'') != kNowhere;
  return line[start] == '[' && !has_single_quotes && (after[0] == '[' || after[0] == '{' || is_list)
             ? start
             : kNowhere;
}

void read_json(Input& input, std::string_view first, Decoder& decoder) {
  Handler handler(input, decoder);
  Cursor cursor{input, first};
  bool after_error = false;  // Then only a value that starts its line is trusted to be a new one.
  while (!cursor.at_end) {
    const std::string_view rest = cursor.line.substr(std::min(cursor.column, cursor.line.size()));
    const std::size_t start = find_json_start(rest);
    if (start == kNowhere || (after_error && start != 0)) {
      const Cells cells = cells_of(rest.substr(0, 4096));
      if (!after_error && cells.size() > kLongestRow && decoder.looks_like_cells(cells)) {
        decoder.reject(input.line_number(), "this line is not JSON, as the lines before it are");
      }
      cursor.next_line();
      continue;
    }
    cursor.column += start;
    const std::size_t first_line = input.line_number();
    after_error =
        !Json::sax_parse(Cursor::Iterator{&cursor}, Cursor::Iterator{}, &handler, Json::input_format_t::json,
                         /*strict=*/false, /*ignore_comments=*/true);
    if (!after_error) continue;
    // A value that was cut short fails at the first character of the next one.
    const bool failed_at_next_value = input.line_number() != first_line && cursor.column <= 1;
    cursor.column = failed_at_next_value ? 0 : cursor.line.size();
  }
  handler.finish();
}

}  // namespace quadrille::io
