#include "report/drawings.hpp"

#include <fmt/format.h>

#include "io/grid_writer.hpp"
#include "sudoku/constraints.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::report {

Json shape_as_json(const Shape& shape, const io::Notation& notation) {
  constexpr std::array kRules = {"rows",    "columns", "boxes",   "regions", "diagonals",
                                 "windows", "places",  "knights", "kings"};
  Json json = {{"size", shape.size()},
               {"rows", shape.rows()},
               {"columns", shape.columns()},
               {"constraints", Json::array()}};
  for (int cell = 0; cell < shape.cell_count(); ++cell)
    json["places"].push_back((shape.place_of(cell).row * shape.columns()) + shape.place_of(cell).column);
  for (const auto& [kind, cells, value, values] : shape.constraints())
    json["constraints"].push_back(
        {{"kind", sudoku::name_of(kind)}, {"cells", cells}, {"value", value}, {"values", values}});
  for (int value = 1; value <= shape.size(); ++value)
    json["symbols"].push_back(io::symbol_of(value, notation));
  for (int unit = 0; unit < shape.unit_count(); ++unit) {
    const std::span<const int> cells = shape.cells_of(unit);
    json["units"].push_back({{"name", sudoku::unit_name(shape, unit)},
                             {"rule", kRules[static_cast<std::size_t>(shape.rule_of(unit))]},
                             {"full", unit < shape.full_unit_count()},
                             {"cells", std::vector(cells.begin(), cells.end())}});
  }
  return json;
}

Json grid_as_json(const sudoku::Puzzle& puzzle, const io::Notation& notation) {
  Json grid = shape_as_json(puzzle.shape, notation);
  grid["givens"] = std::vector<int>(puzzle.givens.begin(), puzzle.givens.end());
  for (int cell = 0; cell < puzzle.shape.cell_count(); ++cell)
    grid["allowed"].push_back(puzzle.allowed(cell));
  grid["clash"] = nullptr;
  const Shape& shape = puzzle.shape;
  if (const std::optional<sudoku::Clash> clash = sudoku::find_clash(shape, puzzle.givens)) {
    grid["clash"] = {
        {"words",
         fmt::format("The givens clash: {} has {} at both {} and {}.", sudoku::unit_name(shape, clash->unit),
                     io::symbol_of(puzzle.givens[clash->first], notation),
                     sudoku::cell_name(shape, clash->first), sudoku::cell_name(shape, clash->second))},
        {"cells", {clash->first, clash->second}}};
  } else if (const Constraint* const broken = sudoku::find_broken(shape, puzzle.givens)) {
    grid["clash"] = {{"words", "The givens break " + sudoku::describe(shape, *broken) + '.'},
                     {"cells", broken->cells}};
  }
  return grid;
}

Json extension_as_json(const sudoku::Puzzle& puzzle) {
  const Shape& shape = puzzle.shape;
  const auto matrix = sudoku::to_matrix(puzzle);
  const std::uint32_t primary = matrix.primary_count() - sudoku::unit_item(shape, shape.full_unit_count(), 0);
  Json json = {{"primary", primary},
               {"secondary", matrix.item_count - primary - sudoku::unit_item(shape, shape.unit_count(), 0)},
               {"covered", Json::array()},
               {"options", Json::array()}};
  for (std::uint32_t item = 0; item < matrix.primary_count(); ++item) {
    if (matrix.bounds[item].upper == 0) json["covered"].push_back(item);
  }
  for (std::uint32_t index = 0; index < matrix.option_count(); ++index) {
    Json& option = json["options"][matrix.labels[index]];
    for (std::uint32_t entry = matrix.starts[index]; entry < matrix.starts[index + 1]; ++entry) {
      option["items"].push_back(matrix.items[entry]);
      option["colours"].push_back(matrix.colour_at(entry));
    }
  }
  return json;
}

Json tray_as_json(const Packing& packing) {
  const Packing::Box& box = packing.box();
  const std::span<const std::string> names = packing.piece_names();
  return {{"rows", box.rows},
          {"columns", box.columns},
          {"layers", box.layers},
          {"cells", box.cells},
          {"pieces", std::vector(names.begin(), names.end())}};
}

Json placement_as_json(const Packing& packing, Option option) {
  const auto [piece, cells] = packing.placement_of(option);
  return {{"piece", piece}, {"cells", cells}};
}

Json placements_as_json(const Packing& packing, std::span<const Option> solution) {
  Json placements = Json::array();
  for (const Option option : solution) placements.push_back(placement_as_json(packing, option));
  return placements;
}

}  // namespace quadrille::report
