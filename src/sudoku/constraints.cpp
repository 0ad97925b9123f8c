#include "sudoku/constraints.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <stdexcept>

#include "sudoku/batch.hpp"

namespace quadrille::sudoku {
namespace {

/// The cells that a kind of constraint takes.
enum class Takes : std::uint8_t { one, two, any, different, unit };

struct KindInfo {
  std::string_view name;
  Takes takes;
  std::string_view demand;  ///< With # for the constraint's value.
  int least_value = 0;
};

/// In the order of Constraint::Kind.
constexpr std::array<KindInfo, 30> kKinds = {{
    {"cage", Takes::different, "its values must differ and add up to #"},
    {"extra region", Takes::different, "its values must differ"},
    {"diagonal", Takes::different, "its values must differ"},
    {"little killer", Takes::any, "its diagonal must add up to #"},
    {"arrow", Takes::any, "its shaft must add up to the number in its bulb", 1},
    {"thermometer", Takes::any, "its values must rise from the bulb"},
    {"slow thermometer", Takes::any, "its values must not fall from the bulb"},
    {"whisper", Takes::any, "neighbours must differ by at least #"},
    {"renban", Takes::different, "its values must be a run of consecutive ones"},
    {"palindrome", Takes::any, "it must read the same from either end"},
    {"between line", Takes::any, "its values must lie between those of its ends"},
    {"region sum line", Takes::any, "it must have the same sum in each box"},
    {"entropic line", Takes::any, "any three neighbours must be low, middling and high"},
    {"zipper line", Takes::any, "cells equally far from its middle must have the same sum"},
    {"difference dot", Takes::two, "they must differ by #"},
    {"ratio dot", Takes::two, "one must be # times the other", 1},
    {"XV sum", Takes::two, "they must add up to #"},
    {"nonconsecutive rule", Takes::two, "they must not differ by #"},
    {"negative ratio rule", Takes::two, "neither may be # times the other", 1},
    {"negative XV rule", Takes::two, "they must not add up to #"},
    {"odd cell", Takes::one, "it must be odd"},
    {"even cell", Takes::one, "it must be even"},
    {"maximum", Takes::any, "it must be above its neighbours"},
    {"minimum", Takes::any, "it must be below its neighbours"},
    {"clone", Takes::any, "its copy must have the same values"},
    {"quadruple", Takes::different, "its cells must hold the values in its circle"},
    {"sandwich", Takes::unit, "the values between the lowest and the highest must add up to #"},
    {"X-sum", Takes::unit, "the first X values must add up to #"},
    {"skyscraper clue", Takes::unit, "# values must be seen from there"},
    {"indexer", Takes::unit, "the cell that it points to must hold #", 1},
}};
static_assert(kKinds.size() == static_cast<std::size_t>(Constraint::Kind::indexer) + 1);

constexpr int kLargestValue = 100'000;

const KindInfo& info_of(Constraint::Kind kind) { return kKinds.at(static_cast<std::size_t>(kind)); }

std::string name_and_place(const Shape& shape, const Constraint& constraint, int place = 0) {
  const KindInfo& info = info_of(constraint.kind);
  const bool is_pair = info.takes == Takes::two && constraint.cells.size() == 2;
  return "the " + std::string(info.name) + " at " + cell_name(shape, constraint.cells[place]) +
         (is_pair ? " and " + cell_name(shape, constraint.cells[1]) : "");
}

std::string_view fault_in_cells(const Shape& shape, std::span<const int> cells, Takes takes) {
  const auto is_its_unit = [&](int unit) {
    return unit < shape.full_unit_count() && std::ranges::is_permutation(cells, shape.cells_of(unit));
  };
  if (std::ssize(cells) > kMostCellsOfAConstraint) return "has more cells than the limit of 128";
  if (takes == Takes::one && cells.size() != 1) return "needs one cell";
  if (takes == Takes::two && cells.size() != 2) return "needs two cells";
  if (takes != Takes::any && std::set(cells.begin(), cells.end()).size() != cells.size())
    return "has a cell twice";
  if (takes == Takes::unit && std::ranges::none_of(shape.units_of(cells[0]), is_its_unit))
    return "needs the cells of a row, a column, a box or a region";
  return "";
}

std::string_view fault_in_kind(const Shape& shape, const Constraint& constraint) {
  using enum Constraint::Kind;
  const auto& [kind, cells, value, values] = constraint;
  const auto is_value = [&](Value listed) { return listed != kBlank && listed <= shape.size(); };
  if (value < info_of(kind).least_value || value > kLargestValue || (kind == indexer && value > shape.size()))
    return "has a number that is out of range";
  if (values.size() > (kind == quadruple ? 4 : 0)) return "lists too many values";
  if (!std::ranges::all_of(values, is_value)) return "lists a value that the grid does not have";
  if (kind == arrow && value >= std::ssize(cells)) return "has no shaft";
  if (kind == arrow && value > (shape.size() > 9 ? 1 : 3))
    return "has too long a bulb: the limit is three cells, or one in a grid above 9x9";
  if (kind == clone && cells.size() % 2 != 0) return "and its copy differ in size";
  if (kind == region_sum_line && !region_of(shape, cells[0])) return "needs a grid with boxes or regions";
  if ((kind == sandwich || kind == x_sum || kind == skyscraper) &&
      shape.size() > kLargestGridWithOutsideClues)
    return "needs a grid of 16x16 at most";
  return "";
}

}  // namespace

std::string_view name_of(Constraint::Kind kind) { return info_of(kind).name; }

std::string describe(const Shape& shape, const Constraint& constraint) {
  using enum Constraint::Kind;
  std::string demand(
      info_of(constraint.kind == cage && constraint.value == 0 ? region : constraint.kind).demand);
  if (const std::size_t mark = demand.find('#'); mark != std::string::npos)
    demand.replace(mark, 1, std::to_string(constraint.value));
  return name_and_place(shape, constraint, constraint.kind == indexer ? constraint.value - 1 : 0) + ": " +
         demand;
}

void require_sound(const Shape& shape, const Constraint& constraint) {
  const KindInfo& info = info_of(constraint.kind);
  const auto is_in_grid = [&](int cell) { return cell >= 0 && cell < shape.cell_count(); };
  if (constraint.cells.empty() || !std::ranges::all_of(constraint.cells, is_in_grid))
    throw std::invalid_argument("the " + std::string(info.name) + " has no cells, or one off the grid");
  std::string_view fault = fault_in_cells(shape, constraint.cells, info.takes);
  if (fault.empty()) fault = fault_in_kind(shape, constraint);
  if (!fault.empty())
    throw std::invalid_argument(name_and_place(shape, constraint).append(" ").append(fault));
}

std::optional<int> region_of(const Shape& shape, int cell) {
  const Rule rule = shape.has(Rule::regions) ? Rule::regions : Rule::boxes;
  for (const int unit : shape.units_of(cell)) {
    if (shape.rule_of(unit) == rule) return unit;
  }
  return std::nullopt;
}

}  // namespace quadrille::sudoku
