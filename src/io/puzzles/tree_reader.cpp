// Finds the records in a tree, whether JSON, XML or a printed array spells it. The grids within an array or
// an object are gathered first. Only then is it known which of them is the puzzle, and which are its
// solution, the player's progress or a map.

#include <map>
#include <utility>

#include "io/json.hpp"
#include "io/puzzles/columns.hpp"
#include "io/puzzles/entries.hpp"
#include "io/puzzles/head.hpp"
#include "io/puzzles/row_blocks.hpp"
#include "io/puzzles/rules.hpp"
#include "io/variants/variants.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kMostCells = 16384;  // More than any grid has, so the rest need not be read.

bool is_scalar(const Node& node) { return node.kind == Node::scalar; }

/// Where a node stands.
struct Context {
  Role role = Role::other;    // From the nearest key above it that has one.
  std::string_view key = {};  // The nearest.
  std::size_t depth = 0;
  bool is_in_list = true;  // Its parent is an array, or the file.
};

Entry rule_at(const Node& member, Entry::Kind kind) {
  const std::string cause = "this is no known form of puzzle: it has " + quote(member.key) + ", but no grid";
  return {faulty(member.line, cause), kind, member.key};
}

struct PlainMember {
  std::string key;
  bool is_own;  // The puzzle or its solution.
};

class TreeReader final : public Tree {
 public:
  TreeReader(const Input& source, Decoder& decoder) : Tree(source), decoder_(decoder) {}

  /// What a short object or a pair has so far belongs to the broken record. The lists around it are sound.
  void finish() {
    while (!open_.back().is_long && !is_list_so_far()) open_.pop_back();
    hand_over();
    open_.resize(1);
    besides_.clear();
    for (const Reading& grid : long_rows_.finish()) decoder_.accept(grid);
  }

  void read_broken(std::size_t line, std::string_view text, const std::string& cause) override {
    finish();
    decoder_.accept(faulty(line, cause), {text.size() <= 16 * kMaxRecordBytes ? text : ""});
  }

 private:
  void read_values(const Node& file) override {
    Entries found = read_elements(file, {});
    // A list of cages with no grid is one thing that is not understood, and not many.
    if (std::ranges::count(found, Entry::more_rules, &Entry::kind) == std::ssize(found) && !found.empty())
      found.resize(1);
    for (const Entry& entry : found) decoder_.accept(entry.reading, row_for(entry.row));
  }

  void read_stray_text(std::string_view text) override {
    if (text.size() < Shape::kMinSize || is_comment(text, std::nullopt)) return;
    const std::string ascii = to_ascii(text.substr(0, kMostCells));
    const bool is_row = is_row_of_grid(ascii, "");
    if (is_row && std::exchange(below_stray_row_, input.line_number() + 1) == input.line_number()) return;
    if (is_row || !grids_in(0, ascii, options_).empty())
      read_broken(input.line_number(), text, "this line is not JSON, as the rest of the file is");
  }

  /// Whether the innermost open container is a list of records.
  bool is_list_so_far() {
    const Node& node = open_.back();
    const bool is_row = has_pairs_ || (open_.size() > 2 && open_[open_.size() - 2].kind == Node::array);
    Context context;
    for (std::size_t level = 1; level < open_.size(); ++level)
      context = within(open_[level - 1], context, open_[level]);
    if (context.role == Role::solution || context.role == Role::more_rules) return false;
    const Entries found =
        node.kind == Node::array ? read_elements(node, context) : read_members(node, context);
    const auto whole = std::ranges::count_if(found, [&](const Entry& e) {
      return e.is_record || (e.reading.fault.empty() && e.reading.cells.size() > kShortestPuzzle && !is_row);
    });
    return whole > (node.kind == Node::array ? 0 : 3) || found.size() > 9;
  }

  /// The quick way, for an object with the keys of the one before it.
  bool read_plain(const Node& record) {
    const auto is_alike = [&](const Node& member, const PlainMember& before) {
      return is_scalar(member) && member.key == before.key && (before.is_own || is_note(member));
    };
    const auto bears = [](const auto& object) { return object.second.says_anything(); };
    if (plain_members_.empty() || std::ranges::any_of(besides_, bears) ||
        !std::ranges::equal(record.children, plain_members_, is_alike))
      return false;
    const Node& puzzle = record.children[plain_puzzle_];
    return decoder_.accept_plain(puzzle.line, text_of(puzzle), row_for(&record));
  }

