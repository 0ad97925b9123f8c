// What the formats of cover problems share: items by name, options with their costs, limits and warnings.
#pragma once

#include <deque>
#include <unordered_map>

#include "io/input.hpp"
#include "io/text.hpp"

namespace quadrille::io {

/// A fault in the problem is thrown as InputError.
class ProblemBuilder {
 public:
  explicit ProblemBuilder(const Input& input) : input_(input) {}

  void add_item(const ItemRule& rule);
  /// Primary items, named by their numbers from 1.
  void add_numbered_items(std::size_t count);
  [[nodiscard]] std::optional<Item> find_item(std::string_view name) const;
  [[nodiscard]] std::size_t item_count() const { return last_use_.size(); }

  /// These describe the next option. Its costs add up.
  void use(Item item, std::string_view colour = "");
  /// The item is added, as a primary one, if it is new.
  void use_named(std::string_view name);
  void add_cost(std::string_view number);
  /// A name, if it has one, stands for its text.
  void end_option(std::string_view text, std::string_view name = "");
  [[nodiscard]] std::size_t option_count() const { return option_count_; }

  /// Text from which names are taken must be UTF-8, and a no-break space in it is a space.
  [[nodiscard]] std::string as_names(std::string_view text) const;

  /// Messages are about this line from now on, and not the input's current one.
  void set_line(std::size_t line) { line_ = line; }
  [[noreturn]] void fail(std::string_view cause) const {
    input_.fail(std::string(cause) + (option_count_ == 0 ? advice : ""), line());
  }

  CoverFile finish();

  std::string advice;  ///< Follows a fault that comes before any option was read.

 private:
  [[nodiscard]] std::size_t line() const {
    return std::max<std::size_t>(line_ != 0 ? line_ : input_.line_number(), 1);
  }
  void warn(std::string_view text);
  void require_within(std::size_t count, std::size_t limit, std::string_view what) const;

  const Input& input_;
  CoverFile file_;
  std::deque<std::string>
      names_;  // Of items and colours. The maps' keys lie here, so a look-up copies nothing.
  std::unordered_map<std::string_view, std::uint32_t> items_;
  std::unordered_map<std::string_view, std::uint32_t> colours_;
  std::vector<std::size_t> last_use_;  // For each item, the last option that has it, from 1.
  std::vector<Use> uses_;
  std::optional<std::int64_t> cost_;
  std::int64_t cost_sum_ = 0;     // Of the absolute values.
  std::size_t option_count_ = 0;  // With those that were dropped.
  std::size_t use_count_ = 0;
  std::size_t warning_count_ = 0;
  std::size_t line_ = 0;
  std::size_t item_line_ = 0;
};

/// Takes the next word off the front of `text`. Empty at the end.
std::string_view take_word(std::string_view& text);

inline constexpr char kNoEntry = '?';
/// For an entry in words, such as True or 1.0.
char spelled_entry(std::string_view field);
/// A matrix's field as 0, 1, a space if it is empty, or kNoEntry.
inline char matrix_entry(std::string_view field) {
  if (field.empty()) return ' ';
  return field == "0" || field == "1" ? field[0] : spelled_entry(field);
}
std::string matrix_entries(std::span<const std::string_view> fields);

// The readers of the formats.

/// Unless the user named the format, // begins a comment.
void read_knuth(Input& input, bool is_named, ProblemBuilder& problem);
/// The numbers of rows and columns, then for each column its cost, its length and its rows. A row is an item
/// and a column an option. Lines may break anywhere.
void read_orlib(Input& input, ProblemBuilder& problem);
/// Junttila and Kaski's: `p ec N`, and then `s` and its items for each option. `c` begins a comment.
void read_ec(Input& input, ProblemBuilder& problem);
void read_arrays(Input& input, CoverFormat format, ProblemBuilder& problem);
void read_option_table(Input& input, const CoverReadOptions& options, ProblemBuilder& problem);

}  // namespace quadrille::io
