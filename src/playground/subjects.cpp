#include "playground/subjects.hpp"

#include <fmt/format.h>

#include "io/variants/variants.hpp"
#include "report/drawings.hpp"
#include "report/no_solution.hpp"

namespace quadrille::playground {
namespace {

using report::Json;

/// The page draws in the thread that must stay responsive, so past these sizes it gets text, or no replay.
constexpr std::size_t kMostCellsDrawn = 2500;
constexpr std::size_t kMostUsesReplayed = 200'000;

void refuse_large_replay(const CoverProblem& problem) {
  std::size_t uses = problem.items().size();
  for (Option option = 0; option < problem.option_count(); ++option) uses += problem.uses_of(option).size();
  if (uses > kMostUsesReplayed)
    throw std::invalid_argument("the problem is too large to replay here; give it to `quadrille trace`");
}

/// The givens that have an equal in one of their units.
std::vector<int> clashing_cells(const Grid& puzzle) {
  const Shape& shape = puzzle.shape();
  const auto value_of = [&](int cell) { return puzzle.values()[cell]; };
  std::vector<int> cells;
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const auto repeats_it = [&](int unit) {
      return std::ranges::count(shape.cells_of(unit), value_of(cell), value_of) > 1;
    };
    if (value_of(cell) != kBlank && std::ranges::any_of(shape.units_of(cell), repeats_it))
      cells.push_back(cell);
  }
  return cells;
}

}  // namespace

Subject sudoku_in(const std::string& text, const ReadOptions& options, const Budget& budget) {
  const std::vector<Record> records = parse_puzzles(text, options);
  if (records.empty()) throw InputError("(text): no puzzle found");
  const Record& first = records[0];
  const std::string place = fmt::format("(text):{}: ", first.line);
  if (!first.puzzle) throw InputError(place + first.fault);
  const Grid puzzle = *first.puzzle;
  const io::Notation notation{first.symbols};

  Json description = {{"grid", report::grid_as_json(sudoku::view(puzzle), notation)},
                      {"clashing", clashing_cells(puzzle)},
                      {"isWholeText", records.size() == 1 && puzzle.pencilmarks().empty() &&
                                          !io::has_own_rules(puzzle.shape(), options)},
                      {"warnings", Json::array()}};
  if (records.size() > 1)
    description["warnings"].push_back(place + fmt::format("this is the first of {} records", records.size()));
  if (const std::string reason = report::why_no_solution(sudoku::view(puzzle), notation); !reason.empty())
    description["ifNone"] = place + reason;

  const auto list = [=](const Subject::Show& show, std::uint64_t limit) {
    const auto visit = [&](const Grid& solution) {
      show({{"values", std::vector<int>(solution.values().begin(), solution.values().end())}});
      return true;
    };
    return Solver({.budget = budget}).for_each(puzzle, visit, limit);
  };
  return {std::move(description),
          list,
          [=] { return Solver({.budget = budget}).count(puzzle); },
          [=] { return report::traceable_of(puzzle, notation); },
          {.engine = "naive", .budget = budget}};
}

Subject packing_in(const std::string& text, Packing::Solutions wanted, const Budget& budget) {
  const Packing packing = Packing::parse(text);
  const bool is_drawn = packing.box().cells.size() <= kMostCellsDrawn;
  Json description = {{"warnings", std::vector(packing.warnings().begin(), packing.warnings().end())}};
  if (is_drawn) description["tray"] = report::tray_as_json(packing);

  const auto list = [=](const Subject::Show& show, std::uint64_t limit) {
    const auto visit = [&](std::span<const Option> solution) {
      show(is_drawn ? Json{{"placements", report::placements_as_json(packing, solution)}}
                    : Json{{"text", packing.picture_of(solution)}});
      return true;
    };
    return packing.for_each(visit, {.limit = limit, .budget = budget}, wanted);
  };
  const auto traceable = [=] {
    refuse_large_replay(packing.problem());
    return report::traceable_of(packing);
  };
  // The search for all the solutions of a packing is seldom short enough to record.
  return {std::move(description),
          list,
          [=] { return packing.count({.budget = budget}, wanted); },
          traceable,
          {.engine = "dlx+first", .first = true, .budget = budget}};
}

Subject cover_in(const std::string& text, const CoverReadOptions& options, const Budget& budget) {
  const auto file = std::make_shared<const CoverFile>(parse_cover(text, options));
  const auto list = [=](const Subject::Show& show, std::uint64_t limit) {
    const auto visit = [&](std::span<const Option> solution) {
      std::string lines;
      for (const Option option : solution) lines += file->text_of(option);
      show({{"text", lines},
            {"options", std::vector(solution.begin(), solution.end())}});  // Two may have one text.
      return true;
    };
    return file->problem.for_each(visit, {.limit = limit, .budget = budget});
  };
  const auto traceable = [=] {
    refuse_large_replay(file->problem);
    return report::traceable_of(*file);
  };
  return {{{"warnings", file->warnings}},
          list,
          [=] { return file->problem.count({.budget = budget}); },
          traceable,
          {.engine = "dlx+first", .budget = budget}};
}

}  // namespace quadrille::playground
