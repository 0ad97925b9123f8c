#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "cli/page_file.hpp"

namespace quadrille::cli {
namespace {

using report::Format;
using report::Subject;

/// Chunks are solved in any order, so the sheet gets their puzzles only when their text is written.
void add_to_sheet(const run::Chunk& chunk, const FlatResults& results, report::SudokuSheet& sheet,
                  Output& output) {
  std::vector<report::AnsweredPuzzle> shown;
  for (const run::Chunk::Entry& entry : chunk.entries) {
    if (!entry.valid || !output.shows(name_of(results.verdicts[entry.index]))) continue;
    const Grid puzzle = sudoku::to_grid(chunk.puzzles[entry.index]);
    std::span<const Value> answer =
        results.solutions.subspan(entry.index * puzzle.values().size(), puzzle.values().size());
    if (answer[0] == kBlank) answer = {};
    shown.push_back({puzzle, chunk.notation, {answer.begin(), answer.end()}, results.verdicts[entry.index]});
  }
  output.in_order = [&sheet, shown = std::move(shown)](Output& /*own*/) {
    for (const report::AnsweredPuzzle& entry : shown) sheet.add(entry, entry.puzzle.values().size());
  };
}

FlatResults solve_chunk(run::Chunk& chunk, run::Workspace& workspace, bool first, Format format,
                        Output& output) {
  const std::size_t cells = chunk.puzzles.shape().cell_count();
  const FlatResults results =
      workspace.room_for(chunk, format == Format::json || format == Format::grid || format == Format::kept);
  chunk.reject_if_unsupported([&] {
    first ? workspace.solver.find_one(chunk.flat(), results) : workspace.solver.solve(chunk.flat(), results);
  });
  output.text.reserve(chunk.entries.size() * (cells + 10));
  const auto on_puzzle = [&](const Subject& subject, std::size_t index) {
    const Verdict verdict = results.verdicts[index];
    report::Solved solved{.verdict = name_of(verdict), .costs = &results.tallies[index]};
    if (results.solutions[index * cells] != kBlank)
      solved.solution = results.solutions.subspan(index * cells, cells);
    if (verdict == Verdict::multiple && !results.others.empty())
      solved.another = results.others.subspan(index * cells, cells);
    if (verdict == Verdict::none) explain_clash(chunk, subject, output);
    output.summary.add(solved.verdict, *solved.costs);
    if (output.shows(solved.verdict)) write_solved(output.text, format, subject, solved);
  };
  for_each_record(chunk, output, on_puzzle, [&](const Subject& subject, std::string_view /*cause*/) {
    if (output.shows(run::kInvalid)) write_solved(output.text, format, subject, {run::kInvalid});
  });
  return results;
}

/// There may be no end to the solutions, so they go to the console as they come.
void list_chunk(run::Chunk& chunk, Solver& solver, std::uint64_t limit, Format format, Output& output,
                Console& console) {
  chunk.reject_if_unsupported([&] { solver.solve({chunk.puzzles.shape(), {}}, {}); });
  std::string text;
  const auto show = [&](const Subject& subject, const report::Solved& solved) {
    text.clear();
    if (output.shows(solved.verdict)) write_solved(text, format, subject, solved);
    console.write(text);
    return true;
  };
  const auto on_puzzle = [&](const Subject& subject, std::size_t /*index*/) {
    if (console.stopped()) return;
    const auto show_solution = [&](const Grid& solution) {
      return show(subject, {name_of(Verdict::solved), solution.values()});
    };
    const Tally tally = solver.for_each(sudoku::to_grid(*subject.puzzle), show_solution, limit);
    const Verdict verdict = run::verdict_of_listing(tally);
    if (verdict == Verdict::none) explain_clash(chunk, subject, output);
    if (verdict != Verdict::solved) show(subject, {.verdict = name_of(verdict), .costs = &tally});
    output.summary.add(name_of(verdict), tally);
  };
  for_each_record(chunk, output, on_puzzle, [&](const Subject& subject, std::string_view /*cause*/) {
    show(subject, {run::kInvalid});
  });
}

Status solve(const Arguments& arguments, Console& console) {
  arguments.exclude("first", {"all"});
  arguments.exclude("html", {"all"});
  arguments.require("limit", "all");
  const bool all = arguments.has("all");
  const std::uint64_t limit = limit_from(arguments);
  const SolverSettings settings = solver_settings_from(arguments, console);
  const std::optional<PageFile> page = page_from(arguments);
  report::SudokuSheet sheet;

  const auto answer = [&](run::Chunk& chunk, run::Workspace& workspace, Output& output) {
    const Format format = format_from(arguments, chunk.is_whole_input);
    if (all) {
      list_chunk(chunk, workspace.solver, limit, format, output, console);
    } else {
      const FlatResults results = solve_chunk(chunk, workspace, arguments.has("first"), format, output);
      if (page) add_to_sheet(chunk, results, sheet, output);
    }
  };
  const auto [status, total] = answer_records({answer,
                                               find_engine(settings.engine).in_bulk,
                                               all,
                                               report::kSolveColumns,
                                               {"unique", "multiple", "none", "solved", "unknown"}},
                                              arguments, console);
  if (page && sheet.total() != 0) page->write_sheet(console, sheet, command_line_of("solve", arguments));
  const bool improper = total.count(name_of(Verdict::multiple)) + total.count(name_of(Verdict::none)) != 0;
  return std::max(status, improper ? Status::negative : Status::done);
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "[INPUT...]",
      "Solve each puzzle and prove whether the solution is the only one",
      "A record is SOLUTION<TAB>VERDICT: unique, multiple, none, solved, unknown or invalid.",
      join({{{"first", "", "Stop at one solution, without proving that it is the only one"},
             {"all", "", "Write every solution"},
             {"limit", "N", "With --all, stop at N solutions for each puzzle"},
             {"html", "FILE", "Also write a page to print, with the answers after the puzzles"},
             engine_option(&EngineInfo::solves),
             {"seed", "S", "The seed of a strategy that uses chance. Default 1"}},
            table_options(format_option({"line", "grid", "csv", "json", "board"})),
            budget_options(),
            input_options(),
            run_options()}),
      {"quadrille solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
       "quadrille solve --stats data/hard.txt"},
      solve};
}

}  // namespace quadrille::cli