  /// Under a key that is not known: neither a map nor a rule.
  [[nodiscard]] bool is_note(const Node& member) const {
    const std::string_view text = text_of(member);
    if (text.size() > kLongestRow && is_region_map(cells_of(text.substr(0, kMostCells)))) return false;
    return std::ranges::none_of(text, is_letter) || !rule_in(member, {}, {});
  }

  /// Nothing but the puzzle's own member may bear on its verdict.
  void settle_plain(const Node& record, const Entries& found) {
    plain_members_.clear();
    if (found.empty() || found.back().row != &record || !found.back().is_named) return;
    std::vector<Role> roles;
    for (const Node& member : record.children) roles.push_back(role_of(member.key, options_));
    const auto bears = [](Role role) { return role != Role::other && role != Role::solution; };
    plain_puzzle_ = std::ranges::find(roles, Role::puzzle) - roles.begin();
    if (plain_puzzle_ == roles.size() || std::ranges::count_if(roles, bears) != 1) return;
    for (const Node& member : record.children)
      plain_members_.push_back({member.key, roles[plain_members_.size()] != Role::other});
  }

  [[nodiscard]] Context within(const Node& parent, const Context& context, const Node& child) const {
    if (parent.kind == Node::array) return {context.role, context.key, context.depth + 1, true};
    const Role own = role_of(child.key, options_);
    const bool inherits = own == Role::other || (context.role != Role::other && context.role != Role::puzzle);
    return {inherits ? context.role : own, child.key, context.depth + 1, false};
  }

  [[nodiscard]] bool reads_text(const Context& context) const {
    return options_.column.empty() || context.role == Role::puzzle;
  }

  [[nodiscard]] std::string ascii_of(const Node& scalar) const {
    return to_ascii(unescaped(text_of(scalar).substr(0, kMostCells)));
  }

  /// Not a small one, which could be a row.
  [[nodiscard]] std::optional<Reading> whole_grid_in(const Node& node) const {
    if (!is_scalar(node) || node.end - node.start < kShortestPuzzle) return std::nullopt;
    std::optional<Reading> grid = read_grid(node.line, ascii_of(node), options_);
    if (grid && !grid->cells.empty() && grid->cells.size() <= kLongestRow && !grid->has_rows) grid.reset();
    return grid;
  }

  /// If it is an array of cells, even a damaged one. Words before the first cell are a label.
  [[nodiscard]] std::optional<Cells> cells_in(const Node& array, bool is_expected) const {
    if (array.kind != Node::array || !std::ranges::all_of(array.children, is_scalar)) return std::nullopt;
    Cells cells;
    for (const Node& element : array.children) {
      const std::string text = ascii_of(element);
      const std::optional<Symbol> cell = single_cell(trim(text));
      const bool counts = cell || is_expected || !cells.empty();
      if (!cell &&
          (whole_grid_in(element) || (!counts && looks_like_cells(cells_of(text), options_.symbols))))
        return std::nullopt;
      if (counts) cells += cell.value_or(kForeign);
    }
    return cells.empty() && is_expected ? Cells{kForeign} : cells;
  }

  /// If the array has one for each cell of a 9x9 grid, or nine of nine such.
  [[nodiscard]] std::optional<Reading> pencilmarks_of(const Node& array) const {
    std::vector<Cells> leaves;
    for (const Node& row : array.children.size() == 9 ? std::span(array.children) : std::span(&array, 1)) {
      if (row.children.size() != 9 && row.children.size() != 81) return std::nullopt;
      for (const Node& leaf : row.children) {
        const std::optional<Cells> cells = cells_in(leaf, false);
        if (!cells || cells->size() != leaf.children.size() || cells->size() > 10) return std::nullopt;
        leaves.push_back(*cells);
      }
    }
    return candidates_in_arrays(array.line, leaves);
  }

