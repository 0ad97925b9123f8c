// Plain text. Each line is a comment, a rule, a row of a grid, a record, or else a title.

#include <utility>

#include "io/puzzles/columns.hpp"
#include "io/puzzles/head.hpp"
#include "io/puzzles/row_blocks.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kFewestOddRows = 4;  // Of a grid in an unknown style.

struct Line {
  std::size_t number;
  std::string raw;   // As it came.
  std::string text;  // In ASCII.
};

/// The 81 characters where this word of the text begins, if a word ends there.
std::string_view plain_word(std::string_view text, std::size_t word) {
  auto at = std::ranges::find_if_not(text, parts_words);
  for (; word != 0; --word)
    at = std::find_if_not(std::find_if(at, text.end(), parts_words), text.end(), parts_words);
  const std::string_view rest(at, text.end());
  return rest.size() > 81 && !parts_words(rest[81]) ? "" : rest.substr(0, 81);
}

/// A number alone on a line may be a count of the records below, or a label for each, or a record cut short.
class Numbering {
 public:
  static std::optional<std::size_t> number_in(std::string_view text) {
    if (text.ends_with('.') || text.ends_with(')') || text.ends_with(':')) text.remove_suffix(1);
    return text.size() <= (text.starts_with('0') ? 4 : 8) ? whole_number(text) : std::nullopt;
  }

  /// It is a title above the first record, and wherever an earlier number has led us to expect another.
  bool admits(std::size_t number, std::size_t records) {
    const std::size_t since = records - records_before_last_;
    const bool is_next_label = since == 1 && last_ && (labels_each_ || number > *last_);
    if (records != 0 && !is_next_label && (!last_ || since != *last_ || labels_each_)) return false;
    labels_each_ = is_next_label;
    last_ = number;
    records_before_last_ = records;
    return true;
  }

 private:
  std::optional<std::size_t> last_;
  std::size_t records_before_last_ = 0;
  bool labels_each_ = false;
};

/// Among grids of rows: one that has lost all but the start of its first.
bool is_start_of_grid(std::string_view text, const Cells& cells) {
  return (!Numbering::number_in(trim(text)) || text.starts_with("00")) && count_blanks(cells) != 0 &&
         cells.size() < kShortestPuzzle &&
         begins_like_record(text, {.columns = 81, .blank = text.find('.') != kNowhere ? '.' : '0'});
}

class TextReader {
 public:
  TextReader(const Head& head, Decoder& decoder)
      : decoder_(decoder), heading_(std::make_shared<Heading>(head.heading)) {}

  void add_line(std::size_t number, std::string_view text) {
    const bool may_be_comment = !text.empty() && text[0] != '.' && !is_digit(text[0]) && !is_letter(text[0]);
    if (text.size() > kMaxRecordBytes) {
      deliver(faulty(number, kRecordTooLong), text.size() <= 16 * kMaxRecordBytes ? text : "");
    } else if (may_be_comment && is_comment(to_ascii(text), layout_)) {
      blocks_.add_blank_line();
    } else if (may_be_comment && (trim(text).starts_with("{\"") || trim(text).starts_with("[{"))) {
      deliver(faulty(number, "this line is JSON, which cannot be mixed with other layouts"), text);
    } else if (!take_plain(number, text)) {
      classify({number, std::string(text), to_ascii(text)});
    }
  }

  void finish() {
    hold(blocks_.finish());
    release_held();
    end_even_titles();
  }

 private:
  /// The quick way, for a 9x9 puzzle that stands where the last one did.
  bool take_plain(std::size_t number, std::string_view text) {
    const bool is_idle = blocks_.empty() && !held_ && even_titles_ < kFewestOddRows;
    if (!is_idle || !layout_ || text.size() < 81 || text[0] == ':') return false;
    const std::string_view word =
        text.size() == 81 && layout_->column == 0 ? text : plain_word(text, layout_->column);
    if (!columns_.accept_plain(number, word, row_of(text))) return false;
    last_record_line_ = number;
    even_titles_ = 0;
    return true;
  }

  void classify(const Line& line) {
    const std::size_t comment = std::min(line.text.find(" #"), line.text.find(" % "));
    const std::string_view content = trim(std::string_view(line.text).substr(0, comment));
    if (passes_over(content)) return;
    if (const std::optional<Reading> marked = read_marked_record(line.number, content)) {
      deliver(*marked, line.raw);
      return;
    }
    if (take_sheet_row(line, std::string_view(line.text).substr(0, comment))) return;
    Cells cells = cells_of(content);
    if (cells.empty() && content.find_first_of("|+=") == kNowhere &&
        (content != "\"\"" || !is_among_records_)) {
      blocks_.add_blank_line();
    } else if (is_rule(content)) {
      blocks_.add_rule({line.number, std::move(cells)});
    } else if (!take_row_of_candidates(line, cells) && !take_if_record(line, cells) &&
               !take_if_row_is_due(line, cells)) {
      take_remainder(line, cells);
    }
  }

