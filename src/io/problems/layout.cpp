// The head of a table of options: titles, then perhaps a header or a line of sizes, then the rows.

#include <fmt/format.h>

#include <map>
#include <set>

#include "io/problems/builder.hpp"
#include "io/problems/head.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

struct SampleRow {
  std::size_t line;
  std::size_t next_line;
  std::string text;
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};
using Sample = std::vector<SampleRow>;

bool is_marked(std::string_view line) {
  line = trim(line);
  return uncommented(line).empty() || line.starts_with("# ") || line.starts_with("% ") ||
         line.starts_with("```");
}

/// The first rows that are not empty.
Sample sample_of(Input& input, char separator, bool has_only_entries) {
  const Input::Lookahead lookahead(input);
  Table table(input, Heading(separator));
  Sample sample;
  Fields fields;
  for (std::size_t bytes = 0; sample.size() < kHeadLines && (bytes < kHeadBytes || sample.size() < 3);) {
    const std::optional<RawRow> row = table.next();
    if (!row) break;
    bytes += row->text.size() + 1;
    fields.assign(row->fields.begin(), row->fields.end());
    if (has_only_entries || separator == 0) split_entries(row->text, separator, fields);
    if (std::ranges::all_of(fields, &std::string_view::empty)) continue;
    sample.push_back({table.line(), input.line_number() + 1, std::string(row->text), {}});
    for (const std::string_view field : fields)
      sample.back().cells.emplace_back(trim(with_plain_spaces(unquoted(field))));
  }
  return sample;
}

/// The commonest number of cells, and how many rows have it. Of two as common, the smaller.
std::pair<std::size_t, std::size_t> usual_length(std::span<const SampleRow> rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const SampleRow& row : rows) ++counts[row.cells.size()];
  if (counts.empty()) return {0, 0};
  return *std::ranges::max_element(counts, {}, [](auto entry) { return entry.second; });
}

/// The one that gives the most rows the same number of fields. Zero for words.
char separator_of(Input& input, bool has_only_entries) {
  char best = 0;
  std::size_t most = 0;
  for (const char separator : {'\t', ';', ','}) {
    Sample rows = sample_of(input, separator, has_only_entries);
    const auto is_whole = [](const SampleRow& row) { return row.cells.size() < 2; };
    const auto below_titles = rows.end() - std::ranges::find_if_not(rows, is_whole);
    // Commas also stand within a printed row, and a semicolon after one.
    const bool is_printed =
        has_only_entries && !rows.empty() &&
        (rows.back().text.find_first_of("[]{}()") != kNowhere || rows.back()[0].find(' ') != kNowhere) &&
        matrix_entries(split_words(uncommented(rows.back().text))).find(kNoEntry) == kNowhere;
    std::erase_if(rows, is_whole);
    const std::size_t alike = usual_length(rows).second;
    if (is_printed || std::ssize(rows) * 2 <= below_titles || alike <= most) continue;
    best = separator;
    most = alike;
  }
  return best;
}

class LayoutFinder {
 public:
  LayoutFinder(Input& input, const CoverReadOptions& options) : input_(input), options_(options) {
    std::vector<std::string> given = options.skip_columns;
    given.insert(given.end(), {options.name_column, options.cost_column, options.items_column});
    std::erase(given, "");
    char separator = separator_of(input, given.empty());
    if (separator == 0 && !options.items_column.empty()) separator = '\t';  // The lists are the only column.
    layout_.heading = Heading(separator);
    sample_ = sample_of(input, separator, given.empty());
    if (sample_.empty()) input.refuse("there are no rows; see --input-format");
    const bool has_names =
        !std::ranges::all_of(given, [](const std::string& name) { return whole_number(name).has_value(); });
    if (has_names) find_named_header(given);
    find_given_columns(given);
    if (!has_names) layout_.items ? find_first_list() : find_first_entries();
    layout_.first_line = header_ != nullptr ? header_->next_line : sample_[first_].line;
    layout_.width = std::max(usual_length(rows()).first, layout_.heading.names.size());
    if (!layout_.items) find_entry_columns();
  }

  [[nodiscard]] const TableLayout& layout() const { return layout_; }

 private:
  [[nodiscard]] std::span<const SampleRow> rows() const { return std::span(sample_).subspan(first_); }
  [[nodiscard]] char separator() const { return layout_.heading.separator; }

  void set_header(const SampleRow& row) {
    if (!is_utf8(row.text)) input_.fail(kNotUtf8, row.line);
    header_ = &row;
    first_ = header_ + 1 - sample_.data();
    layout_.heading.header = row.text;
    layout_.heading.names = row.cells;
  }

