#include "engines/hard_puzzle.hpp"

#include "cover/automatic/portfolio.hpp"
#include "cover/tuning.hpp"
#include "cover/verify.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille::engines {
namespace {

using cover::Report;
using cover::Status;
namespace tuning = cover::tuning;

class BySlice final : public cover::Contender {
 public:
  BySlice(SteppedEngine& slice, const Batch& puzzle, const Job& job, bool is_listing) : slice_(slice) {
    request_.limit = job.limit;
    request_.budget.max_nodes = job.budget.max_nodes;
    if (is_listing)
      request_.visit = [this, &puzzle](std::span<const Value> grid) { return show(puzzle[0], grid); };
    slice.begin(puzzle, request_, answers_);
  }

  Report run(const Job& job, const cover::Visitor& visit, cover::TimeSlice slice) override {
    const Meter meter(job);
    visit_ = &visit;
    const Tally before = slice_.tally_of(0);
    Report report;
    for (bool goes_on = true; goes_on && !slice.is_used_up_by(report) && !is_spent(job, report);) {
      const bool is_busy = slice_.step();
      const Tally now = slice_.tally_of(0);
      report.solutions = now.solutions - before.solutions;
      report.guesses = report.nodes = now.guesses.value_or(0) - before.guesses.value_or(0);
      report.work = tuning::kSliceWorkAGuess * static_cast<double>(report.nodes);
      if (!is_busy) report.status = now.ending == Ending::finished ? Status::finished : Status::withdrawn;
      goes_on = is_busy && !meter.expired();
    }
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return "slice"; }

 private:
  /// As the options of the puzzle's matrix.
  [[nodiscard]] bool show(const Puzzle& puzzle, std::span<const Value> grid) const {
    std::vector<cover::Label> options;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      if (puzzle.givens[cell] == kBlank) options.push_back((9 * cell) + grid[cell] - 1);
    }
    return (*visit_)(options);
  }

  SteppedEngine& slice_;
  Request request_;
  Answers answers_;
  const cover::Visitor* visit_ = nullptr;
};

/// It cannot pause, but it takes a few seconds at most. So it waits for its share, and then has one long
/// turn.
class ByBands final : public cover::Contender {
 public:
  ByBands(const Batch& puzzle, InstructionSet set, Progress* progress)
      : puzzle_(puzzle), bands_(make_bands(set)), progress_(progress) {}

  Report run(const Job& job, const cover::Visitor& /*visit*/, cover::TimeSlice /*slice*/) override {
    Request request{job, 0, {}};
    request.progress = progress_;
    Answers answers;
    bands_->search(puzzle_, request, answers);
    const Tally& tally = answers.tally(0);
    return {.status = tally.ending == Ending::finished ? Status::finished : Status::withdrawn,
            .solutions = tally.solutions,
            .nodes = tally.ending == Ending::budget ? job.budget.max_nodes : 0};
  }

  [[nodiscard]] std::string strategy() const override { return "bands"; }

 private:
  const Batch& puzzle_;
  std::unique_ptr<Engine> bands_;
  Progress* progress_;
};

}  // namespace

Tally search_hard_puzzle(const Batch& puzzle, const Request& request, Collector collector,
                         SteppedEngine& slice, InstructionSet set, std::uint64_t seed) {
  const bool is_listing = !request.only_counts();
  const cover::Matrix matrix = sudoku::to_matrix(puzzle[0]);
  std::vector<cover::Entry> entries = {
      {.engine = "slice",
       .share = tuning::kSliceShare,
       .make = [&](const Job& job,
                   const auto&) { return std::make_unique<BySlice>(slice, puzzle, job, is_listing); }},
      {.engine = "auto",
       .share = tuning::kGeneralShare,
       .most_solutions = tuning::kMostGeneralSolutions,
       .make = [&](const Job& job, const auto&) {
         return cover::make_portfolio({matrix, set, is_listing, seed}, job);
       }}};
  if (!is_listing && request.limit > 2 && !puzzle.has_pencilmarks()) {
    const double guesses =
        request.limit <= tuning::kLargestSearchedLimit ? 2 * static_cast<double>(request.limit) : 0;
    entries.push_back({.engine = "bands",
                       .share = tuning::kSliceShare,
                       .first_step = tuning::kBandsStart + (tuning::kSliceWorkAGuess * guesses),
                       .make = [&](const Job&, const auto&) {
                         return std::make_unique<ByBands>(puzzle, set, request.progress);
                       }});
  }
  std::vector<Value> grid;
  const cover::Visitor accept = [&](std::span<const cover::Label> options) {
    cover::require_solution(matrix, options);
    sudoku::map_from_cover(puzzle[0], options, grid);
    return collector.accept(grid);
  };
  cover::Scheduler scheduler(std::move(entries), request, matrix.primary_count(),
                             cover::Turns::one_at_a_time);
  Job job = request;
  job.progress = nullptr;
  return run_to_end(scheduler, job, is_listing ? accept : cover::Visitor());
}

}  // namespace quadrille::engines
