// `auto`: the quickest engine on a short budget, and then others for the few puzzles that outlast it.

#include "cover/automatic/automatic.hpp"
#include "cover/contender.hpp"
#include "cover/tuning.hpp"
#include "cover/verify.hpp"
#include "engines/hard_puzzle.hpp"

namespace quadrille::engines {
namespace {

using cover::tuning::kFirstGuesses;
using cover::tuning::kShortLimit;
using cover::tuning::kShortList;
using cover::tuning::kSmallestSliceBatch;

class Automatic final : public Engine {
 public:
  Automatic(InstructionSet set, std::uint64_t seed) : set_(set), seed_(seed) {}

  void search(const Batch& batch, const Request& request, Answers& answers) override {
    if (batch.shape().has_constraints()) {
      make_narrow_or_cover(set_, seed_)->search(batch, request, answers);
    } else if (!sudoku::is_classic(batch.shape())) {
      general().search(batch, request, answers);
    } else if (request.visit) {
      visit_all(batch, request, answers);
    } else {
      search_classic(batch, request, answers);
    }
  }

 private:
  void search_classic(const Batch& batch, const Request& request, Answers& answers) {
    Request first = request;
    first.budget.max_nodes = std::min(request.budget.max_nodes, kFirstGuesses);
    (batch.size() < kSmallestSliceBatch ? solo() : slice()).search(batch, first, answers);
    if (request.budget.max_nodes <= kFirstGuesses) return;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const Tally& tally = answers.tally(index);
      const bool out_of_guesses = tally.ending == Ending::budget && tally.guesses == kFirstGuesses;
      if (out_of_guesses) escalate(Batch(batch[index]), request, answers, index);
    }
  }

  void escalate(const Batch& puzzle, const Request& request, Answers& answers, std::size_t index) {
    const Tally first = answers.tally(index);
    Tally tally = search_hard_puzzle(puzzle, request.with(cover::less(request, kFirstGuesses)),
                                     Collector(request, answers, index), slice(), set_, seed_);
    if (gave_up(tally.ending)) keep_larger_count(tally, first);
    add_costs(tally, first);
    answers.tally(index) = tally;
  }

  /// Holds back the solutions that `solo` finds, and shows them only if that search ends soon.
  bool visit_few(const Batch& batch, const Request& request, Answers& answers) {
    held_.clear();
    Request brief = request;
    brief.limit = request.limit <= kShortLimit ? request.limit : kShortList;
    brief.budget.max_nodes = std::min(request.budget.max_nodes, kFirstGuesses + (2 * brief.limit));
    brief.visit = [&](std::span<const Value> solution) {
      held_.insert(held_.end(), solution.begin(), solution.end());
      return true;
    };
    solo().search(batch, brief, answers);
    Tally& tally = answers.tally(0);
    if (tally.ending != Ending::finished && tally.solutions != request.limit) return false;
    const std::size_t cells = batch.shape().cell_count();
    Collector collector(request, answers, 0);
    for (std::size_t first = 0; first < held_.size(); first += cells) {
      if (collector.accept(std::span(held_).subspan(first, cells))) continue;
      tally.solutions = collector.count();
      tally.ending = Ending::limit;
      break;
    }
    return true;
  }

  /// A visitor must not see a solution twice, so engines cannot change midway. A uniqueness check, which can
  /// change engines, settles the puzzles with one solution or none; slice lists the others.
  void visit_all(const Batch& batch, const Request& request, Answers& answers) {
    const Meter meter(request);
    if (visit_few(batch, request, answers)) return;
    Answers check;
    search_classic(batch, solve_request(request.limit == 1, request.budget), check);
    answers.reset(batch, request);
    const Tally& checked = check.tally(0);
    if (checked.solutions == 2) {
      slice().search(batch, request.with(meter.remaining()), answers);
      return;
    }
    answers.tally(0) = checked;
    if (checked.solutions == 1 && !Collector(request, answers, 0).accept(check.solution(0))) {
      answers.tally(0).ending = Ending::limit;
    }
  }

  // Engines are made when first needed, so that solving one puzzle does not pay for them all.
  Engine& solo() { return *(solo_ ? solo_ : solo_ = make_solo(set_)); }
  SteppedEngine& slice() { return *(slice_ ? slice_ : slice_ = make_slice(set_)); }
  Engine& general() {
    return *(general_ ? general_
                      : general_ = make_cover_engine(cover::verified(cover::make_automatic(set_, seed_)),
                                                     /*always_spreads=*/true));
  }

  InstructionSet set_;
  std::uint64_t seed_;
  std::vector<Value> held_;
  std::unique_ptr<Engine> solo_;
  std::unique_ptr<SteppedEngine> slice_;
  std::unique_ptr<Engine> general_;
};

}  // namespace

std::unique_ptr<Engine> make_automatic(InstructionSet set, std::uint64_t seed) {
  return std::make_unique<Automatic>(set, seed);
}

}  // namespace quadrille::engines