  /// The first row that has the most of the names. A comment must have more of them than any other row.
  void find_named_header(Lines given) {
    const auto merit = [&](const SampleRow& row) {
      Heading heading;
      heading.names = row.cells;
      const auto has = [&](const std::string& name) {
        return heading.find(name).value_or(kNowhere) < row.cells.size();
      };
      return std::pair(std::ranges::count_if(given, has), !is_marked(row.text));
    };
    set_header(*std::ranges::max_element(sample_, {}, merit));
  }

  void find_given_columns(Lines given) {
    std::size_t widest = 0;
    for (const SampleRow& row : sample_) widest = std::max(widest, row.cells.size());
    for (const std::string& name : given) {
      if (layout_.heading.find(name).value_or(widest) < widest) continue;
      for (const SampleRow& row : sample_) {
        if (!is_utf8(row.text)) input_.fail(kNotUtf8, row.line);
      }
      input_.refuse("there is no column " + quote(name));
    }
    layout_.name = layout_.heading.find(options_.name_column);
    layout_.cost = layout_.heading.find(options_.cost_column);
    layout_.items = layout_.heading.find(options_.items_column);
    for (const std::string& name : options_.skip_columns)
      layout_.skipped.push_back(layout_.heading.find(name).value_or(kNowhere));
  }

  [[nodiscard]] bool is_given(std::size_t column) const {
    return column == layout_.name || column == layout_.cost ||
           std::ranges::count(layout_.skipped, column) != 0;
  }

  [[nodiscard]] bool has_cost(const SampleRow& row) const {
    const std::string_view cost = row[layout_.cost.value_or(kNowhere)];
    return std::ranges::any_of(cost, is_digit) && cost.find_first_not_of("0123456789+-.,eE") == kNowhere;
  }

  /// The first line that fills the given columns is the header or the first row. Its cost says which, or else
  /// an item that it shares with a later row.
  void find_first_list() {
    const std::size_t items = layout_.items.value_or(0);
    const auto is_title = [&](const SampleRow& row) {
      return row[items].empty() || (layout_.cost && *layout_.cost >= row.cells.size()) ||
             (is_marked(row.text) &&
              row.cells.size() < std::max<std::size_t>(sample_.back().cells.size(), 2));
    };
    while (first_ + 1 < sample_.size() && is_title(sample_[first_])) ++first_;
    const SampleRow& first = sample_[first_];
    std::set<std::string_view> later_items;
    for (const SampleRow& row : rows().subspan(1)) later_items.merge(words_of(row[items]));
    const auto is_shared = [&](std::string_view item) { return later_items.contains(item); };
    const bool is_list =
        first[items].find_first_of("[{(") == 0 || std::ranges::any_of(words_of(first[items]), is_shared);
    if (has_cost(first) || is_list || rows().size() == 1) return;
    if (layout_.cost ? first[*layout_.cost].empty() : folded(first[items]) != "items") {
      input_.fail(quote(first[items]) +
                      " could be a heading or an option; give --items-column by its heading, and add a "
                      "header if there is none",
                  first.line);
    }
    set_header(first);
  }

  static std::set<std::string_view> words_of(std::string_view cell) {
    const Fields words = split_words(cell);
    return {words.begin(), words.end()};
  }

