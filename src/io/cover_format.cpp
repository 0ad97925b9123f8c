#include "io/cover_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "cover/matrix.hpp"
#include "io/cells.hpp"
#include "io/cover_layout.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kMaxWarnings = 20;

/// Takes the next word off the front of `text`. Empty at the end.
std::string_view take_word(std::string_view& text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  const auto* const start = std::ranges::find_if_not(text, is_space);
  const auto* const end = std::find_if(start, text.end(), is_space);
  text = {end, text.end()};
  return {start, end};
}

class CoverReader {
 public:
  explicit CoverReader(Input& input) : input_(input) {}

  CoverFile read() {
    const std::optional<MatrixHeading> heading = peek_matrix(input_);
    std::size_t item_line = 0;
    while (const std::optional<std::string_view> raw = input_.next_line()) {
      const std::string_view line = cover_content(*raw);
      if (line.empty()) continue;
      const bool is_first = item_line == 0;
      if (is_first) item_line = input_.line_number();
      if (!heading) {
        is_first ? read_items(line) : read_option(line);
      } else if (!is_first || heading == MatrixHeading::none) {
        read_matrix_row(line);
      } else if (heading == MatrixHeading::names) {
        read_items(fmt::format("{}", fmt::join(split_words(line), " ")));
      }
    }
    if (item_line == 0) throw InputError(input_.name() + ": there is no line of item names");
    for (Item item = 0; item < problem_.items().size(); ++item) {
      const ItemRule& rule = problem_.items()[item];
      if (last_use_[item] == 0 && rule.lower != 0)
        warn(item_line,
             fmt::format("primary item {} is in no option, so there is no solution", quote(rule.name)));
    }
    if (warnings_ > kMaxWarnings) {
      file_.warnings.push_back(fmt::format("{}: {} more warnings", input_.name(), warnings_ - kMaxWarnings));
    }
    return std::move(file_);
  }

 private:
  using Numbers = std::unordered_map<std::string, std::uint32_t>;