  /// `rows` has the arrays of cells that stand just before it.
  void read_container(const Node& node, const Context& context, RowBlocks& rows, Entries& found) {
    const bool may_be_cells = node.kind == Node::array && reads_text(context) && node.start != list_start_;
    const std::optional<Cells> cells =
        may_be_cells ? cells_in(node, rows.unfinished() != nullptr && !node.is_long) : std::nullopt;
    if (cells && !cells->empty() && cells->size() <= kLongestRow) {
      const bool is_expected = context.role == Role::puzzle || (context.depth > 1 && context.key.empty());
      const Cells if_alone = is_expected && cells->size() < kShortestPuzzle ? *cells : Cells();
      if (context.is_in_list || context.role == Role::puzzle)
        add_grids(rows.add_row({node.line, *cells, if_alone}), found);
      return;
    }
    if (!node.is_long) add_grids(rows.finish(), found);
    Entries own;
    if (cells) {
      if (!cells->empty()) own.push_back({{node.line, *cells}});
    } else if (std::optional<Reading> variant =
                   reads_text(context) ? read_variant_object(*this, node) : std::nullopt) {
      own.push_back({.reading = std::move(*variant), .is_named = true, .is_record = true});
    } else if (node.kind == Node::object) {
      own = read_members(node, context);
      mark_records(node, context, own);
    } else if (std::optional<Reading> grid =
                   may_be_cells && !node.is_long ? pencilmarks_of(node) : std::nullopt) {
      own.push_back({std::move(*grid)});
    } else {
      own = read_elements(node, context);
      if (!node.is_long) choose_in_array(own, context.is_in_list && context.depth > 1);
    }
    const auto is_its_row = [&](const Node& child) { return &child == own[0].row; };
    if (own.size() == 1 && own[0].is_record && !node.is_long &&
        (own[0].row == nullptr ||
         (node.kind == Node::object && std::ranges::any_of(node.children, is_its_row))))
      own[0].row = &node;
    std::ranges::move(own, std::back_inserter(found));
  }

  /// One whole puzzle shows an array to be a list of them, in which every entry is accounted for.
  Entries read_elements(const Node& array, const Context& context) {
    const auto shows_list = [&](const Node& element) {
      const std::optional<Reading> grid = whole_grid_in(element);
      if (grid && grid->cells.size() == 81) decoder_.expect_9x9();
      return grid.has_value();
    };
    const bool is_list = (array.start == list_start_ && context.depth != 0) ||
                         (reads_text(context) && std::ranges::any_of(array.children, shows_list));
    if (array.is_long && is_list && context.depth != 0) list_start_ = array.start;
    const bool may_be_rows = reads_text(context) && std::ranges::all_of(array.children, is_scalar);
    Entries found;
    RowBlocks own_rows(options_);
    RowBlocks& rows = array.is_long ? long_rows_ : own_rows;
    for (const Node& element : array.children) {
      // No record that comes before it may be waiting.
      if (array.start < handed_over_ && found.empty() && read_plain(element)) continue;
      if (!is_scalar(element)) {
        read_container(element, within(array, context, element), rows, found);
      } else if (is_list) {
        std::optional<Reading> grid = read_grid(element.line, ascii_of(element), options_);
        found.push_back(grid ? Entry{std::move(*grid)}
                             : Entry{faulty(element.line, "this entry is no puzzle"), Entry::hole});
      } else if (Cells row = cells_of(ascii_of(element));
                 may_be_rows && !single_cell(text_of(element)) && looks_like_cells(row, options_.symbols)) {
        add_grids(rows.add_row({element.line, std::move(row)}), found);
      }
      const bool is_flat = !found.empty() && element.kind == Node::array &&
                           found.back().reading.cells.size() == element.children.size();
      if (context.depth == 0 && is_flat && found.back().reading.line == element.line)
        found.back().row = &element;
      if (array.is_long && !element.is_long && &element == &array.children.back())
        settle_plain(element, found);
    }
    if (array.end != 0) add_grids(rows.finish(), found);
    keep_places_of_rules(found);
    return found;
  }

