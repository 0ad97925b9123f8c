// A search on each cell's candidates. It narrows them by every rule, and then guesses in the cell that has
// the fewest for its *blame*: the recent contradictions in which it took part. That is the weighted degree
// of Boussemart, Hemery, Lecoutre and Sais, with old contradictions fading as they do in a SAT solver.
#pragma once

#include "cover/contender.hpp"
#include "sudoku/batch.hpp"

namespace quadrille::sudoku {

/// It shows a solution as the labels of its blank cells' options. The puzzle must outlive it.
std::unique_ptr<cover::Contender> make_narrowing(const Puzzle& puzzle);

}  // namespace quadrille::sudoku