  void read_items(std::string_view line) {
    bool secondary = false;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (word.starts_with('|')) {
        if (secondary) input_.fail("the line of item names has '|' twice");
        secondary = true;
        word.remove_prefix(1);
        if (word.empty()) continue;
      }
      const std::size_t bar = word.find('|');
      if (secondary && bar != kNowhere)
        input_.fail(fmt::format("secondary item {} cannot have bounds", quote(word)));
      const cover::Bounds bounds = bar == kNowhere ? cover::kExactlyOnce : read_bounds(word, bar);
      const std::string_view name = bar == kNowhere ? word : word.substr(bar + 1);
      if (name.empty() || name.find_first_of(":|") != kNowhere) {
        input_.fail(fmt::format("{} is no item: write NAME, COUNT|NAME or LOWER:UPPER|NAME", quote(word)));
      }
      const Item item = secondary ? problem_.add_secondary(std::string(name))
                                  : problem_.add_primary(std::string(name), bounds.lower, bounds.upper);
      if (!items_.emplace(name, item).second) input_.fail(fmt::format("item {} is named twice", quote(name)));
      primary_count_ += secondary ? 0 : 1;
      require_within(items_.size(), kMaxItems, "items");
    }
    last_use_.resize(items_.size());
  }

  [[nodiscard]] cover::Bounds read_bounds(std::string_view word, std::size_t bar) const {
    const auto number = [&](std::string_view digits) {
      std::uint32_t value = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
      if (error != std::errc() || end != digits.data() + digits.size()) {
        input_.fail(fmt::format("the bounds of {} are not whole numbers below 2^32", quote(word)));
      }
      return value;
    };
    const std::string_view text = word.substr(0, bar);
    const std::size_t colon = text.find(':');
    const cover::Bounds bounds{number(text.substr(0, colon)),
                               number(colon == kNowhere ? text : text.substr(colon + 1))};
    if (bounds.upper == 0) input_.fail(fmt::format("the upper bound of {} is zero", quote(word)));
    if (bounds.lower > bounds.upper)
      input_.fail(fmt::format("the lower bound of {} exceeds the upper", quote(word)));
    return bounds;
  }

  void read_option(std::string_view line) {
    uses_.clear();
    bool any_primary = false;
    std::string_view rest = line;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const std::size_t colon = word.find(':');
      const auto found = items_.find(name_.assign(word.substr(0, colon)));
      if (found == items_.end()) input_.fail(fmt::format("unknown item {}", quote(name_)));
      const cover::Item item = found->second;
      if (last_use_[item] == input_.line_number())
        input_.fail(fmt::format("item {} is repeated in this option", quote(name_)));
      last_use_[item] = input_.line_number();
      const bool primary = item < primary_count_;
      any_primary = any_primary || primary;
      if (colon != kNowhere && primary)
        input_.fail(fmt::format("primary item {} cannot have a colour", quote(name_)));
      uses_.emplace_back(item, colon == kNowhere ? cover::kUncoloured : read_colour(word, colon));
    }
    add_option(line, any_primary);
  }

  /// Columns that have no names are numbered from 1.
  void read_matrix_row(std::string_view line) {
    const std::optional<std::string> row = matrix_row(line);
    if (!row) input_.fail("a row of a matrix may hold only 0 and 1");
    if (row->empty()) return;  // A bracket on a line of its own.
    if (items_.empty()) {
      std::string numbers;
      for (std::size_t column = 1; column <= std::min(row->size(), kMaxItems + 1); ++column)
        numbers += fmt::format("{} ", column);
      read_items(numbers);
    }
    if (row->size() != items_.size())
      input_.fail(
          fmt::format("this row has {} columns, where the matrix has {}", row->size(), items_.size()));
    uses_.clear();
    for (std::size_t column = row->find('1'); column != kNowhere; column = row->find('1', column + 1)) {
      uses_.emplace_back(static_cast<Item>(column), cover::kUncoloured);
      last_use_[column] = input_.line_number();
    }
    add_option(line, !uses_.empty());
  }

  void add_option(std::string_view line, bool any_primary) {
    if (!any_primary) {
      warn(input_.line_number(), "this option has no primary item, and is dropped");
      file_.dropped_before.push_back(problem_.option_count());
      require_within(file_.dropped_before.size(), kMaxOptions, "options");
      return;
    }
    problem_.add_option(uses_);
    file_.option_text.append(line).append("\n");
    file_.text_starts.push_back(file_.option_text.size());
    require_within(problem_.option_count(), kMaxOptions, "options");
    require_within(entry_count_ += uses_.size(), kMaxEntries, "uses of items");
    require_within(file_.option_text.size(), kMaxCoverBytes, "bytes of options");
  }

  cover::Colour read_colour(std::string_view word, std::size_t colon) {
    if (colon + 1 == word.size()) input_.fail(fmt::format("{} has no colour after its colon", quote(word)));
    require_within(colours_.size(), kMaxItems, "colours");
    return colours_.emplace(word.substr(colon + 1), colours_.size() + 1).first->second;
  }

  void require_within(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count > limit) input_.fail(fmt::format("the problem has more than the limit of {} {}", limit, what));
  }

  void warn(std::size_t line, std::string_view text) {
    if (++warnings_ <= kMaxWarnings)
      file_.warnings.push_back(fmt::format("{}:{}: {}", input_.name(), line, text));
  }

  Input& input_;
  CoverFile file_;
  CoverProblem& problem_ = file_.problem;
  std::size_t primary_count_ = 0;
  std::size_t entry_count_ = 0;
  Numbers items_;
  Numbers colours_;
  std::vector<std::size_t> last_use_;  // The line on which each item last appeared.
  std::size_t warnings_ = 0;
  std::string name_;
  std::vector<Use> uses_;
};

}  // namespace

CoverFile read_cover(Input& input) { return CoverReader(input).read(); }

}  // namespace quadrille::io