  /// SadMan's files keep the player's progress below the puzzle, and killer puzzles list their cages there.
  bool passes_over(std::string_view content) {
    const Fields words = split_words(content.substr(0, 20));
    const bool has_cages = words.size() == 1 && role_of(words[0], options_) == Role::more_rules &&
                           folded(words[0]).ends_with('s');  // "Killer" is the next grid's title.
    if (has_cages || content == "[State]" || content == "[PencilMarks]") {
      hold(blocks_.finish());
      if (held_ && has_cages) held_->fault = refusal_of_rule(words[0]);
      is_passing_over_ = is_passing_over_ || held_;
    } else if (content.empty() || content == "[Puzzle]") {
      is_passing_over_ = false;
    }
    return is_passing_over_;
  }

  bool take_sheet_row(const Line& line, std::string_view content) {
    split_row(content, likeliest_separator(content), fields_);
    std::optional<Cells> cells = cells_of_fields(fields_, !blocks_.empty());
    if (!cells || cells->size() > kLongestRow || options_.format == InputFormat::line) return false;
    // A spreadsheet pads a blank line among records, too.
    if (!is_among_records_ || !blocks_.empty() || cells->find_first_not_of(kEmptyField) != kNowhere)
      add_row({line.number, std::move(*cells), {}, line.raw});
    return true;
  }

  /// Such a row can be longer than a whole puzzle, so it must be known before puzzles are looked for.
  bool take_row_of_candidates(const Line& line, const Cells& cells) {
    if (cells.size() <= kLongestRow || options_.format == InputFormat::line) return false;
    const Row* const above = blocks_.unfinished();
    const bool continues = above != nullptr && std::ranges::any_of(above->cells, is_candidate_set);
    std::optional<Cells> row = candidates_in_places(cells);
    // With one candidate to a cell, the line is also a puzzle of nine clues.
    if (!continues && is_among_records_ && cells.size() - count_blanks(cells) <= 9) return false;
    if (!row && continues && (cells.size() != 81 || above->if_alone.empty())) row = Cells(9, kForeign);
    if (row) add_row({line.number, *row, continues ? Cells() : cells, line.raw});
    return row.has_value();
  }

  /// It is a record if it has a grid that could not be a row.
  bool take_if_record(const Line& line, const Cells& cells) {
    Candidates candidates = grids_in(line.number, trim(line.text), options_);
    const std::size_t only = candidates.size() == 1 ? candidates[0].grid.cells.size() : 0;
    // One overlong word among cells that stand apart is a damaged cell.
    if (cells.size() < only && only < kLongestRow) candidates.clear();
    if (!cells.empty()) {
      if (cells.size() <= kLongestRow && (candidates.empty() || only == cells.size())) return false;
      if (candidates.empty() && !looks_like_cells(cells, options_.symbols)) return false;
      if (candidates.empty()) candidates.push_back({0, {line.number, cells}});
    }
    end_even_titles();
    const Reading record = columns_.choose(line.number, split_words(line.text), std::move(candidates));
    if (first_title_ && layout_ && begins_like_record(first_title_->text, *layout_)) {
      blocks_.discard();
      deliver(faulty(first_title_->number, "this line has the look of a record that is cut short"),
              first_title_->raw);
    }
    deliver(record, line.raw);
    is_among_records_ = true;
    return true;
  }

  /// A line of any few cells is a row if a grid lacks one.
  bool take_if_row_is_due(const Line& line, const Cells& cells) {
    const bool is_stub = cells.size() < 4 && std::ranges::none_of(cells, is_letter);
    if (blocks_.unfinished() == nullptr || (!is_stub && !are_cells_of_row(cells))) return false;
    first_title_.reset();
    add_row({line.number, cells, {}, line.raw});
    return true;
  }

  [[nodiscard]] bool are_cells_of_row(const Cells& cells) const {
    return cells.size() <= kLongestRow && looks_like_cells(cells, options_.symbols);
  }

