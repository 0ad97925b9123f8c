// The format is strict: what it does not define is a mistake, so no drawing is ever taken for another.

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <stdexcept>

#include "packing/puzzle.hpp"
#include "packing/slips.hpp"

namespace quadrille::packing {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::array<std::string_view, 4> kStatements = {"board", "piece", "pieces", "turns"};
constexpr std::array<std::string_view, 3> kTurns = {"all", "plane", "none"};
constexpr std::array<std::string_view, 6> kSets = {"monominoes",  "dominoes",    "trominoes",
                                                   "tetrominoes", "pentominoes", "hexominoes"};
/// The usual letters of each set, in the order of free_polyominoes().
constexpr std::array<std::string_view, 6> kSetLetters = {"O", "I", "IL", "ILTOS", "ILYPUVTNFWZX", ""};

Words split(std::string_view text, std::string_view separators) {
  Words parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1)
    parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
  return parts;
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

Words words_of(std::string_view line) {
  Words words = split(line, " \t");
  std::erase(words, "");
  return words;
}

std::string in_lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

template <std::size_t kCount>
std::optional<int> place_among(const std::array<std::string_view, kCount>& names, std::string_view word) {
  const auto found = std::ranges::find(names, word);
  return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

/// Digits alone. A number past the limit on cells comes out as one more than that.
std::optional<int> number_in(std::string_view word) {
  if (word.empty() || word.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  int number = kMostCells + 1;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return std::min(number, kMostCells + 1);
}

/// As `any`, `0..3` or `1..`. A plain number is no such word, since pieces are often numbered.
bool can_only_be_a_count(std::string_view word) {
  return in_lower_case(word) == "any" || (word.find("..") != std::string_view::npos &&
                                          word.find_first_not_of("0123456789.") == std::string_view::npos);
}

/// Even in the wrong case, or with a slip of the keys.
bool is_meant_as_statement(std::string_view line) {
  const std::string word = in_lower_case(words_of(line)[0]);
  return word.find_first_of(".|") == std::string::npos &&
         std::ranges::any_of(kStatements, [&](std::string_view meant) { return is_slip_for(word, meant); });
}

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

/// The symbols that a picture may hold besides `.` and a space, and how a message lists them.
struct Symbols {
  std::string_view allowed;
  std::string_view advice;
};
constexpr Symbols kBoardSymbols = {"#?", "a board is drawn with #, ? and ."};
constexpr Symbols kPieceSymbols = {"#", "a piece is drawn with # and ."};
constexpr Symbols kLetterSymbols = {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
                                    "pieces are drawn with letters, digits and ."};

/// The cells of each symbol.
using Picture = std::map<char, Figure>;

class Reader {
 public:
  Reader(std::string_view text, std::string name) : rest_(text), puzzle_{std::move(name)} {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    advance();
  }

  Puzzle read() && {
    for (skip_empty_lines(); line_; skip_empty_lines()) read_statement();
    statement_ = 0;
    if (puzzle_.board.cells.empty()) fail("there is no board; state one as in 'board 6x10'");
    if (puzzle_.pieces.empty()) fail("there is no piece; state some as in 'pieces pentominoes'");
    return std::move(puzzle_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { fail_at(statement_, cause); }
  [[noreturn]] void fail_at(std::size_t line, const std::string& cause) const {
    throw std::invalid_argument(puzzle_.at(line) + cause);
  }

  [[noreturn]] void refuse_statement(std::size_t line, std::string_view word) const {
    fail_at(line,
            in_quotes(word) +
                " is no statement; those are board, piece, pieces and turns, in lower case. An empty line "
                "ends a picture, and a row of pieces that reads as a word needs a . after that");
  }

  /// Moves to the next line that is more than a comment.
  void advance() {
    for (line_.reset(); !line_ && !rest_.empty();) {
      const std::string_view whole = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
      ++number_;
      const std::size_t comment = whole.find("//");
      const std::string_view content = trim_end(whole.substr(0, comment));
      if (!content.empty() || comment == std::string_view::npos) {
        line_ = content;
      } else if (statement_ == 0) {
        const std::string_view words = trim_end(whole.substr(comment + 2));
        puzzle_.comment.append(puzzle_.comment.empty() ? "" : "\n")
            .append(words.substr(words.starts_with(' ') ? 1 : 0));
      }
    }
  }

  void skip_empty_lines() {
    while (line_ && line_->empty()) advance();
  }

  void read_statement() {
    const Words words = words_of(line_.value_or(""));
    statement_ = number_;
    if (!place_among(kStatements, words[0])) refuse_statement(number_, words[0]);
    advance();
    const Words arguments(words.begin() + 1, words.end());
    if (words[0] == "board") read_board(arguments);
    if (words[0] == "piece") read_piece(arguments);
    if (words[0] == "pieces") read_pieces(arguments);
    if (words[0] == "turns") read_turns(arguments);
  }

  void read_board(const Words& arguments) {
    Board& board = puzzle_.board;
    if (!board.cells.empty()) fail("there is a board already");
    if (!arguments.empty()) {
      const bool has_gaps = arguments.size() == 2 && arguments[1] == "gaps";
      Words sides = split(arguments[0], "x");
      if (sides.size() == 2) sides.emplace_back("1");
      const auto side = [](std::string_view word) { return number_in(word).value_or(0); };
      if (sides.size() != 3 || std::ranges::count(sides, 0, side) != 0 || (arguments.size() > 1 && !has_gaps))
        fail("a board is stated as in 'board 6x10', 'board 3x4x5 gaps', or 'board' alone above a picture");
      make_board({side(sides[2]), side(sides[0]), side(sides[1])},
                 has_gaps ? Cell::optional : Cell::required);
      return;
    }
    Picture picture = read_picture(kBoardSymbols);
    Figure all = picture['#'];
    all.insert(all.end(), picture['?'].begin(), picture['?'].end());
    make_board(extent_of(all), Cell::absent);
    for (const Point& point : picture['#']) board.cells[board.cell_at(point)] = Cell::required;
    for (const Point& point : picture['?']) board.cells[board.cell_at(point)] = Cell::optional;
  }

  void make_board(const Point& extent, Cell filling) {
    const std::int64_t cells = std::int64_t{extent[0]} * extent[1] * extent[2];
    if (cells > kMostCells) fail("the box round the board has more than the limit of 100,000 cells");
    puzzle_.board = {{extent[1], extent[2], extent[0], std::vector(cells, filling)}};
  }

  void read_piece(const Words& arguments) {
    if (arguments.empty() || arguments.size() > 2)
      fail("a piece is stated as in 'piece L' or 'piece L 2', with a name of one word, above its picture");
    if (can_only_be_a_count(arguments[0]))
      fail(in_quotes(arguments[0]) + " is a count, and the piece's name comes first, as in 'piece L 0..3'");
    const Copies copies = copies_in(arguments, 1);
    add_piece(std::string(arguments[0]), read_picture(kPieceSymbols).at('#'), copies);
    puzzle_.pieces.back().is_bare_number = arguments.size() == 1 && number_in(arguments[0]) > 1;
  }

  void read_pieces(const Words& arguments) {
    const bool names_a_set = !arguments.empty() && arguments[0] != "any" && arguments[0][0] > '9';
    if (arguments.size() > (names_a_set ? 2 : 1))
      fail("pieces are stated as in 'pieces tetrominoes 2', or 'pieces' above a picture");
    const Copies copies = copies_in(arguments, names_a_set ? 1 : 0);
    if (!names_a_set) {
      for (const auto& [letter, figure] : read_picture(kLetterSymbols)) add_piece({letter}, figure, copies);
      return;
    }
    const std::optional<int> set = place_among(kSets, arguments[0]);
    if (!set) {
      fail(in_quotes(arguments[0]) +
           " is no set; those are monominoes, dominoes, trominoes, tetrominoes, pentominoes and hexominoes");
    }
    for (const auto& [name, figure] : named_polyominoes(*set + 1)) add_piece(name, figure, copies);
  }

  /// Only the pentominoes go by their bare letters, so that sets can be mixed.
  static std::map<std::string, Figure> named_polyominoes(int squares) {
    const std::string_view letters = kSetLetters[squares - 1];
    std::map<std::string, Figure> named;
    for (const Figure& figure : free_polyominoes(squares)) {
      const std::size_t place = named.size();
      if (letters.empty()) {
        named[(place < 9 ? "H0" : "H") + std::to_string(place + 1)] = figure;
      } else {
        named[letters[place] + (squares == 5 ? "" : std::to_string(squares))] = figure;
      }
    }
    return named;
  }

  void read_turns(const Words& arguments) {
    const std::optional<int> turns = arguments.size() == 1 ? place_among(kTurns, arguments[0]) : std::nullopt;
    if (!turns) fail("turns is followed by all, plane or none");
    if (has_turns_) fail("turns is stated already; it holds for all the pieces");
    has_turns_ = true;
    puzzle_.turns = static_cast<Turns>(*turns);
  }

  [[nodiscard]] Copies copies_in(const Words& arguments, std::size_t place) const {
    if (place == arguments.size()) return {};
    const std::string_view word = arguments[place];
    if (word == "any") return {0, Copies::kAny};
    const std::size_t dots = word.find("..");
    const std::optional<int> least = number_in(word.substr(0, dots));
    const std::optional<int> most = dots == std::string_view::npos ? least : number_in(word.substr(dots + 2));
    if (!least || !most || least > most)
      fail(in_quotes(word) + " is no count; write one as in 2, 0..3 or any");
    if (*least > kMostCells) fail("the count is past the limit of 100,000");
    return {*least, *most};
  }

  void add_piece(std::string name, const Figure& figure, Copies copies) {
    if (std::ranges::any_of(name, is_control))
      fail("the name " + in_quotes(name) + " has a control character");
    if (!names_.insert(name).second)
      fail("there is a piece " + in_quotes(name) + " already; for copies, give it a count");
    piece_cells_ += figure.size();
    if (piece_cells_ > kMostCells) fail("the pieces have more than the limit of 100,000 cells");
    puzzle_.pieces.push_back({std::move(name), figure, copies, statement_});
  }

  /// A picture ends at an empty line or a statement, even a misspelt one, which must not pass for pieces.
  Picture read_picture(const Symbols& symbols) {
    skip_empty_lines();
    Picture picture;
    std::vector<Words> rows;
    Words lines;
    std::vector<std::size_t> numbers;
    std::size_t cells = 0;
    for (; line_ && !line_->empty() && !is_meant_as_statement(*line_); advance()) {
      lines.push_back(*line_);
      numbers.push_back(number_);
      const Words& layers = rows.emplace_back(split(*line_, "|"));
      if (layers.size() != rows[0].size())
        fail_at(number_, "this row has another number of layers than the first");
      for (int layer = 0; layer < std::ssize(layers); ++layer)
        cells += read_row(layers[layer], {layer, static_cast<int>(rows.size() - 1), 0}, symbols, picture);
      if (cells > kMostCells || std::max(rows.size(), line_->size()) > 2 * std::size_t{kMostCells})
        fail("the picture has more than the limit of 100,000 cells");
    }
    if (picture.empty()) fail("a picture with a cell in it should follow; " + std::string(symbols.advice));
    for (std::size_t row = 0; row < lines.size() && rows[0].size() == 1; ++row) {
      if (const std::string_view word = word_in_row(lines, row); !word.empty())
        refuse_statement(numbers[row], word);
    }
    remove_indent(picture, rows);
    return picture;
  }

  /// Returns how many cells it has.
  std::size_t read_row(std::string_view row, Point point, const Symbols& symbols, Picture& picture) const {
    std::size_t cells = 0;
    for (const char c : row) {
      if (symbols.allowed.find(c) != std::string_view::npos) {
        picture[c].push_back(point);
        ++cells;
      } else if (c != '.' && c != ' ') {
        const std::string what = c == '\t' ? "a tab" : in_quotes(words_of(row.substr(point[2]))[0]);
        fail_at(number_, what + " cannot stand here; " + std::string(symbols.advice));
      }
      ++point[2];
    }
    return cells;
  }

  /// A space is no cell. But spaces before every row of a layer may be there for looks, and would then shift
  /// it.
  void remove_indent(Picture& picture, const std::vector<Words>& rows) const {
    std::size_t indent = SIZE_MAX;
    for (const Words& row : rows) indent = std::min(indent, row[0].find_first_not_of(' '));
    if (rows[0].size() == 1) {
      for (auto& [symbol, figure] : picture) {
        for (Point& point : figure) point[2] -= static_cast<int>(indent);
      }
      return;
    }
    bool is_padded = indent != 0 && std::ranges::all_of(
                                        rows, [](const Words& row) { return row[0].size() > row[1].size(); });
    for (std::size_t layer = 1; layer < rows[0].size(); ++layer) {
      is_padded = is_padded || std::ranges::all_of(rows, [&](const Words& row) {
                    return row[layer - 1].ends_with(' ') && row[layer].starts_with(' ');
                  });
    }
    if (is_padded)
      fail("the spaces before a layer would shift it against the others; remove them, or write . for each");
  }

  std::string_view rest_;
  std::optional<std::string_view> line_;  // Without its comment. None at the end of the text.
  std::size_t number_ = 0;                // Of that line,
  std::size_t statement_ = 0;             // and of the statement that is being read.
  Puzzle puzzle_;
  std::set<std::string> names_;
  std::size_t piece_cells_ = 0;
  bool has_turns_ = false;
};

void leave_out(const std::vector<std::string>& names, Puzzle& puzzle) {
  Board& board = puzzle.board;
  std::set<std::string> left;
  for (const std::string& name : names) left.insert(in_lower_case(name));
  for (int cell = 0; cell < std::ssize(board.cells) && !left.empty(); ++cell) {
    const std::string name = board.name_of(cell);
    if (left.erase(name) == 0) continue;
    if (board.cells[cell] == Cell::absent)
      throw std::invalid_argument(puzzle.at(0) + name +
                                  " cannot be left, since the picture has no cell there");
    board.cells[cell] = Cell::absent;
  }
  if (left.empty()) return;
  throw std::invalid_argument(puzzle.at(0) + "the board has no cell " + in_quotes(*left.begin()) +
                              " to leave; its box runs from " + board.name_of(0) + " to " +
                              board.name_of(static_cast<int>(board.cells.size() - 1)));
}

}  // namespace

Puzzle read_puzzle(std::string_view text, const PackingOptions& options) {
  Puzzle puzzle = Reader(text, options.name).read();
  leave_out(options.leave, puzzle);
  return puzzle;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(shown, is_control, '?');
  return '\'' + shown + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace quadrille::packing
