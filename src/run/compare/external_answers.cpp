#include "run/compare/external_answers.hpp"

#include <algorithm>

#include "sudoku/verify.hpp"

namespace quadrille::run {

FullGrids full_grids_in(std::string output) {
  FullGrids grids;
  // Only the values are wanted, and every size has a Latin square.
  for (const Record& record : parse_puzzles(std::move(output), {.latin = true})) {
    if (record.puzzle && std::ranges::count(record.puzzle->values(), kBlank) == 0)
      grids.emplace_back(record.puzzle->values().begin(), record.puzzle->values().end());
  }
  return grids;
}

// Answers carry no number, so each is matched by what it solves. One slip then costs one mark.
Scorecard mark_answers(const FullGrids& answers, Referee& referee, std::size_t copies) {
  constexpr std::size_t kLongestSilence = 1000;
  const Sample& sample = referee.sample;
  const std::size_t size = sample.size();
  const std::size_t count = size * copies;
  std::size_t next = 0;
  const auto solves = [&](std::size_t turn) {
    return next < answers.size() && sudoku::is_solution(sample.puzzle(turn % size), answers[next]);
  };
  const auto solves_one_after = [&](std::size_t turn) {
    for (std::size_t later = turn + 1; later < std::min(count, turn + kLongestSilence); ++later) {
      if (solves(later)) return true;
    }
    return false;
  };

  Scorecard card;
  bool any_to_spare = false;
  for (std::size_t turn = 0; turn < count; ++turn) {
    for (; turn > 0 && answers.size() - next > count - turn && !solves(turn) && solves(turn - 1); ++next)
      any_to_spare = true;
    if (solves(turn)) {
      ++next;
      ++card.score.correct;
      continue;
    }
    const std::optional<Count> truth = referee.solutions(turn % size, 1);
    const bool may_be_silent = truth != Count(1) && answers.size() - next < count - turn;
    if (next < answers.size() && !may_be_silent && !solves_one_after(turn)) {
      ++next;
      card.mark_wrong(sample, turn % size, "wrong solution");
    } else if (truth == Count(1)) {
      card.mark_wrong(sample, turn % size, "no solution");
    } else {
      ++(truth ? card.score.correct : card.score.unchecked);
    }
  }
  if (card.failure.empty() && (any_to_spare || next < answers.size()))
    card.failure = "wrong: more solutions than solvable puzzles";
  return card;
}

}  // namespace quadrille::run
