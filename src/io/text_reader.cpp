#include "io/text_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/unicode.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kMaxQuotedLines = 80;

bool is_comment(std::string_view text) {
  const std::size_t after_id = text.find_first_not_of("0123456789", 1);
  const bool is_numbered_puzzle =
      text.size() > 81 && after_id > 1 && after_id < 9 && text.find_first_of(",;\t ") == after_id;
  return (text.starts_with('#') && !is_numbered_puzzle) || text.starts_with("//");
}

/// Rules may have dots at their corners, but they have more dashes.
bool is_rule(std::string_view text) {
  if (text.find_first_not_of("-=_*~+|:.' \t") != std::string_view::npos) return false;
  return std::ranges::count(text, '.') * 3 <=
         std::ranges::count_if(text, [](char c) { return c == '-' || c == '='; });
}

/// The fields as a row of cells, one each. One field that is no cell makes a damaged row; more make a title.
std::optional<Cells> cells_of_fields(const Fields& fields) {
  if (fields.size() < Shape::kMinSize) return std::nullopt;
  Cells cells;
  std::size_t damaged = 0;
  std::size_t numbers = 0;
  for (const std::string& field : fields) {
    const std::vector<std::string_view> words = split_words(field);
    const auto cell = words.size() > 1 ? std::nullopt : single_cell(words.empty() ? "" : words[0]);
    if (field.size() > 12) return std::nullopt;
    damaged += cell ? 0 : 1;
    numbers += cell >= kNumber ? 1 : 0;
    cells += cell.value_or(kForeign);
  }
  return damaged == 0 || (damaged == 1 && numbers != 0) ? std::optional(cells) : std::nullopt;
}

}  // namespace

void TextReader::add_line(std::size_t number, std::string_view text) {
  if (try_plain_line(number, text)) return;
  if (text.size() > kMaxRecordBytes) {
    finish();
    decoder_.reject(number, fmt::format("the line is longer than the limit of {} KB for a record",
                                        kMaxRecordBytes >> 10U));
    return;
  }
  std::string ascii = to_ascii(text);
  if (!quoted_.empty()) {
    continue_quoted_field({number, std::move(ascii)});
  } else if (is_comment(trim(ascii))) {
    blocks_.add_blank_line();
    sheet_.add_blank_line();
  } else if (const std::optional<Fields> fields = split_fields(ascii)) {
    classify(number, ascii, *fields);
  } else {
    quoted_.push_back({number, std::move(ascii)});
  }
}

void TextReader::finish() {
  while (!quoted_.empty()) abandon_quoted_field();
  end_grids();
  note_length(0, 0);
}

bool TextReader::try_plain_line(std::size_t number, std::string_view text) {
  constexpr std::size_t kCells = 81;
  if (text.size() < kCells || !blocks_.empty() || !sheet_.empty() || !quoted_.empty() ||
      even_lines_.titles != 0)
    return false;
  const std::string_view rest = text.substr(kCells);
  const bool may_hold_another = rest.size() > kCells / 2 || !decoder_.options().column.empty();
  if (may_hold_another && !table_.puzzle_leads()) return false;
  if (!rest.empty() && (rest.find_first_of(" \t,;:") != 0 || rest.find('"') != std::string_view::npos))
    return false;
  return decoder_.accept_plain(number, std::span(text).first<kCells>(), may_hold_another);
}

void TextReader::continue_quoted_field(Line line) {
  const bool has_quote = line.text.find('"') != std::string::npos;
  quoted_.push_back(std::move(line));
  std::size_t bytes = 0;
  for (const Line& held : quoted_) bytes += held.text.size();
  if (bytes > kMaxRecordBytes || quoted_.size() > kMaxQuotedLines) {
    abandon_quoted_field();
  } else if (has_quote) {
    std::string record = quoted_[0].text;
    bool swallows_puzzle = false;
    for (const Line& next : std::span(quoted_).subspan(1)) {
      record.append("\n").append(next.text);
      for (const Table::Candidate& candidate : table_.candidates_in({next.text})) {
        swallows_puzzle =
            swallows_puzzle || (candidate.cells.size() > kLongestRow && &next != &quoted_.back());
      }
    }
    // The quotes must pair up. Otherwise the one that "closes" the field opens a field of a later record.
    const bool paired = std::ranges::count(record, '"') % 2 == 0;
    const std::optional<Fields> fields = split_fields(record);
    if (fields && paired && !swallows_puzzle) {
      classify(std::exchange(quoted_, {})[0].number, record, *fields);
      return;
    }
    if (fields || swallows_puzzle) abandon_quoted_field();
  }
}

/// The damage is the first line's alone, so the others are read again.
void TextReader::abandon_quoted_field() {
  const std::vector<Line> lines = std::exchange(quoted_, {});
  end_grids();
  decoder_.reject(lines[0].number, "a quote is opened here and never closed");
  for (const Line& line : std::span(lines).subspan(1)) add_line(line.number, line.text);
}

void TextReader::classify(std::size_t number, const std::string& text, const Fields& fields) {
  if (std::optional<Cells> cells = cells_of_fields(fields)) {
    note_length(number, 0);
    if (cells->size() > kLongestRow || decoder_.options().format == InputFormat::line) {
      if (cells->find_first_not_of(kEmptyField) == Cells::npos) return;
      end_grids();
      decoder_.accept(number, *cells);
    } else {
      blocks_.finish();
      sheet_.add_row({number, std::move(*cells)});
    }
    return;
  }

  const std::string_view content = trim(std::string_view(text).substr(0, text.find(" #")));
  Cells cells = cells_of(content);
  if (cells.empty() && content.find_first_of("|+=") == std::string_view::npos) {
    blocks_.add_blank_line();
    sheet_.add_blank_line();
    return;
  }
  if (is_rule(content)) {
    blocks_.add_rule({number, std::move(cells)});
    return;
  }

  note_length(number, content.size());
  std::vector<Table::Candidate> candidates = table_.candidates_in(fields);
  const bool is_alone =
      candidates.empty() || (candidates.size() == 1 && candidates[0].cells.size() == cells.size());
  const bool lacks_puzzle = candidates.empty() && table_.expects_puzzle_in(fields);
  if (cells.size() <= kLongestRow && is_alone && !lacks_puzzle && decoder_.looks_like_cells(cells)) {
    sheet_.finish();
    blocks_.add_row({number, std::move(cells)});
    return;
  }
  end_grids();
  // Rows of a grid with commas between them.
  if (candidates.empty() && cells.size() > kLongestRow && decoder_.looks_like_cells(cells)) {
    candidates.push_back({0, std::move(cells)});
  }
  if (candidates.empty() && !lacks_puzzle) {
    table_.note_title(fields);
    even_lines_.titles += std::ranges::any_of(content, is_digit) ? 1 : 0;
  } else {
    table_.decode(number, fields, std::move(candidates));
  }
}

void TextReader::note_length(std::size_t number, std::size_t length) {
  if (length == even_lines_.length) return;
  if (even_lines_.titles >= 4)
    decoder_.reject(even_lines_.first,
                    "these lines look like a grid, but need a mark for each blank and no labels");
  even_lines_ = {number, length, 0};
}

void TextReader::end_grids() {
  blocks_.finish();
  sheet_.finish();
}

}  // namespace quadrille::io
