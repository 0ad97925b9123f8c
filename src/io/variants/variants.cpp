#include "io/variants/variants.hpp"

#include <fmt/format.h>

#include <map>

#include "io/variants/document.hpp"
#include "io/variants/lz_string.hpp"

namespace quadrille::io {
namespace {

Reading reading_by(std::size_t line, const std::function<Variant()>& read) try {
  return {.line = line, .variant = std::make_shared<const Variant>(read())};
} catch (const std::invalid_argument& fault) {
  return faulty(line, fault.what());
}

Document parse_document(std::string_view text) {
  const auto refuse_depth = [](int depth, Document::parse_event_t /*event*/, Document& /*value*/) {
    if (depth > 64) throw std::invalid_argument("this is nested deeper than the limit of 64");
    return true;
  };
  Document document = Document::parse(text, refuse_depth, false);
  if (!document.is_object()) throw std::invalid_argument("the puzzle's JSON is broken or cut short");
  return document;
}

/// `3x3:`, a `d` if the diagonals count, `:k:`, and then 256 * sum + cage and a colon for each cell.
Variant read_sumocue(std::string_view text) {
  Fields fields = split_at(":", text);
  if (fields.back().empty()) fields.pop_back();
  if (!fields[1].empty() && fields[1] != "d") throw std::invalid_argument(refusal_of_rule(fields[1]));
  Shape shape = fields[1].empty() ? Shape::sudoku() : Shape::sudoku().with(Rule::diagonal);
  if (std::ssize(fields) != 3 + shape.cell_count())
    throw std::invalid_argument(fmt::format("this killer has {} cells, not 81", fields.size() - 3));
  std::map<std::uint32_t, Constraint> cages;
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const std::optional<std::uint32_t> code = whole_number(fields[3 + cell]);
    const std::string name = sudoku::cell_name(shape, cell);
    if (!code)
      throw std::invalid_argument(fmt::format("{} has {}, which is no cage", name, quote(fields[3 + cell])));
    const auto sum = static_cast<int>(*code / 256);
    if (sum == 0) continue;
    Constraint& cage =
        cages.try_emplace(*code % 256, Constraint{Constraint::Kind::cage, {}, sum}).first->second;
    if (cage.value != sum)
      throw std::invalid_argument(name + " gives its cage another sum than the cells before");
    cage.cells.push_back(cell);
  }
  std::vector<Constraint> constraints;
  for (const auto& [number, cage] : cages) constraints.push_back(cage);
  return {Grid(shape.with_constraints(constraints)), notation_of_numbers(9)};
}

/// What follows the mark of a packed puzzle, if the word is a link to f-puzzles or SudokuPad that has one.
std::optional<std::string_view> packed_part_of(std::string_view link) {
  if (!is_link_to_a_puzzle(link)) return std::nullopt;
  for (const std::string_view mark : {"?load=", "&load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"}) {
    if (const std::size_t at = link.substr(0, 100).find(mark); at != kNowhere) {
      link.remove_prefix(at + mark.size());
      return link.starts_with("fpuzzles") ? link.substr(8) : link;
    }
  }
  // SudokuPad's own format holds only a drawing of the rules. A short link may be a mere note of the source.
  return link.size() > 200 ? std::optional("") : std::nullopt;
}

Variant read_link(std::string_view packed) {
  if (packed.empty()) throw std::invalid_argument(kNoPuzzleInLink);
  const Document document = parse_document(unpack_lz_string(packed.substr(0, packed.find_first_of("?&#"))));
  Variant variant = read_f_puzzles(document);
  if (const Document& solution = member_of(document, "solution"); !is_empty(solution))
    variant.solution = solution.dump();
  return variant;
}

}  // namespace

bool is_link_to_a_puzzle(std::string_view text) {
  const std::string_view site = text.substr(0, text.find('/', 8));
  return site.find(' ') == kNowhere && site.size() < text.size() &&
         std::ranges::any_of(
             std::array{"f-puzzles.", "sudokupad.", "crackingthecryptic."},
             [&](std::string_view name) { return site.find(name) != kNowhere; });
}

std::optional<Reading> read_variant_object(const Tree& tree, const Node& node) {
  if (node.kind != Node::object || node.is_long) return std::nullopt;
  const auto has = [&](std::string_view key, const auto& fits) {
    return std::ranges::any_of(node.children,
                               [&](const Node& member) { return member.key == key && fits(member); });
  };
  const auto has_rows = [](const Node& grid) {
    return !grid.children.empty() && !grid.children[0].children.empty();
  };
  const auto has_objects = [&](const Node& grid) {
    return has_rows(grid) && grid.children[0].children[0].kind == Node::object;
  };
  const auto names_ipuz = [&](const Node& member) {
    return tree.text_of(member).find("ipuz.org") != kNowhere;
  };
  const bool is_ipuz = has("puzzle", has_rows) && (has("version", names_ipuz) || has("kind", names_ipuz));
  if (!is_ipuz && !(has("grid", has_objects) && has("size", [](const Node&) { return true; })))
    return std::nullopt;
  return reading_by(node.line, [&] {
    const Document document = parse_document(tree.text_of(node));
    return is_ipuz ? read_ipuz(document) : read_f_puzzles(document);
  });
}

std::optional<Reading> read_variant_line(std::size_t line, std::string_view text) {
  if (text.empty() || (!is_lower(text[0]) && !text.starts_with("3x3:"))) return std::nullopt;
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
  if (word.starts_with("3x3:") && word.substr(word.find(':', 4) + 1).starts_with("k:"))
    return reading_by(line, [&] { return read_sumocue(word); });
  const std::optional<std::string_view> packed = packed_part_of(word);
  return packed ? std::optional(reading_by(line, [&] { return read_link(*packed); })) : std::nullopt;
}

bool has_own_rules(const Shape& shape, const ReadOptions& options) try {
  return options.regions_column.empty() && shape != options.shape_of(shape.size());
} catch (const std::invalid_argument&) {
  return true;  // The options give its size no shape.
}

}  // namespace quadrille::io
