// The Sudoku of ipuz. A cell is [column, row], from 1.

#include <set>

#include "io/variants/document.hpp"
#include "sudoku/constraints.hpp"

namespace quadrille::io {
namespace {

class IpuzReader {
 public:
  explicit IpuzReader(const Document& document) : document_(document) {}

  Variant read() && {
    read_kinds();
    refuse_other_keys();
    const Document& boxes = member_of(document_, "boxes");
    if (boxes.is_null() ? !kinds_.contains("latinsquare") && !kinds_.contains("jigsawsudoku")
                        : as_flag(boxes))
      shape_ = ReadOptions().shape_of(size_);
    read_zones();
    for_each_entry(document_, "cages", [&](const Document& entry) {
      const Document& sign = member_of(entry, "operator");
      if (!is_empty(sign) && text_of(sign) != "+")
        throw std::invalid_argument(refusal_of_rule(text_of(sign)));
      const Document& total = member_of(entry, "value");
      add({Constraint::Kind::cage, cells_of_group(entry), is_empty(total) ? 0 : as_number(total)});
    });
    if (kinds_.contains("killersudoku") && is_empty(member_of(document_, "cages")))
      throw std::invalid_argument("this killer has no 'cages'");
    const Notation notation = read_charset();
    std::vector<Value> givens;
    for (int cell = 0; cell < size_ * size_; ++cell) {
      reading_at(sudoku::cell_name(shape_, cell), [&] {
        givens.push_back(given_in(document_["puzzle"][cell / size_][cell % size_], notation));
      });
    }
    return {Grid(shape_.with_constraints(constraints_), givens), notation};
  }

 private:
  /// Each is as in http://ipuz.org/sudoku/killersudoku#1.
  void read_kinds() {
    for_each_entry(document_, "kind", [&](const Document& entry) {
      const std::string address = text_of(entry);
      const std::string path = address.substr(0, address.find('#'));
      const std::string kind = path.substr(path.rfind('/') + 1);
      if (path.find("ipuz.org/sudoku") == kNowhere ||
          !is_among_keys(kind, {"sudoku", "wordoku", "latinsquare", "diagonalsudoku", "hypersudoku",
                                "jigsawsudoku", "killersudoku"}))
        throw std::invalid_argument(refusal_of_rule(kind));
      kinds_.insert(kind);
    });
  }

  /// The key of an extension has a domain in it. One that holds a mere word or number is taken for a note.
  void refuse_other_keys() const {
    for (const auto& member : document_.items()) {
      const std::string& key = member.key();
      const bool is_note =
          key.find_first_of(".:") != kNowhere ? member.value().is_primitive() : is_label(key);
      const bool is_known =
          is_among_keys(key, {"kind",       "puzzle",      "solution",   "saved",          "boxes",
                              "zones",      "cages",       "charset",    "displaycharset", "showoperators",
                              "cageborder", "copyright",   "publisher",  "publication",    "url",
                              "intro",      "explanation", "annotation", "editor",         "origin",
                              "block",      "empty",       "styles",     "checksum",       "volatile"});
      if (!is_note && !is_known && !is_empty(member.value()))
        throw std::invalid_argument(refusal_of_rule(key));
    }
  }

  /// A style is an object, or the name of one. It is a rule if it puts a sign between cells.
  void refuse_signs(const Document& owner) const {
    const Document* style = &member_of(owner, "style");
    if (style->is_string() && member_of(document_, "styles").is_object())
      style = &member_of(document_["styles"], text_of(*style));
    for (const char* key : {"lessthan", "greaterthan", "equal"}) {
      if (style->is_object() && !is_empty(member_of(*style, key)))
        throw std::invalid_argument(refusal_of_rule(key));
    }
  }

