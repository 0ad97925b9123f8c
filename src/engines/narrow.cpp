// Two engines for puzzles with constraints: `narrow`, and the part of `auto` that has it contend with exact
// cover. They fail on different puzzles.

#include "cover/automatic/portfolio.hpp"
#include "cover/tuning.hpp"
#include "engines/factories.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/rules/narrowing.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::engines {
namespace {

/// The portfolio on the puzzle's matrix; or in a search for a few solutions, where its tree searches lose to
/// `narrow`, only `sat`. Like `narrow`, it shows only the options that fill cells.
class ByCover final : public cover::Contender {
 public:
  ByCover(const Puzzle& puzzle, InstructionSet set, bool is_listing, std::uint64_t seed, const Job& job)
      : shape_(puzzle.shape),
        matrix_(sudoku::to_matrix(puzzle)),
        portfolio_(cover::make_portfolio({matrix_, set, is_listing, seed}, job,
                                         job.limit <= cover::tuning::kFewSolutions ? "sat" : "auto")) {}

  cover::Report run(const Job& job, const cover::Visitor& visit, cover::TimeSlice slice) override {
    const cover::Visitor show = [&](std::span<const cover::Label> options) {
      shown_.assign(options.begin(), options.end());
      std::erase_if(shown_, [&](cover::Label option) { return !sudoku::fills_a_cell(shape_, option); });
      return visit(shown_);
    };
    return portfolio_->run(job, visit ? show : visit, slice);
  }

  [[nodiscard]] std::string strategy() const override { return portfolio_->strategy(); }
  [[nodiscard]] std::uint64_t bytes() const override { return portfolio_->bytes(); }

 private:
  const Shape& shape_;
  cover::Matrix matrix_;
  std::unique_ptr<cover::Contender> portfolio_;
  std::vector<cover::Label> shown_;
};

using PuzzleContenderFactory =
    std::function<std::unique_ptr<cover::Contender>(const Puzzle&, const Request&)>;

class ContenderEngine final : public SerialEngine {
 public:
  explicit ContenderEngine(PuzzleContenderFactory make) : make_(std::move(make)) {}

  Tally search_one(const Puzzle& puzzle, const Request& request, Collector& collector) override {
    const Meter meter(request);
    const cover::Visitor accept = [&](std::span<const cover::Label> options) {
      sudoku::map_from_cover(puzzle, options, values_);
      if (!sudoku::is_solution(puzzle, values_))
        throw std::logic_error("a search gave a grid that is no solution");
      return collector.accept(values_);
    };
    const std::unique_ptr<cover::Contender> contender = make_(puzzle, request);
    Tally tally =
        run_to_end(*contender, meter.remaining(), request.only_counts() ? cover::Visitor() : accept);
    tally.nodes.reset();  // `narrow` counts only its guesses.
    return tally;
  }

 private:
  PuzzleContenderFactory make_;
  std::vector<Value> values_;
};

}  // namespace

std::unique_ptr<Engine> make_narrow(InstructionSet /*set*/) {
  return std::make_unique<ContenderEngine>(
      [](const Puzzle& puzzle, const Request&) { return sudoku::make_narrowing(puzzle); });
}

std::unique_ptr<Engine> make_narrow_or_cover(InstructionSet set, std::uint64_t seed) {
  namespace tuning = cover::tuning;
  return std::make_unique<ContenderEngine>([=](const Puzzle& puzzle, const Request& request) {
    const bool is_listing = !request.only_counts();
    std::vector<cover::Entry> entries = {
        {.engine = "narrow",
         .share = tuning::kNarrowShare,
         .make = [&](const Job&, const auto&) { return sudoku::make_narrowing(puzzle); }},
        {.engine = "auto",
         .share = tuning::kConstraintsAsCoverShare,
         .first_step = tuning::kConstraintsAsCoverStart,
         .make = [=, &puzzle](const Job& job, const auto&) {
           return std::make_unique<ByCover>(puzzle, set, is_listing, seed, job);
         }}};
    return std::make_unique<cover::Scheduler>(std::move(entries), request, puzzle.shape.cell_count());
  });
}

}  // namespace quadrille::engines
