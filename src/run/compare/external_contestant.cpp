// Times someone else's solver of puzzles as a process, which gets a puzzle a line.
//
// Starting a process can take far longer than solving the sample. So each repeat has up to three runs: on
// the sample, for the whole time; on a grid with one blank, for the start-up; and on enough copies of the
// sample that the start-up's own noise is lost in them, for the net time.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/grid_writer.hpp"
#include "run/compare/contestant.hpp"
#include "run/compare/external_answers.hpp"
#include "run/compare/process.hpp"

namespace quadrille::run {
namespace {

class ExternalContestant final : public Contestant {
 public:
  ExternalContestant(const External& external, Referee& referee)
      : command_(external.command), referee_(referee), options_(referee.options) {
    for (std::size_t i = 0; i < referee.sample.size(); ++i) input_ += referee.sample.text(i) + '\n';
  }

  /// Every run starts a new process, so there is nothing to keep warm.
  void warm_up() override {}

  void run(Measurement& measurement) override {
    measurement.external = true;
    const ProcessResult whole = start(input_, 1);
    const Scorecard card = mark(whole, 1);
    card.enter_in(measurement);
    if (!card.failure.empty()) return;
    const auto puzzles = static_cast<double>(measurement.puzzles);
    measurement.microseconds.push_back(whole.seconds * 1e6 / puzzles);

    if (trifle_.empty()) trifle_ = trifle_from(full_grids_in(whole.output));
    const double startup = std::min(start(trifle_, 1).seconds, whole.seconds);
    measurement.startup_microseconds.push_back(startup * 1e6);
    measurement.net_microseconds.push_back(net_seconds(whole.seconds - startup, startup) * 1e6 / puzzles);
    measurement.net_is_rough = !takes_copies_;
  }

 private:
  [[nodiscard]] ProcessResult start(const std::string& text, std::size_t copies) const {
    std::string input;
    for (std::size_t copy = 0; copy < copies; ++copy) input += text;
    const Budget budget{.seconds = options_.external_seconds, .interrupt = options_.budget.interrupt};
    return run_process(command_, input, budget, (input.size() * 100) + (std::size_t{1} << 20U));
  }

  Scorecard mark(const ProcessResult& result, std::size_t copies) {
    Scorecard card;
    try {
      card = mark_answers(full_grids_in(result.output), referee_, copies);
    } catch (const InputError& error) {
      card.failure = fmt::format("unreadable output: {}", error.what());
    }
    if (!result.failure.empty()) {
      card.failure = result.failure;
    } else if (!card.failure.empty() && result.exit_status != 0) {
      // Some solvers, ours among them, use their status to tell of improper puzzles. It is only a clue.
      card.failure += fmt::format(" (exit status {})", result.exit_status);
    }
    return card;
  }

  /// An input with next to no work: its own first answer, less one value.
  static std::string trifle_from(FullGrids answers) {
    if (answers.empty()) return "\n";
    answers[0][0] = kBlank;
    std::string line;
    io::write_line(line, answers[0], io::usual_notation(static_cast<int>(std::sqrt(answers[0].size()))));
    return line + '\n';
  }

  /// For one copy of the sample, given that figure from a run on one copy.
  double net_seconds(double rough, double startup) {
    constexpr std::size_t kMostBytes = std::size_t{8} << 20U;
    const std::size_t most = std::clamp<std::size_t>(kMostBytes / input_.size(), 1, 1000);
    const double wanted =
        std::min(std::max(8 * options_.least_seconds, 2 * startup), options_.external_seconds / 4);
    const auto is_enough = [&](double net, std::size_t copies) {
      return copies == most || net * static_cast<double>(copies) >= wanted * 0.7;
    };
    double net = rough;
    for (std::size_t copies = 1; takes_copies_ && !is_enough(net, copies);) {
      // Later repeats go straight to the number of copies that served before.
      const double needed =
          std::ceil(wanted / std::max({net, startup / 20 / static_cast<double>(copies), 1e-9}));
      copies = copies_ > 1 ? copies_ : std::clamp(static_cast<std::size_t>(needed), copies + 1, most);
      if (copies_ == 1) passed_.reset();
      const ProcessResult result = start(input_, copies);
      takes_copies_ =
          result.failure.empty() && (passed_ == result.output || mark(result, copies).failure.empty());
      if (!takes_copies_) return rough;
      passed_ = result.output;
      net = std::max(result.seconds - startup, 0.0) / static_cast<double>(copies);
      if (copies_ == 1 && is_enough(net, copies)) copies_ = copies;
      if (copies_ > 1) break;
    }
    return net;
  }

  std::string command_;
  Referee& referee_;
  const CompareOptions& options_;
  std::string input_;
  std::string trifle_;
  std::size_t copies_ = 1;
  bool takes_copies_ = true;           // False for a command that answers a fixed number of puzzles.
  std::optional<std::string> passed_;  // An output for so many copies that was found right.
};

}  // namespace

std::unique_ptr<Contestant> make_contestant(const External& external, Referee& referee) {
  if (referee.sample.problem != nullptr) return make_contestant_on_problem(external, referee);
  return std::make_unique<ExternalContestant>(external, referee);
}

}  // namespace quadrille::run