  /// Without boxes, the zones that share out the grid are a jigsaw's regions. A kind that has no zones to
  /// spell it out is taken at its word.
  void read_zones() {
    std::vector<int> labels(size_ * size_, 0);
    int regions = 0;
    std::vector<Constraint> others;
    for_each_entry(document_, "zones", [&](const Document& entry) {
      const Constraint zone{Constraint::Kind::region, cells_of_group(entry)};
      add(zone);
      const auto is_labelled = [&](int cell) { return labels[cell] != 0; };
      if (shape_.has(Rule::boxes) || std::ssize(zone.cells) != size_ ||
          std::ranges::any_of(zone.cells, is_labelled)) {
        others.push_back(zone);
        return;
      }
      ++regions;
      for (const int cell : zone.cells) labels[cell] = regions;
    });
    if (kinds_.contains("jigsawsudoku") && constraints_.empty())
      throw std::invalid_argument("this jigsaw has no 'zones'");
    if (regions == size_) {
      shape_ = Shape::jigsaw(labels);
      constraints_ = others;
    }
    if (constraints_.empty() && kinds_.contains("hypersudoku")) shape_ = shape_.with(Rule::windoku);
    if (kinds_.contains("diagonalsudoku") && constraints_.empty()) shape_ = shape_.with(Rule::diagonal);
  }

  /// Its `cells`, and those of its `rect`, which has two opposite corners.
  [[nodiscard]] std::vector<int> cells_of_group(const Document& group) const {
    refuse_signs(group);
    for (const auto& member : group.items()) {
      if (!is_among_keys(member.key(), {"cells", "rect", "style", "value", "operator"}))
        throw std::invalid_argument(refusal_of_rule(member.key()));
    }
    const auto lines_in = [&](const Document& list, std::size_t count) {
      if (as_list(list).size() != count)
        throw std::invalid_argument(fmt::format("{} needs {} numbers", quote(text_of(list)), count));
      std::vector<int> lines;
      for (const Document& line : list) lines.push_back(as_number(line) - 1);
      if (std::ranges::min(lines) < 0 || std::ranges::max(lines) >= size_)
        throw std::invalid_argument(quote(text_of(list)) +
                                    " is off the grid, whose columns and rows count from 1");
      return lines;
    };
    std::vector<int> cells;
    for (const Document& entry : as_list(member_of(group, "cells"))) {
      const std::vector<int> place = lines_in(entry, 2);
      cells.push_back((place[1] * size_) + place[0]);
    }
    if (!group.contains("rect")) return cells;
    const std::vector<int> corners = lines_in(group["rect"], 4);
    for (int row = corners[1]; row <= corners[3]; ++row) {
      for (int column = corners[0]; column <= corners[2]; ++column) cells.push_back((row * size_) + column);
    }
    return cells;
  }

  [[nodiscard]] Notation read_charset() const {
    const Document& charset = member_of(document_, "charset");
    if (is_empty(charset)) return notation_of_numbers(size_);
    const std::string symbols = text_of(charset);
    const auto is_symbol = [&](char c) {
      return (is_digit(c) || is_letter(c)) && std::ranges::count(symbols, c) == 1;
    };
    if (std::ssize(symbols) != size_ || !std::ranges::all_of(symbols, is_symbol))
      throw std::invalid_argument(fmt::format("'charset' needs {} different letters and digits", size_));
    return {symbols};
  }

  [[nodiscard]] Value given_in(const Document& cell, const Notation& notation) const {
    if (cell.is_object()) {
      refuse_signs(cell);
      for (const auto& member : cell.items()) {
        if (!is_among_keys(member.key(), {"given", "value", "style"}))
          throw std::invalid_argument(refusal_of_rule(member.key()));
      }
      const Document& given = member_of(cell, cell.contains("given") ? "given" : "value");
      return given.is_null() ? kBlank : given_in(given, notation);
    }
    const std::string text = text_of(cell);
    if (document_.contains("empty") && text == text_of(document_["empty"])) return kBlank;
    if (cell.is_null()) throw std::invalid_argument("a grid that lacks a cell is not read");
    if (const std::size_t place = notation.symbols.find(text); text.size() == 1 && place != kNowhere)
      return place + 1;
    return text.empty() ? kBlank : as_number(cell, 0, size_);
  }

  void add(const Constraint& constraint) {
    sudoku::require_sound(shape_, constraint);
    constraints_.push_back(constraint);
  }

  const Document& document_;
  int size_ = rows_of_square(document_, "puzzle");
  Shape shape_ = Shape::latin(size_);
  std::set<std::string> kinds_;
  std::vector<Constraint> constraints_;
};

}  // namespace

Variant read_ipuz(const Document& document) { return IpuzReader(document).read(); }

}  // namespace quadrille::io
