#include "report/sheets.hpp"

#include "report/drawings.hpp"
#include "report/pages.hpp"

namespace quadrille::report {

std::string sheet_as_page(const SudokuSheet& sheet, const std::string& command) {
  Json shapes = Json::array();
  Json puzzles = Json::array();
  const AnsweredPuzzle* previous = nullptr;
  for (const AnsweredPuzzle& entry : sheet.kept()) {
    const Grid& puzzle = entry.puzzle;
    if (previous == nullptr || previous->puzzle.shape() != puzzle.shape() ||
        previous->notation.symbols != entry.notation.symbols)
      shapes.push_back(shape_as_json(puzzle.shape(), entry.notation));
    previous = &entry;
    puzzles.push_back({{"shape", shapes.size() - 1},
                       {"givens", std::vector(puzzle.values().begin(), puzzle.values().end())},
                       {"allowed", std::vector(puzzle.pencilmarks().begin(), puzzle.pencilmarks().end())},
                       {"answer", entry.answer},
                       {"verdict", name_of(entry.verdict)}});
  }
  return fill_page(Page::sheet, dump({{"version", QUADRILLE_VERSION},
                                      {"command", command},
                                      {"total", sheet.total()},
                                      {"shapes", shapes},
                                      {"puzzles", puzzles}}));
}

std::string sheet_as_page(const PackingSheet& sheet, const Packing& packing, const Extent& extent,
                          const std::string& title, const std::string& command) {
  Json solutions = Json::array();
  for (const std::vector<Option>& solution : sheet.kept())
    solutions.push_back(placements_as_json(packing, solution));
  return fill_page(Page::sheet, dump({{"version", QUADRILLE_VERSION},
                                      {"command", command},
                                      {"selection", extent.selection},
                                      {"all", extent.all.to_string()},
                                      {"isExact", extent.is_exact},
                                      {"isDistinct", extent.is_distinct},
                                      {"isRestricted", extent.is_restricted},
                                      {"title", title},
                                      {"comment", packing.comment()},
                                      {"tray", tray_as_json(packing)},
                                      {"solutions", solutions}}));
}

}  // namespace quadrille::report
