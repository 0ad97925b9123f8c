#include "io/answer_file.hpp"

#include <algorithm>
#include <utility>

#include "io/answer_fields.hpp"
#include "io/fields.hpp"

namespace quadrille::io {
namespace {

bool is_comment_or_frame(std::string_view line) {
  return line.starts_with('#') || line == "[" || line == "]" || (line.size() > 2 && is_rule(line));
}

}  // namespace

std::optional<std::string_view> AnswerFile::next(int size) {
  if (next_entry_ < entries_.size()) return entries_[next_entry_++].text;
  grid_.clear();
  for (int rows = 0; const std::optional<std::string_view> whole = input_.next_line();) {
    std::string_view line = trim(*whole);
    if (is_comment_or_frame(line)) continue;
    const bool may_be_row = std::ssize(line) <= std::ptrdiff_t{6} * size && std::ssize(line) != size * size;
    const Cells cells = may_be_row || has_grids_ ? cells_of(line) : Cells();
    if (std::ssize(cells) == size && looks_like_cells(cells, "") && (has_grids_ || !has_lines_)) {
      if (!std::exchange(has_grids_, true))
        heading_ = std::make_shared<Heading>();  // What came above was a title.
      grid_.append(line) += ' ';
      if (++rows == size) return grid_;
    } else if (has_grids_) {
      if (rows != 0) return grid_;  // Between grids stand empty lines and titles.
    } else if (!heading_ && take_list(line, size)) {
      return entries_[next_entry_++].text;
    } else if (heading_ || !settle_heading(line)) {
      has_lines_ = true;
      if (line.starts_with('{') && line.ends_with("},")) line.remove_suffix(1);
      return line.starts_with('{') ? line : *whole;
    }
  }
  return grid_.empty() ? std::nullopt : std::optional<std::string_view>(grid_);
}

bool AnswerFile::take_list(std::string_view line, int size) {
  if (!line.starts_with('[') || !split_row({line}, entries_)) return false;
  const auto is_answer = [&](const Field& entry) {
    return std::ssize(cells_in_field(entry.text)) >= size * size;
  };
  if (std::ranges::none_of(entries_, is_answer)) entries_.clear();  // The rows or cells of one grid.
  if (!entries_.empty()) heading_ = std::make_shared<Heading>();
  return !entries_.empty();
}

bool AnswerFile::settle_heading(std::string_view line) {
  const char separator = likeliest_separator(line);
  Heading title(line.find(separator) != std::string_view::npos ? separator : '\0', line);
  const auto is_name = [](const std::string& name) { return std::ranges::count_if(name, is_digit) <= 3; };
  const bool is_header = !line.starts_with('{') && std::ranges::any_of(line, is_letter) &&
                         std::ranges::all_of(title.names, is_name) &&
                         !is_no_answer(title.names.empty() ? "" : title.names.back()) &&
                         !looks_like_cells(cells_of(line), "") && !line.starts_with('-');
  heading_ = std::make_shared<Heading>(is_header ? std::move(title) : Heading(title.separator, ""));
  return is_header;
}

}  // namespace quadrille::io
