#include "io/answer_file.hpp"

#include "io/answers.hpp"
#include "io/guesses/guesses.hpp"
#include "io/variants/drawings.hpp"

namespace quadrille::io {
namespace {

bool is_row_of(std::string_view line, int size) {
  if (std::ssize(line) > std::ptrdiff_t{6} * size) return false;
  const Cells cells = cells_of(line);
  return std::ssize(cells) == size && looks_like_cells(cells, "");
}

/// Not `# 7,ANSWER`, which is a row with its id.
bool is_comment_among_answers(std::string_view line) {
  return trim(line).starts_with('#') && is_comment(line, std::nullopt);
}

/// Below a header, a line that has a row's shape is a row.
bool is_between_answers(const RawRow& row) {
  if (row.separator() != 0 && row.fields.size() == row.heading->names.size()) return false;
  const std::string_view line = trim(row.text);
  return is_comment_among_answers(line) || (line.size() > 2 && is_rule(line));
}

/// The line is the header if it could be nothing else.
Heading heading_for(std::string_view line) {
  const char likeliest = likeliest_separator(line);
  Heading title(line.find(likeliest) != kNowhere ? likeliest : '\0', line);
  const auto is_name = [](const std::string& name) { return std::ranges::count_if(name, is_digit) <= 3; };
  const bool is_header = !title.names.empty() && !line.starts_with('-') &&
                         std::ranges::all_of(title.names, is_name) && !is_no_answer(title.names.back()) &&
                         !std::ranges::all_of(folded(line), is_digit) &&
                         !looks_like_cells(cells_of(line), "");
  return is_header ? title : Heading(title.separator);
}

struct AnswerHead {
  enum Format : std::uint8_t { table, grids, json } format = table;
  Heading heading = Heading();
  std::size_t first_line = 1;
};

/// The first answer settles the format. Lines that say that there is none could be in any.
AnswerHead head_of_answers(Input& input, const Shape& shape) {
  const int size = shape.size();
  const Input::Lookahead lookahead(input);
  AnswerHead head;
  for (bool is_first = true; input.line_number() < kHeadLines;) {
    const std::optional<std::string_view> whole = input.next_line();
    if (!whole) break;
    const std::string_view line = trim(*whole);
    if (is_comment_among_answers(line) || (line.size() > 2 && is_rule(line))) continue;
    if (shape.is_square() ? is_row_of(line, size) : begins_drawing(line, shape)) return {AnswerHead::grids};
    if (line.find_first_of("[{") == 0 && find_json_start(line) == 0) return {AnswerHead::json};
    const Heading heading = heading_for(line);
    if (std::exchange(is_first, false) && !heading.header.empty())
      head = {AnswerHead::table, heading, input.line_number() + 1};
    if (std::ssize(line) < std::ptrdiff_t{size} * size || !heading.header.empty()) continue;
    if (head.heading.names.size() < 2) head.heading.separator = heading.separator;
    break;
  }
  return head;
}

}  // namespace

std::optional<RawRow> AnswerFile::next(const Shape& shape) {
  size_ = shape.size();
  if (!std::exchange(has_begun_, true)) {
    const AnswerHead head = head_of_answers(lines_, shape);
    lines_.skip_to(head.first_line);
    if (head.format == AnswerHead::json) json_.emplace(lines_, static_cast<Tree&>(*this));
    if (head.format == AnswerHead::table) table_.emplace(lines_, head.heading);
  }
  if (json_) return next_in_json(*json_);
  if (!table_) return shape.is_square() ? next_grid() : next_drawn(shape);
  std::optional<RawRow> row = table_->next();
  while (row && is_between_answers(*row)) row = table_->next();
  return row;
}

/// Between grids stand empty lines and titles.
std::optional<RawRow> AnswerFile::next_grid() {
  grid_.clear();
  for (int rows = 0; const std::optional<std::string_view> whole = lines_.next_line();) {
    const std::string_view line = trim(*whole);
    if (line.starts_with('#') || (line.size() > 2 && is_rule(line))) continue;
    if (const Cells cells = cells_of(line); std::ssize(cells) == size_ && looks_like_cells(cells, "")) {
      grid_.append(line) += ' ';
      if (++rows == size_) break;
    } else if (rows != 0) {
      break;
    }
  }
  fields_ = {grid_};
  return grid_.empty() ? std::nullopt : std::optional(RawRow{grid_, fields_});
}

std::optional<RawRow> AnswerFile::next_drawn(const Shape& shape) {
  const std::optional<Reading> drawing = next_drawing(lines_, shape);
  if (!drawing) return std::nullopt;
  grid_.clear();
  for (const Symbol cell : drawing->cells)
    grid_ += is_blank_mark(cell) ? '.' : static_cast<char>(as_character(cell));
  fields_ = {grid_};
  return RawRow{grid_, fields_};
}

std::optional<RawRow> AnswerFile::next_in_json(JsonReader& json) {
  while (next_entry_ == entries_.size()) {
    entries_ = {};
    next_entry_ = 0;
    has_value_ = false;
    if (!json.read_line() && entries_.size() == 0) return std::nullopt;
  }
  return entries_[next_entry_++];
}

/// A first value may be an array of all the answers, and so is any long one. Any other is one answer.
void AnswerFile::read_values(const Node& list) {
  const auto is_answer = [&](const Node& node) {
    return std::ssize(cells_in_field(text_of(node))) >= size_ * size_;
  };
  for (const Node& value : list.children) {
    const bool may_be_list = !std::exchange(has_listed_, true) && value.kind == Node::array;
    if (value.is_long || (may_be_list && std::ranges::any_of(value.children, is_answer))) {
      read_values(value);
    } else if (list.kind == Node::array || is_answer(value)) {
      entries_.add(row_of(value));
    }
  }
  has_value_ = true;
}

/// A line of JSON Lines is a garbled answer. A list keeps the answers that it has so far.
void AnswerFile::read_broken(std::size_t /*line*/, std::string_view text, const std::string& /*cause*/) {
  while (!open_.back().is_long && (open_.size() > 2 || has_listed_)) open_.pop_back();
  const auto is_whole = [&](const Node& node) { return std::ssize(text_of(node)) >= size_ * size_; };
  if (!open_.back().is_long &&
      (open_.back().kind != Node::array || std::ranges::none_of(open_.back().children, is_whole)))
    open_.pop_back();
  hand_over();
  open_.resize(1);
  has_value_ = entries_.size() != 0;
  if (!text.empty()) read_stray_text(text);
}

void AnswerFile::read_stray_text(std::string_view text) {
  if (has_value_ || is_comment_among_answers(text)) return;
  split_words(text, fields_);
  entries_.add({text, fields_});
}

}  // namespace quadrille::io