  Entries read_members(const Node& object, const Context& context) {
    Entries found;
    bool has_named = object.start == named_start_;
    for (const Node& member : object.children) {
      const Context inner = within(object, context, member);
      const bool is_named = inner.role == Role::puzzle && role_of(member.key, options_) == Role::puzzle;
      const std::size_t before = found.size();
      read_member(member, inner, is_named, found);
      if (const std::optional<Entry::Kind> rule = rule_in(member, inner, std::span(found).subspan(before))) {
        found.resize(before);
        found.push_back(rule_at(member, *rule));
      }
      for (Entry& entry : std::span(found).subspan(before)) {
        if (entry.key.empty()) entry.key = member.key;
        if (entry.kind == Entry::grid && inner.role == Role::regions) entry.kind = Entry::map;
        entry.is_named = entry.is_named || is_named;
        has_named = has_named || (is_named && entry.kind == Entry::grid);
      }
    }
    if (object.is_long && has_named) named_start_ = object.start;
    if (object.is_long) choose_in_part(object, found);
    choose_in_object(found, has_named);
    return found;
  }

  /// --column asks for the grid alone. Otherwise a key that is not known holds a rule if it has cells, and no
  /// puzzle.
  [[nodiscard]] std::optional<Entry::Kind> rule_in(const Node& member, const Context& context,
                                                   std::span<const Entry> its_entries) const {
    if (!options_.column.empty() || context.role == Role::solution ||
        std::ranges::any_of(its_entries, is_puzzle_like))
      return std::nullopt;
    if (is_known_rule(*this, member, options_)) return Entry::more_rules;
    const bool is_damaged_grid = role_of(member.key, options_) != Role::other && !its_entries.empty();
    if (is_damaged_grid || is_label(member.key) || member.key == decoder_.answers_column())
      return std::nullopt;
    if (std::ranges::count(its_entries, Entry::more_rules, &Entry::kind) != 0) return Entry::more_rules;
    if (!holds_cells(*this, member)) return std::nullopt;
    const bool is_flat = member.kind == Node::array && whole_number(text_of(member.children[0]));
    return is_flat ? Entry::numbers : Entry::more_rules;
  }

  /// Rules or a map bear on all parts of a long object, unless they come after some have been judged. Then
  /// they get a message of their own.
  void choose_in_part(const Node& object, Entries& found) {
    Beside& beside = besides_[object.start];
    for (Entry& entry : found) {
      if (!beside.is_late) {
        if (entry.kind != Entry::numbers) beside.note(entry);
        continue;
      }
      if (entry.kind == Entry::more_rules)
        entry.reading.fault =
            quote(entry.key) + " holds a rule, but the puzzles above it were judged without it";
      if (entry.kind == Entry::more_rules ||
          (entry.kind == Entry::map && !shows_shape(entry.reading.cells, options_)))
        entry = {.reading = entry.reading, .kind = Entry::grid, .is_named = true, .is_record = true};
    }
    beside.is_late = beside.is_late || std::ranges::count(found, Entry::grid, &Entry::kind) != 0;
    beside.apply_to(found);
    std::erase_if(found, [](const Entry& e) { return e.kind != Entry::grid && !e.is_record && !e.is_named; });
    if (object.end == 0) return;
    // With no grid of its own to bear on, a rule may bear on an outer one.
    if (!beside.is_late && !beside.fault.empty())
      found.push_back({faulty(object.line, beside.fault), Entry::more_rules});
    besides_.erase(object.start);
  }

  void read_member(const Node& member, const Context& context, bool is_named, Entries& found) {
    const std::string_view text = is_scalar(member) ? text_of(member) : "";
    if (context.role == Role::more_rules) return;
    if (context.role == Role::solution) {
      // It shows that its object is a record, should the puzzle be missing.
      if (text.size() > kLongestRow && text.find(' ') == kNowhere)
        found.push_back({faulty(member.line, "this record has a solution but no puzzle"), Entry::hole});
    } else if (!is_scalar(member)) {
      RowBlocks rows(options_);
      read_container(member, context, rows, found);
      add_grids(rows.finish(), found);
    } else if (reads_text(context)) {
      const bool is_sure = is_named || context.role == Role::regions;
      std::optional<Reading> grid =
          is_sure ? read_grid(member.line, ascii_of(member), options_) : whole_grid_in(member);
      if (grid && (is_sure || text.size() > kLongestRow)) found.push_back({std::move(*grid)});
      if (grid || !is_named) return;
      found.push_back(
          {faulty(member.line, text.empty() ? "the puzzle is empty" : quote(text) + " is no puzzle"),
           Entry::hole});
    }
  }

