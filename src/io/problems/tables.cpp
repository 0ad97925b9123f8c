// A row for each option: the entries of a matrix, or its items in one column. Other columns may hold its name
// and its cost.

#include <fmt/format.h>

#include "io/problems/builder.hpp"
#include "io/problems/head.hpp"
#include "io/problems/lists.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

/// Costs as spreadsheets write them, where 1.200 and 1,200 may each be a thousand and more, or little over
/// one.
class CostColumn {
 public:
  explicit CostColumn(char separator) : has_decimal_commas_(separator == ';' || separator == '\t') {}

  void add(std::string cost, std::size_t line, ProblemBuilder& problem) {
    const std::size_t mark = cost.find_first_of(".,");
    const std::size_t first = cost.find_first_of("123456789");
    const bool may_mark_thousands = mark != kNowhere && first == cost.find_first_not_of("+-") &&
                                    first < mark && mark <= first + 3 && mark + 4 == cost.size();
    const bool has_point = mark != kNowhere && cost[mark] == '.';
    if (may_mark_thousands && !has_point) problem.fail(doubt_about(cost));
    if (may_mark_thousands && !doubtful_) doubtful_ = {cost, line};
    has_decimal_point_ = has_decimal_point_ || (has_point && !may_mark_thousands);
    has_whole_cost_ = has_whole_cost_ || mark == kNowhere;
    if (has_decimal_commas_) std::ranges::replace(cost, ',', '.');
    problem.add_cost(cost);
  }

  /// A cost such as 0.25 shows that points are decimal.
  void finish(const Input& input) const {
    if (doubtful_ && !has_decimal_point_ && (has_whole_cost_ || has_decimal_commas_))
      input.fail(doubt_about(doubtful_->first), doubtful_->second);
  }

 private:
  static std::string doubt_about(std::string_view cost) {
    return "the cost " + quote(cost) +
           " could mean two things; if its mark is for the thousands, leave that out, and if not, add a 0";
  }

  bool has_decimal_commas_;
  bool has_decimal_point_ = false;
  bool has_whole_cost_ = false;
  std::optional<std::pair<std::string, std::size_t>> doubtful_;  // The first, and its line.
};

class OptionTable {
 public:
  OptionTable(Input& input, const CoverReadOptions& options, ProblemBuilder& problem)
      : input_(input), problem_(problem), layout_(layout_of_table(input, options)) {}

  void read() {
    input_.skip_to(layout_.first_line);
    for (const std::size_t column : layout_.entries)
      problem_.add_item({names_.empty() ? std::to_string(problem_.item_count() + 1) : names_[column]});
    Table table(input_, layout_.heading);
    Fields entries;
    while (std::optional<RawRow> row = table.next()) {
      problem_.set_line(table.line());
      if (!layout_.has_given_columns() || row->separator() == 0) {
        split_entries(row->text, row->separator(), entries);
        row = {uncommented(row->text), entries, row->heading};
        if (entries.empty() && row->separator() == 0) continue;
      }
      const bool is_blank =
          row->fields.empty() ? row->is_empty() : std::ranges::all_of(row->fields, is_blank_cell);
      if (!is_blank) read_option(*row, table.line());
    }
    if (layout_.promised_rows && *layout_.promised_rows != problem_.option_count())
      problem_.fail(fmt::format("{} rows were promised, and {} found", *layout_.promised_rows,
                                problem_.option_count()));
    if (problem_.option_count() == 0) input_.refuse("there are no rows; see --input-format");
    costs_.finish(input_);
    lists_.finish(problem_);
  }

 private:
  static bool is_blank_cell(std::string_view cell) { return matrix_entry(cell) == ' '; }

  [[nodiscard]] std::string text_in(const RawRow& row, std::optional<std::size_t> column) const {
    return column ? std::string(trim(problem_.as_names(unquoted(row[*column])))) : "";
  }

  void read_option(const RawRow& row, std::size_t line) {
    if (row.fields.empty()) problem_.fail(kOpenQuote);
    if (row.separator() == 0 && !layout_.name) refuse_joined_rows(row.text);
    if (!fits(row)) problem_.fail(describe_misfit(row.fields.size(), layout_.width) + advice());
    const std::string list = text_in(row, layout_.items);
    layout_.items ? lists_.add(list, line, problem_) : use_entries(row);
    if (layout_.cost) costs_.add(text_in(row, layout_.cost), line, problem_);
    const std::string name = text_in(row, layout_.name);
    const std::string text =
        layout_.items || !name.empty() ? list : with_plain_spaces(std::string(trim(row.text)));
    problem_.end_option(text, name);
  }

  /// A stray separator moves the later cells from under their headings. So a row may differ in length from
  /// the others only at an end that is not read.
  [[nodiscard]] bool fits(const RawRow& row) const {
    const std::size_t last_entry = layout_.entries.empty() ? 0 : layout_.entries.back();
    const std::size_t read = 1 + std::max({last_entry, layout_.name.value_or(0), layout_.cost.value_or(0),
                                           layout_.items.value_or(0)});
    if (row.fields.size() < read) return false;
    const auto is_empty_from = [&](std::size_t column) {
      return RawRow{"", row.fields.subspan(std::min(column, row.fields.size()))}.is_empty();
    };
    if (row.fields.size() > layout_.width)
      return (layout_.items || !layout_.has_given_columns()) && is_empty_from(read) &&
             (layout_.items || row.fields.size() == read + 1);
    return names_.empty() || is_empty_from(names_.size());
  }

  /// As in MATLAB's [1 0; 0 1].
  void refuse_joined_rows(std::string_view line) const {
    const auto closing =
        std::ranges::find_if(line, [](char c) { return c == ']' || c == '}' || c == ')' || c == ';'; });
    if (std::any_of(closing, line.end(), is_digit))
      problem_.fail("this line holds several rows; give each a line, or square brackets");
  }

  void use_entries(const RawRow& row) {
    for (std::size_t item = 0; item < layout_.entries.size(); ++item) {
      const std::size_t column = layout_.entries[item];
      const char entry = matrix_entry(row[column]);
      if (entry == '1') problem_.use(item);
      if (entry != kNoEntry) continue;
      const std::string name = names_.empty() ? std::to_string(column + 1) : quote(names_[column]);
      problem_.fail(fmt::format(
          "a row of a matrix may hold only 0 and 1, not {} as in column {}; if that is no item, give it to "
          "{}{}",
          quote(problem_.as_names(row[column])), name,
          layout_.name && layout_.cost ? "--skip-columns"
                                       : "--name-column, --cost-column, --items-column or --skip-columns",
          advice()));
    }
    if (!std::ranges::all_of(layout_.margins, [&](std::size_t column) { return is_blank_cell(row[column]); }))
      problem_.fail("this row has an entry in a column that has no heading, or was empty so far");
  }

  [[nodiscard]] const char* advice() const {
    return layout_.has_given_columns() ? "" : "; if this is no matrix, give --input-format";
  }

  Input& input_;
  ProblemBuilder& problem_;
  const TableLayout layout_;
  const std::vector<std::string>& names_ = layout_.heading.names;
  CostColumn costs_{layout_.heading.separator};
  ListColumn lists_;
};

}  // namespace

void read_option_table(Input& input, const CoverReadOptions& options, ProblemBuilder& problem) {
  OptionTable(input, options, problem).read();
}

}  // namespace quadrille::io