  /// The line has no whole grid beyond doubt. It is a first row, a small puzzle, a damaged record or a title.
  void take_remainder(const Line& line, const Cells& cells) {
    const bool is_dated = !is_among_records_ && is_date(trim(line.text));
    const bool is_cells = !is_dated && are_cells_of_row(cells);
    const bool is_first = decoder_.record_count() == 0 && blocks_.empty() && !held_;
    const std::optional<std::size_t> number = Numbering::number_in(trim(line.text));
    const bool is_number = number && numbering_.admits(*number, decoder_.record_count());
    const bool is_damaged =
        !is_number && is_among_records_ && layout_ && begins_like_record(line.text, *layout_);
    const bool is_lone_row =
        !is_first && !is_among_records_ && !is_dated && is_start_of_grid(line.text, cells);
    // Directly below a record, only a usual width is given the chance to begin a grid of rows.
    const bool may_be_row = is_cells && (is_usual_size(cells.size()) || last_record_line_ + 1 != line.number);
    const bool labels_record = is_number && is_among_records_ && !is_usual_size(cells.size());
    const bool is_whole = cells.size() >= kShortestPuzzle;
    if (is_damaged && !may_be_row) {
      constexpr auto kCause = "this line has the look of a damaged record, but holds no whole puzzle";
      deliver({line.number, cells, is_cells ? "" : kCause}, line.raw);
    } else if (is_lone_row || (is_cells && !labels_record)) {
      const bool is_record = is_damaged || is_lone_row || (is_among_records_ && is_whole);
      add_row({line.number, cells, is_record ? cells : Cells(), line.raw});
    } else if (is_garbled_record(line.text)) {
      constexpr auto kCause = "this line has the look of a puzzle, but not in any notation that is read";
      deliver({line.number, cells, cells.size() == 81 ? "" : kCause}, line.raw);
      return;
    } else {
      take_title(line);
    }
    const bool may_be_first_record =
        is_first && !is_number && !is_dated && line.raw != heading_->header && (!is_cells || !is_whole);
    first_title_ = may_be_first_record ? std::optional(line) : std::nullopt;
  }

  void take_title(const Line& line) {
    hold(blocks_.finish());
    if (std::exchange(title_length_, line.text.size()) != line.text.size()) end_even_titles();
    if (even_titles_ == 0) first_even_title_ = line.number;
    even_titles_ += std::ranges::any_of(line.text, is_digit) ? 1 : 0;
  }

  /// Several titles of one length, with digits, are a grid in some unknown style.
  void end_even_titles() {
    if (std::exchange(even_titles_, 0) < kFewestOddRows) return;
    release_held();
    first_title_.reset();
    pass_on(faulty(first_even_title_,
                   "these lines look like a grid, but need a mark for each blank and no labels"));
  }

  void add_row(Row row) { hold(blocks_.add_row(std::move(row))); }

  void hold(Readings grids) {
    for (Reading& grid : grids) {
      const bool is_map = held_ && grid.fault.empty() && grid.cells.size() == held_->cells.size() &&
                          is_region_map(grid.cells);
      if (is_map) held_->map = grid.cells;
      release_held();
      first_title_.reset();
      end_even_titles();
      if (is_map) continue;
      is_among_records_ = !grid.has_rows || (is_among_records_ && !grid.fault.empty());
      held_ = std::move(grid);
      if (held_->has_rows) continue;
      last_record_line_ = held_->line;
      release_held();
    }
  }

  void release_held() {
    if (const std::optional<Reading> grid = std::exchange(held_, std::nullopt)) pass_on(*grid);
  }

  void deliver(Reading record, std::string_view row) {
    record.row = row;
    finish();
    first_title_.reset();
    last_record_line_ = record.line;
    pass_on(record);
  }

  void pass_on(const Reading& record) {
    const bool has_row = !record.row.empty();
    decoder_.accept(record,
                    has_row ? row_of(record.row) : RawRow{.heading = layout_ ? heading_.get() : nullptr});
    if (!layout_ && has_row && record.fault.empty()) columns_.settle({.columns = 1}, record.cells);
  }

  RawRow row_of(std::string_view text) {
    if (!decoder_.wants_rows()) return {text};
    split_row(text, heading_->separator, fields_);
    return {text, fields_, heading_.get()};
  }

  Decoder& decoder_;
  const ReadOptions& options_ = decoder_.options();
  std::shared_ptr<const Heading> heading_;
  Columns columns_{decoder_, *heading_};
  const std::optional<Layout>& layout_ = columns_.layout();
  Fields fields_;
  RowBlocks blocks_{options_};
  Numbering numbering_;
  std::optional<Reading> held_;  // The latest grid of rows, until it is clear that no map or cages follow.
  std::optional<Line> first_title_;  // Just above the first record, which may show it to be a damaged one.
  std::size_t last_record_line_ = 0;
  bool is_among_records_ = false;  // No grid of rows has come since the latest one-line record.
  bool is_passing_over_ = false;   // A section that belongs to the grid above it.
  std::size_t even_titles_ = 0;    // The latest, which have digits and one length.
  std::size_t title_length_ = 0;
  std::size_t first_even_title_ = 0;
};

}  // namespace

void read_text(Input& input, const Head& head, Decoder& decoder) {
  TextReader reader(head, decoder);
  try {
    while (const std::optional<std::string_view> line = input.next_line())
      reader.add_line(input.line_number(), *line);
  } catch (const InputError&) {
    reader.finish();  // What came before the fault is not lost.
    throw;
  }
  reader.finish();
}

}  // namespace quadrille::io
