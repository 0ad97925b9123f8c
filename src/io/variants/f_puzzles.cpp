// The JSON of f-puzzles, with the keys that David Clamage's SudokuSolver adds. It gives each its meaning.

#include <map>
#include <set>

#include "io/variants/document.hpp"
#include "sudoku/constraints.hpp"

namespace quadrille::io {
namespace {

class FPuzzlesReader {
 public:
  explicit FPuzzlesReader(const Document& document) : document_(document) {}

  Variant read() && {
    if (as_number(member_of(document_, "size")) != size_)
      throw std::invalid_argument(fmt::format("the grid has {} rows, which is not its 'size'", size_));
    for (int cell = 0; cell < size_ * size_; ++cell) {
      reading_at(sudoku::cell_name(shape_, cell),
                 [&] { read_cell(cell, document_["grid"][cell / size_][cell % size_]); });
    }
    set_regions();
    read_rules_of_the_grid();
    read_areas();
    read_lines();
    read_dots();
    read_outside_clues();
    refuse_other_keys();
    if (std::ranges::count(pencilmarks_, low_bits(size_)) == std::ssize(pencilmarks_)) pencilmarks_.clear();
    for (std::size_t cell = 0; cell < pencilmarks_.size(); ++cell) {
      if (givens_[cell] != kBlank) pencilmarks_[cell] = bit(givens_[cell] - 1);
    }
    return {Grid(shape_.with_constraints(constraints_), givens_, pencilmarks_), notation_of_numbers(size_)};
  }

 private:
  using enum Constraint::Kind;
  using CellList = std::vector<int>;
  using Entry = const Document&;

  static constexpr int kNoRegion = -1;

  // The grid.

  /// A value that is not marked as given is the solver's own.
  void read_cell(int cell, Entry entry) {
    const bool is_given = as_flag(member_of(entry, "given")) && !is_empty(member_of(entry, "value"));
    givens_.push_back(is_given ? as_number(entry["value"], 0, size_) : kBlank);
    ValueSet marks = 0;
    for (Entry mark : as_list(member_of(entry, "givenPencilMarks")))
      marks |= bit(as_number(mark, 1, size_) - 1);
    pencilmarks_.push_back(marks == 0 || givens_.back() != kBlank ? low_bits(size_) : marks);
    if (entry.contains("region"))
      regions_[cell] = entry["region"].is_null() ? kNoRegion : as_number(entry["region"]);
    for (const auto& member : entry.items()) {
      const std::string& key = member.key();
      if (key == "parity" && is_among_keys(text_of(member.value()), {"Odd", "Even"})) {
        add({text_of(member.value()) == "Odd" ? odd : even, {cell}});
      } else if (!is_empty(member.value()) &&
                 !is_among_keys(key, {"value", "given", "givenPencilMarks", "region", "centerPencilMarks",
                                      "cornerPencilMarks", "candidates", "highlight", "c", "cArray"})) {
        throw std::invalid_argument(refusal_of_rule(key));
      }
    }
  }

  /// Boxes that are wider than tall, or rows where the size is prime.
  [[nodiscard]] int usual_box_rows() const {
    int rows = 1;
    for (int height = 2; height * height <= size_; ++height) rows = size_ % height == 0 ? height : rows;
    return rows;
  }

  [[nodiscard]] CellList usual_regions() const {
    const int height = usual_box_rows();
    CellList regions;
    for (int cell = 0; cell < size_ * size_; ++cell)
      regions.push_back((cell / size_ / height * height) + (cell % size_ / (size_ / height)));
    return regions;
  }

  void set_regions() {
    std::map<int, CellList> members;
    for (int cell = 0; cell < size_ * size_; ++cell) members[regions_[cell]].push_back(cell);
    if (regions_ == usual_regions()) {
      if (usual_box_rows() > 1) shape_ = Shape::sudoku(usual_box_rows(), size_ / usual_box_rows());
    } else if (members.erase(kNoRegion) == 0) {
      shape_ = Shape::jigsaw(regions_);
    } else {
      for (const auto& [label, cells] : members) add_whole_region(cells);
    }
  }

