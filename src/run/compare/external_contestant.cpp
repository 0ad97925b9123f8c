// Times someone else's solver as a whole process. It gets a puzzle a line, and may answer in any format that
// our readers know. Whatever else it prints, such as the puzzle again or "no solution", is passed over.

#include <fmt/format.h>

#include <algorithm>

#include "io/grid_writer.hpp"
#include "run/compare/contestant.hpp"
#include "run/compare/process.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::run {
namespace {

class FullGrids final : public io::RecordSink {
 public:
  void puzzle(std::size_t /*line*/, const sudoku::Puzzle& grid, const io::Notation& /*notation*/) override {
    if (std::ranges::count(grid.givens, kBlank) == 0)
      grids.emplace_back(grid.givens.begin(), grid.givens.end());
  }
  void invalid(std::size_t /*line*/, std::string /*cause*/) override {}

  std::vector<std::vector<Value>> grids;
};

class ExternalContestant final : public Contestant {
 public:
  ExternalContestant(const External& external, const Sample& sample, const CompareOptions& options)
      : command_(external.command), sample_(sample), options_(options) {
    for (const Sample::Group& group : sample.groups) {
      for (std::size_t i = 0; i < group.puzzles.size(); ++i) {
        io::write_line(input_, group.puzzles[i], io::usual_notation(group.puzzles.shape().size()));
        input_ += '\n';
      }
    }
  }

  /// Every run starts a new process, so there is nothing to keep warm.
  void warm_up() override {}

  void run(Measurement& measurement) override {
    const Budget budget{.seconds = options_.external_seconds, .interrupt = options_.budget.interrupt};
    ProcessResult result =
        run_process(command_, input_, budget, (input_.size() * 100) + (std::size_t{1} << 20U));
    measurement.failure = result.failure.empty() ? check(std::move(result.output)) : result.failure;
    // Some solvers, ours among them, use their status to tell of improper puzzles. It matters only as a clue.
    if (!measurement.failure.empty() && result.failure.empty() && result.exit_status != 0) {
      measurement.failure += fmt::format(" (exit status {})", result.exit_status);
    }
    measurement.microseconds.push_back(result.seconds * 1e6 / static_cast<double>(measurement.puzzles));
    if (!measurement.failure.empty()) measurement.microseconds.clear();
  }

 private:
  /// Returns the failure, if any.
  [[nodiscard]] std::string check(std::string output) const {
    FullGrids answers;
    try {
      io::Input text = io::Input::from_text("its output", std::move(output));
      io::ReadOptions any_size;
      any_size.latin = true;  // Only the values are wanted, and every size has a Latin square.
      io::read_puzzles(text, any_size, answers);
    } catch (const io::InputError& error) {
      return error.what();
    }
    auto next = answers.grids.begin();
    for (const Sample::Group& group : sample_.groups) {
      for (std::size_t i = 0; i < group.puzzles.size(); ++i) {
        const bool answered = next != answers.grids.end();
        if (answered && sudoku::is_solution(group.puzzles[i], *next)) {
          ++next;
        } else if (!is_impossible(group.puzzles[i])) {
          return fmt::format("{} solution for line {}", answered ? "wrong" : "no", group.lines[i]);
        }
      }
    }
    return next == answers.grids.end() ? "" : "wrong: more solutions than solvable puzzles";
  }

  [[nodiscard]] bool is_impossible(const sudoku::Puzzle& puzzle) const {
    engines::Answers answers;
    const Budget budget{.interrupt = options_.budget.interrupt};
    referee_->search(sudoku::Batch(puzzle), engines::solve_request(true, budget), answers);
    return answers.tally(0).ending == Ending::finished;
  }

  std::string command_;
  const Sample& sample_;
  const CompareOptions& options_;
  std::string input_;
  std::unique_ptr<engines::Engine> referee_ = engines::make_engine("auto");
};

}  // namespace

std::unique_ptr<Contestant> make_contestant(const External& external, const Sample& sample,
                                            const CompareOptions& options) {
  return std::make_unique<ExternalContestant>(external, sample, options);
}

}  // namespace quadrille::run