  [[nodiscard]] Fields other_cells(const SampleRow& row) const {
    Fields cells;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (!is_given(column)) cells.push_back(row[column]);
    }
    return cells;
  }

  /// As in 0,1,2 or 1,2,3. Over two columns, 0,1 is a header only if a given column shows that.
  [[nodiscard]] bool numbers_columns(const SampleRow& row) const {
    Fields cells = other_cells(row);
    std::erase(cells, "");
    const std::uint32_t first = cells.empty() ? 2 : whole_number(cells[0]).value_or(2);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (whole_number(cells[column]) != first + column) return false;
    }
    const bool is_shown = layout_.cost ? !has_cost(row) && !row[*layout_.cost].empty()
                                       : row[0].empty() && row.cells.size() == 3;
    return first <= 1 && cells.size() >= 2 && (first + cells.size() > 2 || is_shown);
  }

  /// Even a damaged one, which must not pass for a title or a header.
  [[nodiscard]] bool is_row_of_matrix(const SampleRow& row, std::size_t width) const {
    const std::string entries = matrix_entries(other_cells(row));
    const auto bits = std::ranges::count_if(entries, is_digit);
    const auto others = std::ranges::count(entries, kNoEntry);
    const std::string_view text = trim(row.text);
    if (numbers_columns(row) || (is_marked(text) && row.cells.size() != width)) return false;
    if (std::ssize(text) > 3 &&
        std::ranges::count(text, '0') + std::ranges::count(text, '1') + 1 == std::ssize(text))
      return true;
    return (has_cost(row) && bits + others != 0 && row.cells.size() == width) ||
           (bits != 0 && bits >= others && (others == 0 || bits > 1 || row.cells.size() == width));
  }

  /// Where fields are separated, the header is the first line that names as many columns as the rows fill, so
  /// that a row below it is a row however damaged. Otherwise it can only be the line just above the rows.
  void find_first_entries() {
    const std::size_t width = usual_length(std::span(sample_).subspan(sample_.size() / 2)).first;
    while (first_ + 1 < sample_.size() && !is_row_of_matrix(sample_[first_], width)) ++first_;
    const std::size_t filled = filled_columns().size();
    const auto count_names = [&](const SampleRow& row) {
      const Fields cells = other_cells(row);
      return is_marked(row.text) && row.cells.size() != width ? 0
                                                              : cells.size() - std::ranges::count(cells, "");
    };
    const auto titles = std::span(sample_).first(first_);
    if (titles.empty() || take_sizes(titles.back(), filled)) return;
    const auto is_header = [&](const SampleRow& row) {
      return separator() != 0 && count_names(row) >= std::max<std::size_t>(filled, 2) &&
             row.cells.size() <= width && !is_marked(row.text);
    };
    const std::size_t names = count_names(titles.back());
    if (const auto header = std::ranges::find_if(titles, is_header); header != titles.end()) {
      set_header(*header);
    } else if (separator() != 0 ? names >= std::min<std::size_t>(filled, 2) && names != 0 : names == filled) {
      set_header(titles.back());
    }
  }

  /// The numbers of rows and columns in either order, or one of them.
  bool take_sizes(const SampleRow& line, std::size_t columns) {
    const Fields sizes = split_words(line.text);
    if (sizes.size() > 2 || line.text.find_first_not_of("0123456789 \t") != kNowhere ||
        numbers_columns(line) || sizes.empty())
      return false;
    const bool are_columns_first = whole_number(sizes.front()) == columns;
    if (sizes.size() == 2 && !are_columns_first && whole_number(sizes[1]) != columns)
      input_.fail(fmt::format("{} columns were promised, and {} found", sizes[1], columns), line.line);
    if (sizes.size() == 2 || !are_columns_first)
      layout_.promised_rows = whole_number(sizes[are_columns_first ? 1 : 0]);
    return true;
  }

  [[nodiscard]] std::set<std::size_t> filled_columns() const {
    const std::size_t width =
        separator() == 0 && !rows().empty() ? rows()[0].cells.size() : usual_length(rows()).first;
    std::set<std::size_t> filled;
    for (std::size_t column = 0; column < width; ++column) {
      if (!is_given(column) &&
          std::ranges::any_of(rows(), [&](const SampleRow& row) { return !row[column].empty(); }))
        filled.insert(filled.end(), column);
    }
    return filled;
  }

  /// A column that has no name and is empty in the first rows is a margin, unless empty cells are this
  /// matrix's zeros.
  void find_entry_columns() {
    if (separator() == 0 && header_ == nullptr) layout_.width = rows()[0].cells.size();
    const std::set<std::size_t> filled = filled_columns();
    bool has_zeros = false;
    bool has_gaps = false;
    for (const SampleRow& row : rows()) {
      const std::string entries = matrix_entries(other_cells(row));
      has_zeros = has_zeros || entries.find('0') != kNowhere;
      has_gaps = has_gaps || std::cmp_less(std::ranges::count(entries, '1'), filled.size());
    }
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (is_given(column)) continue;
      const bool is_named = header_ != nullptr && !(*header_)[column].empty();
      if (header_ != nullptr && !is_named && filled.contains(column)) {
        input_.fail(fmt::format("column {} has no heading; if it holds no item, give its number to "
                                "--name-column or --skip-columns",
                                column + 1),
                    header_->line);
      }
      const bool is_item =
          is_named || filled.contains(column) || (header_ == nullptr && !has_zeros && has_gaps);
      (is_item ? layout_.entries : layout_.margins).push_back(column);
    }
  }

  Input& input_;
  const CoverReadOptions& options_;
  Sample sample_;
  std::size_t first_ = 0;  // The sample's first row that is an option.
  const SampleRow* header_ = nullptr;
  TableLayout layout_{Heading()};
};

}  // namespace

TableLayout layout_of_table(Input& input, const CoverReadOptions& options) {
  return LayoutFinder(input, options).layout();
}

void split_entries(std::string_view line, char separator, Fields& fields) {
  line = is_marked(line) ? "" : uncommented(line);
  const std::string_view digits = trim(line);
  if (separator != 0 || !std::ranges::all_of(digits, [](char c) { return c == '0' || c == '1'; })) {
    split_row(line, separator, fields);
    return;
  }
  fields.resize(digits.size());
  for (std::size_t column = 0; column < digits.size(); ++column) fields[column] = {&digits[column], 1};
}

}  // namespace quadrille::io