  void add_whole_region(const CellList& cells) {
    if (std::ssize(cells) != size_) {
      throw std::invalid_argument(fmt::format("the region of {} has {} cells, not {}",
                                              sudoku::cell_name(shape_, cells[0]), cells.size(), size_));
    }
    add({region, cells});
  }

  void read_rules_of_the_grid() {
    if (is_set("antiknight")) shape_ = shape_.with(Rule::antiknight);
    if (is_set("antiking")) shape_ = shape_.with(Rule::antiking);
    if (is_set("disjointgroups")) shape_ = shape_.with(Rule::disjoint);
    const bool rises = is_set("diagonal+");
    const bool falls = is_set("diagonal-");
    if (rises && falls) shape_ = shape_.with(Rule::diagonal);
    if (rises != falls) add({diagonal, ray({rises ? size_ : -1, -1}, {rises ? -1 : 1, 1})});
  }

  // The constraints.

  void read_areas() {
    each("killercage", [&](Entry entry) { add({cage, cells_of(entry), value_of(entry).value_or(0)}); });
    each("extraregion", [&](Entry entry) { add({region, cells_of(entry)}); });
    each("odd", [&](Entry entry) { add({odd, {cell_of(entry)}}); });
    each("even", [&](Entry entry) { add({even, {cell_of(entry)}}); });
    read_extremes("maximum", maximum);
    read_extremes("minimum", minimum);
    each("clone", [&](Entry entry) {
      CellList cells = cells_of(entry);
      const CellList copy = cells_of(entry, "cloneCells");
      if (copy.size() != cells.size()) throw std::invalid_argument("the clone and its copy differ in size");
      cells.insert(cells.end(), copy.begin(), copy.end());
      add({clone, cells});
    });
    each("quadruple", [&](Entry entry) {
      Constraint circle{quadruple, cells_of(entry)};
      for (Entry value : as_list(member_of(entry, "values")))
        circle.values.push_back(as_number(value, 1, size_));
      add(circle);
    });
    // A row indexer's value names a row, so it points along its column.
    read_indexers("rowindexer", [&](int cell) { return std::optional(size_ + (cell % size_)); });
    read_indexers("columnindexer", [&](int cell) { return std::optional(cell / size_); });
    read_indexers("boxindexer", [&](int cell) { return sudoku::region_of(shape_, cell); });
    each("cage", [](Entry entry) {  // A drawing, unless its text gives a digital root.
      const std::string label = text_of(member_of(entry, "value"));
      if (label.starts_with("DR") && is_digit(label[2])) throw std::invalid_argument(refusal_of_rule(label));
    });
  }

  /// Two such cells side by side are not compared with each other.
  void read_extremes(std::string_view key, Constraint::Kind kind) {
    std::set<int> marked;
    each(key, [&](Entry entry) { marked.insert(cell_of(entry)); });
    for (const int cell : marked) {
      CellList cells = {cell};
      for (const Place step : {Place{-1, 0}, {0, -1}, {0, 1}, {1, 0}}) {
        const CellList beyond = ray(shape_.place_of(cell), step);
        if (!beyond.empty() && !marked.contains(beyond[0])) cells.push_back(beyond[0]);
      }
      add({kind, cells});
    }
  }

  void read_indexers(std::string_view key, const std::function<std::optional<int>(int)>& unit_of) {
    each(key, [&](Entry entry) {
      for (const int cell : cells_of(entry)) {
        const std::optional<int> unit = unit_of(cell);
        if (!unit) throw std::invalid_argument("it needs a grid with boxes or regions");
        const CellList cells(shape_.cells_of(*unit).begin(), shape_.cells_of(*unit).end());
        add({indexer, cells, static_cast<int>(std::ranges::find(cells, cell) - cells.begin()) + 1});
      }
    });
  }