  /// An array is one record, like a row of a table, if it holds a puzzle and its solution. Within another
  /// array, or after such a pair, the solution may be wrong or missing.
  void choose_in_array(Entries& found, bool is_in_array) {
    std::vector<Entry*> grids;
    for (Entry& entry : found) {
      if (entry.kind != Entry::hole) grids.push_back(&entry);
    }
    if (found.size() < 2 || grids.empty() || grids.size() > 2 ||
        std::ranges::any_of(found, &Entry::is_record))
      return;
    const auto blanks = [](const Entry* e) {
      return e->reading.cells.empty() ? kMostCells : count_blanks(e->reading.cells);
    };
    const bool is_row = has_pairs_ || is_in_array;
    if (blanks(grids.back()) > blanks(grids.front())) std::swap(grids.front(), grids.back());
    Entry* chosen = grids.front();
    const Cells& solution = grids.back()->reading.cells;
    if (grids.size() == 1) {
      if (!is_row) return;
      if (blanks(chosen) == 0) chosen = &*std::ranges::find(found, Entry::hole, &Entry::kind);
    } else if (grids.back()->kind == Entry::map) {
      chosen->reading.map = solution;
    } else {
      const bool is_damaged = !side_of(solution.size()) || !side_of(chosen->reading.cells.size());
      const bool solves = is_damaged || keeps_givens(solution, chosen->reading.cells, kSlips);
      if (blanks(grids.back()) > kSlips || (!solves && (!is_row || (blanks(chosen) == 0 && !has_pairs_))))
        return;
      has_pairs_ = true;
    }
    found = {{.reading = chosen->reading, .kind = Entry::grid, .is_record = true}};
  }

  /// An object that stands where the last record stood is a record too, with or without a puzzle.
  void mark_records(const Node& object, const Context& context, Entries& found) {
    const bool stands_as_record = records_depth_ == context.depth && key_above_records_ == context.key;
    if (found.empty() && !object.is_long && stands_as_record)
      found.push_back({faulty(object.line, "this record has no puzzle"), Entry::hole});
    for (Entry& entry : found) {
      if (entry.kind == Entry::more_rules && !stands_as_record) continue;  // They may bear on an outer grid.
      if (!entry.is_record && entry.kind != Entry::hole) {
        records_depth_ = context.depth;
        key_above_records_ = context.key;
      }
      if (entry.kind == Entry::more_rules || (entry.kind == Entry::hole && context.is_in_list))
        entry.kind = Entry::grid;
      entry.is_record = true;
    }
  }

  RawRow row_for(const Node* node) {
    if (node == nullptr || !decoder_.wants_rows() || text_of(*node).starts_with('<'))
      return {};  // XML has none.
    RawRow row = row_of(*node);
    if (node->kind != Node::array || row.fields.size() < kShortestPuzzle) return row;
    // A flat array is written back as a row of CSV, unless its quotes would then swallow the rows below.
    if (!Heading(',', row.text).names.empty()) row.heading = cells_heading_.get();
    return row;
  }

  Decoder& decoder_;
  const ReadOptions& options_ = decoder_.options();
  std::shared_ptr<const Heading> cells_heading_ = std::make_shared<Heading>(',');  // Of a flat array.
  std::size_t below_stray_row_ = 0;  // A run of such rows is one record.

  // What one part of a long value leaves for the next.
  RowBlocks long_rows_{options_};
  std::map<std::size_t, Beside> besides_;  // Of the objects that are open, by their starts.
  std::size_t list_start_ = kNowhere;      // Of the array that is a list of puzzles.
  std::size_t named_start_ = kNowhere;     // Of the object that has a key for its puzzles.

  // The layout, as the latest record settled it.
  std::size_t records_depth_ = 0;
  std::string key_above_records_;
  bool has_pairs_ = false;
  std::vector<PlainMember> plain_members_;
  std::size_t plain_puzzle_ = 0;
};

}  // namespace

void read_tree(Input& input, const Head& head, Decoder& decoder) {
  TreeReader tree(input, decoder);
  try {
    if (head.format == Head::xml) parse_xml(input, decoder.options(), tree);
    for (JsonReader json(input, tree); json.read_line();) continue;
  } catch (const InputError&) {
    tree.finish();  // What came before the fault is not lost.
    throw;
  }
  tree.finish();
}

}  // namespace quadrille::io
