// The readers of f-puzzles, ipuz, links, SumoCue's line and overlapping grids. Whatever they accept can be
// verified, turned into forms and searched.

#include <cstdlib>

#include "io/variants/drawings.hpp"
#include "quadrille/sudoku.hpp"
#include "sudoku/verify.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  using namespace quadrille;
  const std::string text(data, size);
  const bool is_drawing = !text.starts_with('{') && !text.starts_with("http") && !text.starts_with("3x3");
  static const ReadOptions twins = io::with_grids({.shape = Shape::sudoku(2, 2)}, "r1c1,r3c3");
  for (const Record& record : parse_puzzles(text, is_drawing ? twins : ReadOptions())) {
    if (!record.puzzle) continue;
    const bool is_broken = sudoku::find_broken(record.puzzle->shape(), record.puzzle->values()) != nullptr;
    // It throws if a solution fails the verifier.
    const Result result = Solver({.engine = "narrow", .budget = {.max_nodes = 20}}).find_one(*record.puzzle);
    if (is_broken && result.solution) std::abort();
  }
  return 0;
} catch (const quadrille::InputError&) {
  return 0;
}