  void read_lines() {
    for (const auto& own : {std::pair("thermometer", thermometer),
                            {"slowthermometer", slow_thermometer},
                            {"palindrome", palindrome},
                            {"betweenline", between_line},
                            {"regionsumline", region_sum_line},
                            {"entropicline", entropic_line},
                            {"zipperline", zipper_line}})
      each_line(own.first, [&](Entry, const CellList& line) { add({own.second, line}); });
    each_line("whispers", [&](Entry entry, const CellList& line) {
      add({whisper, line, value_of(entry).value_or((size_ + 1) / 2)});
    });
    each_line("renban", [&](Entry, CellList line) {
      if (line.size() > 1 && line.back() == line.front()) line.pop_back();  // A loop.
      add({renban, line});
    });
    each_line("arrow", [&](Entry entry, const CellList& line) {
      CellList cells = cells_of(entry);
      const auto bulb = static_cast<int>(cells.size());
      if (std::ranges::count(cells, line[0]) == 0)
        throw std::invalid_argument("its line does not begin in its bulb");
      cells.insert(cells.end(), line.begin() + 1, line.end());
      if (line.size() > 1) add({arrow, cells, bulb});
    });
  }

  /// A *negative* rule says that all dots of its kind are given. Either colour of dot frees a pair from both.
  void read_dots() {
    std::set<CellList> dotted;
    std::set<CellList> lettered;
    std::set<int> ratios;
    const auto add_dot = [&](Constraint::Kind kind, Entry entry, int value, std::set<CellList>& marked) {
      CellList pair = cells_of(entry);
      std::ranges::sort(pair);
      add({kind, pair, value});
      marked.insert(pair);
    };
    each("difference", [&](Entry entry) { add_dot(difference, entry, value_of(entry).value_or(1), dotted); });
    each("ratio", [&](Entry entry) {
      add_dot(ratio, entry, *ratios.insert(value_of(entry).value_or(2)).first, dotted);
    });
    each("xv", [&](Entry entry) {
      const Document& letter = member_of(entry, "value");
      if (is_empty(letter)) return;
      if (!is_among_keys(text_of(letter), {"X", "x", "V", "v"}))
        throw std::invalid_argument(quote(text_of(letter)) + " is neither X nor V");
      add_dot(sum, entry, to_upper(text_of(letter)[0]) == 'X' ? 10 : 5, lettered);
    });
    if (is_set("nonconsecutive")) forbid(no_difference, {1}, dotted);
    each("negative", [&](Entry name) {
      if (!is_among_keys(text_of(name), {"ratio", "xv"}))
        throw std::invalid_argument(refusal_of_rule(text_of(name)));
      text_of(name) == "xv" ? forbid(no_sum, {5, 10}, lettered)
                            : forbid(no_ratio, ratios.empty() ? std::set{2} : ratios, dotted);
    });
  }

  void forbid(Constraint::Kind kind, const std::set<int>& values, const std::set<CellList>& exempt) {
    for (int cell = 0; cell < size_ * size_; ++cell) {
      for (const Place step : {Place{0, 1}, {1, 0}}) {
        const CellList beyond = ray(shape_.place_of(cell), step);
        if (beyond.empty() || exempt.contains({cell, beyond[0]})) continue;
        for (const int value : values) add({kind, {cell, beyond[0]}, value});
      }
    }
  }

  /// A clue that the setter has left without a number says nothing.
  void read_outside_clues() {
    for (const auto& own :
         {std::pair("sandwichsum", sandwich), {"xsum", x_sum}, {"skyscraper", skyscraper}}) {
      each(own.first, [&](Entry entry) {
        const Place place = place_named(member_of(entry, "cell"));
        const auto inward = [&](int line) { return (line == -1 ? 1 : 0) - (line == size_ ? 1 : 0); };
        const Place step{inward(place.row), inward(place.column)};
        if ((step.row == 0) == (step.column == 0))
          throw std::invalid_argument("its cell is not just outside a row or a column");
        if (const std::optional<int> value = value_of(entry)) add({own.second, ray(place, step), *value});
      });
    }
    each("littlekillersum", [&](Entry entry) {
      const std::string direction = text_of(member_of(entry, "direction"));
      if (!is_among_keys(direction, {"UL", "UR", "DL", "DR"}))
        throw std::invalid_argument(quote(direction) + " is no direction: UL, UR, DL or DR");
      const Place place = place_named(member_of(entry, "cell"));
      const CellList cells = ray(place, {direction[0] == 'U' ? -1 : 1, direction[1] == 'L' ? -1 : 1});
      if (shape_.cell_at(place) ||
          (entry.contains("cells") && !std::ranges::is_permutation(cells_of(entry), cells)))
        throw std::invalid_argument("it must stand outside the grid, and point along its cells");
      if (const int total = value_of(entry).value_or(0); total != 0) add({little_killer, cells, total});
    });
  }

