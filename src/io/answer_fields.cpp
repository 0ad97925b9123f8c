#include <fmt/format.h>

#include "io/answers.hpp"
#include "io/grid_writer.hpp"
#include "io/puzzles/reading.hpp"
#include "io/variants/drawings.hpp"
#include "io/variants/variants.hpp"

namespace quadrille::io {

constexpr Value kNoValue = 0xFF;

bool is_no_answer(std::string_view text) {
  constexpr std::array kWords = {"", "null", "none", "nan", "na"};
  return text.size() <= 4 && std::ranges::find(kWords, folded(text)) != kWords.end();
}

AnswerFields::AnswerFields(std::string source, std::string column, const Shape& shape,
                           const Notation& notation)
    : source_(std::move(source)), column_(std::move(column)), shape_(shape), symbols_(notation.symbols) {
  value_of_.fill(kNoValue);
  value_of_['.'] = value_of_['0'] = kBlank;
  for (std::size_t i = 0; i < symbols_.size(); ++i)
    value_of_[static_cast<unsigned char>(symbols_[i])] = i + 1;
}

std::optional<std::size_t> AnswerFields::named_column(const RawRow& row) const {
  if (!column_.empty()) return row.find(column_);
  for (const std::string_view name : {"solution", "answer", "solutions", "answers"}) {
    if (const std::optional<std::size_t> column = row.find(name)) return column;
  }
  return std::nullopt;
}

std::string_view AnswerFields::answer_in(const RawRow& row, const sudoku::Puzzle& puzzle, bool is_apart) {
  if (row.heading == nullptr || row.heading != known_heading_) known_column_ = named_column(row);
  known_heading_ = row.heading;
  std::string_view text;
  if (known_column_) {
    text = row[*known_column_];
  } else if (!column_.empty()) {
    if (row.text.empty() && !is_apart)
      throw InputError(fmt::format("{}: {} cannot be looked up, as {}", source_, quote(column_), kNoRow));
    if (!row.is_object()) throw InputError(source_ + ": there is no column " + quote(column_));
  } else if (const std::optional<Reading> link =
                 is_apart ? std::nullopt : read_variant_line(0, trim(row.text))) {
    const std::vector<std::size_t> grids = other_grids(row, "");
    packed_answer_ = link->variant ? link->variant->solution : "";
    text = grids.empty() ? packed_answer_ : row[grids.back()];
  } else if (const std::string_view own = puzzle_in(row, puzzle); is_apart || !own.empty()) {
    // Unless the puzzle's own field is known, any grid in the row may be the puzzle.
    const std::vector<std::size_t> grids = other_grids(row, own);
    if (!grids.empty()) text = row[grids[0]];
    if (const auto other = std::ranges::find_if(grids, [&](std::size_t c) { return row[c] != text; });
        other != grids.end()) {
      throw InputError(
          fmt::format("{}: columns {} and {} could both be the answer; name the one with --answers, or leave "
                      "out the other",
                      source_, grids[0] + 1, *other + 1));
    }
    // Its cells may stand apart, or it may be garbled.
    if (is_apart && text.empty() && !row.is_object() &&
        (row.heading == nullptr || row.heading->names.size() <= 1))
      text = std::ssize(row.fields) >= shape_.size() || row.fields.empty() ? row.text : row[0];
  }
  return is_no_answer(text) ? "" : text;
}

std::string_view AnswerFields::puzzle_in(const RawRow& row, const sudoku::Puzzle& puzzle) {
  const auto holds = [&](std::string_view text) {
    if (!puzzle.pencilmarks.empty()) return text.size() > 2 * puzzle.givens.size();
    try {
      return text.size() >= puzzle.givens.size() && std::ranges::equal(read(text), puzzle.givens);
    } catch (const std::invalid_argument&) {
      return false;
    }
  };
  for (const std::string_view field : row.fields) {
    if (holds(field)) return field;
  }
  return std::ssize(row.fields) >= shape_.size() && holds(row.text) ? row.text : "";
}

std::vector<std::size_t> AnswerFields::other_grids(const RawRow& row, std::string_view puzzle_text) const {
  std::vector<std::size_t> grids;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    const std::string_view text = row[column];
    if (text.size() < kShortestPuzzle || std::ssize(text) * 2 < shape_.cell_count() ||
        text.data() == puzzle_text.data())
      continue;
    // One of nothing but cells is an answer, even if it is cut short. A jigsaw's may also be its map.
    const bool is_plain =
        std::ranges::all_of(text, [&](unsigned char c) { return value_of_[c] != kNoValue; });
    if (!is_plain || shape_.has(Rule::regions)) {
      const Cells cells = cells_in_field(text);
      const bool is_near = std::abs(std::ssize(cells) - shape_.cell_count()) <= shape_.size();
      if (is_region_map(cells) || !(is_plain || (is_near && looks_like_cells(cells, symbols_)))) continue;
    }
    grids.push_back(column);
  }
  return grids;
}

std::span<const Value> AnswerFields::read(std::string_view text) {
  if (std::ssize(text) == shape_.cell_count() && !symbols_.empty()) {
    values_.resize(text.size());
    std::ranges::transform(text, values_.begin(), [&](unsigned char c) { return value_of_[c]; });
    if (std::ranges::find(values_, kNoValue) == values_.end()) return values_;
  }
  Cells cells = cells_in_field(text);
  if (!shape_.is_square()) cells = without_gaps(cells, shape_, 0, shape_.rows()).value_or(cells);
  const int count = static_cast<int>(cells.size());
  if (count != shape_.cell_count()) {
    const bool is_short = count < shape_.cell_count();
    throw std::invalid_argument(
        fmt::format("the answer has {} of {} cells and {} {}", count, shape_.cell_count(),
                    is_short ? "ends before" : "goes on past",
                    sudoku::cell_name(shape_, is_short ? count : shape_.cell_count() - 1)));
  }
  read_values(std::move(cells), shape_, symbols_, settled_symbols_, values_);
  return values_;
}

std::string with_values(std::string_view text, const sudoku::Puzzle& puzzle, const Notation& notation) {
  Fields cells = split_words(text);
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
