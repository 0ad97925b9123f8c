#include "io/answer_fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/grid_writer.hpp"
#include "io/names.hpp"
#include "io/reading.hpp"

namespace quadrille::io {
namespace {

constexpr Value kNoValue = 0xFF;

std::vector<std::string> names_for(const std::string& column) {
  if (!column.empty()) return {column};
  return {"solution", "answer", "solutions", "answers"};
}

}  // namespace

bool is_no_answer(std::string_view text) {
  constexpr std::array kWords = {"", "null", "none", "nan", "na"};
  return text.size() <= 4 && std::ranges::find(kWords, folded(text)) != kWords.end();
}

AnswerFields::AnswerFields(std::string source, const std::string& column, const Shape& shape,
                           const Notation& notation)
    : source_(std::move(source)),
      column_(column),
      shape_(shape),
      finder_(names_for(column)),
      alphabet_(notation.symbols),
      symbols_(notation.symbols) {
  value_of_.fill(kNoValue);
  value_of_['.'] = value_of_['0'] = kBlank;
  for (std::size_t i = 0; i < symbols_.size(); ++i)
    value_of_[static_cast<unsigned char>(symbols_[i])] = i + 1;
}

std::string_view AnswerFields::answer_in(const RawRow& row, const sudoku::Puzzle& puzzle, bool is_apart) {
  split_row(row, fields_);
  std::string_view text;
  if (const std::optional<std::size_t> place = finder_.place_in(row, fields_)) {
    text = *place < fields_.size() ? fields_[*place].text : "";
  } else if (!column_.empty()) {
    if (row.text.empty() && !is_apart)
      throw InputError(fmt::format("{}: {} cannot be looked up, as {}", source_, quote(column_), kNoRow));
    if (!row.is_object()) throw InputError(source_ + ": there is no column " + quote(column_));
  } else if (!is_apart) {
    // Unless the puzzle's own field is known, any grid in the row may be the puzzle.
    const std::string_view own = puzzle_in(row, puzzle);
    if (!own.empty()) text = only_other_grid(own);
  } else if (text = only_other_grid(puzzle_in(row, puzzle));
             text.empty() && !fields_.empty() && !row.is_object()) {
    // Its cells may stand apart, or it may be garbled.
    const bool is_one_column = row.heading->names.size() <= 1;
    if (is_one_column) text = std::ssize(fields_) >= shape_.size() ? row.text : fields_[0].text;
  }
  return is_no_answer(text) ? "" : text;
}

std::string_view AnswerFields::puzzle_in(const RawRow& row, const sudoku::Puzzle& puzzle) {
  for (const Field& field : fields_) {
    if (holds(field.text, puzzle)) return field.text;
  }
  return std::ssize(fields_) >= shape_.size() && holds(row.text, puzzle) ? row.text : "";
}

bool AnswerFields::holds(std::string_view text, const sudoku::Puzzle& puzzle) try {
  if (text.size() < puzzle.givens.size()) return false;
  if (!puzzle.pencilmarks.empty()) return text.size() > 2 * puzzle.givens.size();
  return std::ranges::equal(read(text), puzzle.givens);
} catch (const std::invalid_argument&) {
  return false;
}

std::string_view AnswerFields::only_other_grid(std::string_view puzzle_text) {
  const auto is_cell = [&](unsigned char c) { return value_of_[c] != kNoValue; };
  const auto is_grid = [&](std::string_view text) {
    if (text.size() < kShortestPuzzle || std::ssize(text) * 2 < shape_.cell_count() ||
        text.data() == puzzle_text.data())
      return false;
    // One of nothing but cells is an answer, even if it is cut short. A jigsaw's may also be its map.
    const bool is_plain = std::ranges::all_of(text, is_cell);
    if (is_plain && !shape_.has(Rule::regions)) return true;
    const Cells cells = cells_in_field(text);
    const bool is_near = std::abs(std::ssize(cells) - shape_.cell_count()) <= shape_.size();
    return (is_plain || (is_near && looks_like_cells(cells, symbols_))) && !is_region_map(cells);
  };
  const Field* found = nullptr;
  for (const Field& field : fields_) {
    if (!is_grid(field.text)) continue;
    if (found != nullptr && found->text != field.text) {
      throw InputError(
          fmt::format("{}: columns {} and {} could both be the answer; name the one with --answers, or leave "
                      "out the other",
                      source_, found - fields_.data() + 1, &field - fields_.data() + 1));
    }
    found = &field;
  }
  return found != nullptr ? found->text : "";
}

std::optional<std::size_t> AnswerFields::third_grid(std::string_view puzzle_text,
                                                    std::string_view answer_text) const {
  const auto found = std::ranges::find_if(fields_, [&](const Field& field) {
    const char* const start = field.text.data();
    if (std::ssize(field.text) < shape_.cell_count() || start == puzzle_text.data() ||
        start == answer_text.data())
      return false;
    const Cells cells = cells_in_field(field.text);
    return std::ssize(cells) == shape_.cell_count() && looks_like_cells(cells, symbols_) &&
           !is_region_map(cells);
  });
  return found == fields_.end() ? std::nullopt : std::optional<std::size_t>(found - fields_.begin() + 1);
}

bool AnswerFields::read_quickly(std::string_view text) {
  if (std::ssize(text) != shape_.cell_count() || symbols_.empty()) return false;
  values_.resize(text.size());
  std::ranges::transform(text, values_.begin(), [&](unsigned char c) { return value_of_[c]; });
  return std::ranges::find(values_, kNoValue) == values_.end();
}

std::span<const Value> AnswerFields::read(std::string_view text) {
  if (read_quickly(text)) return values_;
  Cells cells = cells_in_field(text);
  const int count = static_cast<int>(cells.size());
  if (count != shape_.cell_count()) {
    const bool is_short = count < shape_.cell_count();
    throw std::invalid_argument(
        fmt::format("the answer has {} of {} cells and {} {}", count, shape_.cell_count(),
                    is_short ? "ends before" : "goes on past",
                    sudoku::cell_name(shape_, is_short ? count : shape_.cell_count() - 1)));
  }
  alphabet_.read(std::move(cells), shape_, values_);
  return values_;
}

std::string with_values(std::string_view text, const sudoku::Puzzle& puzzle, const Notation& notation) {
  std::vector<std::string_view> cells = split_words(text);
  if (cells.size() != puzzle.givens.size()) {
    cells.clear();
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\\')
        ++at;  // An escaped line end, in JSON.
      else if (!parts_words(text[at]))
        cells.push_back(text.substr(at, 1));
    }
  }
  std::string result;
  if (cells.size() != puzzle.givens.size() || !puzzle.pencilmarks.empty()) {
    write_line(result, puzzle, notation);
    return text.starts_with('[') ? '"' + result + '"' : result;
  }
  const auto blank = std::ranges::find_if(cells, [&](std::string_view cell) {
    return is_blank_mark(single_cell(cell).value_or('1')) && notation.symbols.find(cell) == std::string::npos;
  });
  std::size_t copied = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Value value = puzzle.givens[cell];
    const std::size_t start = cells[cell].data() - text.data();
    result += text.substr(copied, start - copied);
    result += value == kBlank && blank != cells.end() ? std::string(*blank) : symbol_of(value, notation);
    copied = start + cells[cell].size();
  }
  return result.append(text.substr(copied));
}

}  // namespace quadrille::io
