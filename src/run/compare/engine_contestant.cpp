// Times one of our own engines on puzzles in memory.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "run/compare/contestant.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::run {
namespace {

class EngineContestant final : public Contestant {
 public:
  EngineContestant(const EngineFactory& make, const Sample& sample, const CompareOptions& options)
      : options_(options),
        request_(engines::solve_request(options.first, options.budget)),
        cores_(options.threads) {
    for (unsigned thread = 0; thread < options.threads; ++thread) engines_.push_back(make());
    for (const Sample::Group& group : sample.groups) {
      const std::size_t share = ((group.lines.size() - 1) / options.threads) + 1;
      for (std::size_t i = 0; i < group.lines.size(); ++i) {
        if (i % share == 0) pieces_.push_back({sudoku::Batch(group.puzzles.shape()), &group.lines[i], {}});
        pieces_.back().puzzles.add(group.puzzles[i]);
      }
    }
  }

  void warm_up() override {
    constexpr std::size_t kWarmUpPuzzles = 32;
    Piece& first = pieces_.front();
    sudoku::Batch few(first.puzzles.shape());
    for (std::size_t i = 0; i < std::min(kWarmUpPuzzles, first.puzzles.size()); ++i)
      few.add(first.puzzles[i]);
    engines::Request brief = request_;
    brief.budget.max_nodes = std::min<std::uint64_t>(brief.budget.max_nodes, 1000);
    for (const auto& engine : engines_) engine->search(few, brief, first.answers);
  }

  void run(Measurement& measurement) override {
    time_passes(measurement, options_, [this] { solve_all(); });
    measurement.tallies.clear();
    for (const Piece& piece : pieces_) {
      for (std::size_t i = 0; i < piece.puzzles.size(); ++i) {
        measurement.tallies.push_back(piece.answers.tally(i));
        if (!is_right(piece, i))
          measurement.failure = fmt::format("wrong solution for line {}", piece.lines[i]);
      }
    }
  }

  void observe(DepthCounter& counter) override {
    engines::Request request = request_;
    request.observer = &counter;
    engines::Answers answers;
    for (const Piece& piece : pieces_) {
      for (std::size_t i = 0; i < piece.puzzles.size(); ++i) {
        engines_[0]->search(sudoku::Batch(piece.puzzles[i]), request, answers);
        counter.end_search(answers.tally(0));
      }
    }
  }

 private:
  struct Piece {
    sudoku::Batch puzzles;
    const std::size_t* lines;
    engines::Answers answers;
  };

  void solve_all() {
    const Cores::Claim own(cores_);
    std::atomic<std::size_t> threads = 0;
    parallel_for(&cores_, pieces_.size(), [&]() -> Worker {
      return [this, engine = engines_[threads++].get()](std::size_t index) {
        engine->search(pieces_[index].puzzles, request_, pieces_[index].answers);
        return true;
      };
    });
  }

  static bool is_right(const Piece& piece, std::size_t i) {
    const std::uint64_t found = piece.answers.tally(i).solutions.to_uint64().value_or(kUnlimited);
    if (found > 2) return false;
    for (std::size_t which = 0; which < found; ++which) {
      if (!sudoku::is_solution(piece.puzzles[i], piece.answers.solution(i, which))) return false;
    }
    return found < 2 || !std::ranges::equal(piece.answers.solution(i, 0), piece.answers.solution(i, 1));
  }

  const CompareOptions& options_;
  engines::Request request_;
  Cores cores_;
  std::vector<std::unique_ptr<engines::Engine>> engines_;  // One for each thread.
  std::vector<Piece> pieces_;
};

}  // namespace

std::unique_ptr<Contestant> make_contestant(const EngineFactory& make, const Sample& sample,
                                            const CompareOptions& options) {
  return std::make_unique<EngineContestant>(make, sample, options);
}

}  // namespace quadrille::run
