// `auto`: the quickest engine on a short budget, and then others for the few puzzles that outlast it.

#include "engines/factories.hpp"
#include "support/attempts.hpp"

namespace quadrille::engines {
namespace {

/// Below this, too many of slice's lanes would be empty.
constexpr std::size_t kSmallestSliceBatch = 48;
/// More than the hardest known proper puzzles need.
constexpr std::uint64_t kFirstGuesses = 4000;
/// Takes about as long as `bands` needs to set itself up.
constexpr std::uint64_t kGuessesBeforeBands = 60'000;
/// Searching for this many solutions takes about as long as `bands` needs to pass that number in a sparse
/// grid.
constexpr std::uint64_t kLargestSearchedLimit = 100'000;
/// A node of the general engines takes about as long as this many guesses of `slice`.
constexpr std::uint64_t kGuessesANode = 4;
/// Up to this many solutions, `solo` lists them sooner than `slice` can fill its lanes.
constexpr std::uint64_t kShortList = 500;
/// A grid with a limit may well be sparse, and there filling the lanes takes far longer.
constexpr std::uint64_t kShortLimit = 20'000;

class Automatic final : public Engine {
 public:
  explicit Automatic(InstructionSet set) : set_(set) {}

  void search(const Batch& batch, const Request& request, Answers& answers) override {
    if (!sudoku::is_classic(batch.shape())) {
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
    Attempts attempts(request);
    attempts.attempt(kFirstGuesses, [&](const Job&) { return answers.tally(index); });
    const auto attempt = [&](Engine& engine, std::uint64_t nodes) {
      return attempts.attempt(nodes, [&](const Job& limited) {
        Answers own;
        engine.search(puzzle, request.with(limited), own);
        const std::uint64_t found = own.tally(0).solutions.to_uint64().value_or(kUnlimited);
        for (unsigned which = 0; which < std::min<std::uint64_t>(found, request.keep); ++which) {
          std::ranges::copy(own.solution(0, which), answers.solution(index, which).begin());
        }
        return own.tally(0);
      });
    };

    const auto is_plentiful = [&] { return attempts.tally().solutions > 2; };
    const bool bands_can = request.only_counts() && request.limit > 2 && !puzzle.has_pencilmarks();
    // Many guesses for few solutions mean that the puzzle is very hard, or else that the search is lost,
    // where the general engines do better. Nothing tells which, so they take turns.
    bool over = false;
    for (std::uint64_t nodes = kFirstGuesses; !over && !is_plentiful();
         nodes = std::min(nodes * 8, kUnlimited >> 16U)) {
      over = attempt(general(), nodes);
      if (bands_can && nodes > kFirstGuesses) break;
      over = over || attempt(slice(), 4 * kGuessesANode * nodes);
    }
    if (!over && bands_can) {
      const std::uint64_t more = request.limit <= kLargestSearchedLimit ? 2 * request.limit : 0;
      if (!attempt(slice(), kGuessesBeforeBands + more)) attempt(bands(), kUnlimited);
    } else if (!over) {
      attempt(slice(), kUnlimited);
    }
    answers.tally(index) = attempts.tally();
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
  Engine& slice() { return *(slice_ ? slice_ : slice_ = make_slice(set_)); }
  Engine& bands() { return *(bands_ ? bands_ : bands_ = make_bands(set_)); }
  Engine& general() {
    return *(general_ ? general_ : general_ = make_cover_engine(cover::make_automatic(set_)));
  }

  InstructionSet set_;
  std::vector<Value> held_;
  std::unique_ptr<Engine> solo_;
  std::unique_ptr<Engine> slice_;
  std::unique_ptr<Engine> bands_;
  std::unique_ptr<Engine> general_;
};

}  // namespace

std::unique_ptr<Engine> make_automatic(InstructionSet set) { return std::make_unique<Automatic>(set); }

}  // namespace quadrille::engines