  void refuse_other_keys() const {
    for (const auto& member : document_.items()) {
      const bool is_no_rule = is_among_keys(
          member.key(), {"size", "grid", "title", "author", "ruleset", "solution", "line", "text", "circle",
                         "rectangle", "highlightConflicts", "disabledlogic", "truecandidatesoptions"});
      if (!is_no_rule && !keys_read_.contains(member.key()) && !is_empty(member.value()))
        throw std::invalid_argument(refusal_of_rule(member.key()));
    }
  }

  // The parts of an entry.

  void add(Constraint constraint) {
    sudoku::require_sound(shape_, constraint);
    if (constraints_.size() <= sudoku::kMostConstraints) constraints_.push_back(std::move(constraint));
  }

  bool is_set(std::string_view key) {
    keys_read_.insert(key);
    bool flag = false;
    reading_at(quote(key), [&] { flag = as_flag(member_of(document_, key)); });
    return flag;
  }

  void each(std::string_view key, const std::function<void(Entry)>& read) {
    keys_read_.insert(key);
    for_each_entry(document_, key, read);
  }

  void each_line(std::string_view key, const std::function<void(Entry, const CellList&)>& read) {
    each(key, [&](Entry entry) {
      if (member_of(entry, "lines").is_null()) throw std::invalid_argument("it has no 'lines'");
      for (Entry line : as_list(entry["lines"])) read(entry, cells_named(line));
    });
  }

  static std::optional<int> value_of(Entry entry) {
    const Document& value = member_of(entry, "value");
    return is_empty(value) ? std::nullopt : std::optional(as_number(value));
  }

  /// R1C1 is the first cell, and R0C1 is just above it.
  [[nodiscard]] Place place_named(Entry name) const {
    const std::string text = text_of(name);
    const std::optional<Place> place = parse_place(text);
    if (!place) throw std::invalid_argument(quote(text) + " is no cell, such as R1C2");
    if (std::max(place->row, place->column) > size_)
      throw std::invalid_argument(quote(text) + " is off the grid");
    return *place;
  }

  [[nodiscard]] int cell_named(Entry name) const {
    const std::optional<int> cell = shape_.cell_at(place_named(name));
    if (!cell) throw std::invalid_argument(quote(text_of(name)) + " is off the grid");
    return *cell;
  }

  [[nodiscard]] CellList cells_named(Entry names) const {
    CellList cells;
    for (Entry name : as_list(names)) cells.push_back(cell_named(name));
    if (cells.empty()) throw std::invalid_argument("it has no cells");
    return cells;
  }

  [[nodiscard]] int cell_of(Entry entry) const { return cell_named(member_of(entry, "cell")); }
  [[nodiscard]] CellList cells_of(Entry entry, std::string_view key = "cells") const {
    return cells_named(member_of(entry, key));
  }

  /// The cells beyond a place, step by step to the edge.
  [[nodiscard]] CellList ray(Place place, Place step) const {
    CellList cells;
    while (const auto cell = shape_.cell_at(place = {place.row + step.row, place.column + step.column}))
      cells.push_back(*cell);
    return cells;
  }

  const Document& document_;
  int size_ = rows_of_square(document_, "grid");
  Shape shape_ = Shape::latin(size_);
  CellList regions_ = usual_regions();
  std::vector<Value> givens_;
  std::vector<ValueSet> pencilmarks_;
  std::vector<Constraint> constraints_;
  std::set<std::string_view> keys_read_;
};

}  // namespace

Variant read_f_puzzles(const Document& document) { return FPuzzlesReader(document).read(); }

}  // namespace quadrille::io
