// The public Sudoku API, on top of the engines.

#include "api/internals.hpp"
#include "cover/estimate/estimate.hpp"
#include "engines/candidates.hpp"
#include "engines/catalogue.hpp"
#include "engines/verdict.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/verify.hpp"

namespace quadrille {
namespace {

/// Enough to keep the lanes of `slice` full, and few enough for the cache.
constexpr std::size_t kLargestBatch = 16'384;

FlatPuzzles flat(const Grid& puzzle) { return {puzzle.shape(), puzzle.values(), puzzle.pencilmarks()}; }

/// The part of an array that belongs to `count` puzzles from `first`. An empty array stays empty.
template <class Element>
std::span<Element> part_of(std::span<Element> array, std::size_t width, std::size_t first,
                           std::size_t count) {
  return array.empty() ? array : array.subspan(first * width, count * width);
}

/// Returns the number of puzzles.
std::size_t check_sizes(const FlatPuzzles& puzzles, const FlatResults& results) {
  const std::size_t cells = puzzles.values.size();
  const std::size_t count = cells / puzzles.shape.cell_count();
  if (count * puzzles.shape.cell_count() != cells)
    throw std::invalid_argument("the values do not make whole grids");
  const auto fits = [](const auto& array, std::size_t size) { return array.empty() || array.size() == size; };
  if (!fits(puzzles.pencilmarks, cells) || !fits(results.verdicts, count) ||
      !fits(results.solutions, cells) || !fits(results.others, cells) || !fits(results.tallies, count))
    throw std::invalid_argument("an array is neither empty nor of the size that the puzzles need");
  return count;
}

/// Names the first faulty puzzle. All are looked at together, which is quicker while none is.
void check_cells(const sudoku::Batch& batch, std::size_t first) {
  if (!sudoku::fault_in(batch.shape(), batch.givens(), batch.pencilmarks())) return;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (const auto fault = sudoku::fault_in(batch.shape(), batch[index].givens, batch[index].pencilmarks))
      throw std::invalid_argument("puzzle " + std::to_string(first + index) + ' ' + *fault);
  }
}

}  // namespace

class Solver::State {
 public:
  explicit State(const SolverSettings& settings)
      : settings_(settings),
        info_(find_engine(settings.engine)),
        engine_(engines::make_engine(settings.engine, chosen_instruction_set(), {.seed = settings.seed})),
        workforce_(settings.threads) {}

  void share(Cores& cores, unsigned solvers) {
    cores_ = cores.count() > 1 ? &cores : nullptr;
    memory_share_ = 1 + (memory_of(settings_.budget) / solvers);
  }

  [[nodiscard]] engines::Request request(std::uint64_t limit, unsigned keep = 0) const {
    if (limit == 0) throw std::invalid_argument("a limit is at least 1");
    return {{.limit = limit,
             .budget = settings_.budget,
             .cores = cores_,
             .progress = settings_.progress,
             .activity = &settings_.activity,
             .memory_share = memory_share_},
            keep,
            {}};
  }

  void search(const FlatPuzzles& puzzles, const engines::Request& request, const FlatResults& results) {
    if (busy_) {  // A visitor is calling, and the engine is in the middle of the search that called it.
      if (!inner_) inner_ = std::make_unique<State>(settings_);
      inner_->search(puzzles, request, results);
      return;
    }
    const std::size_t total = check_sizes(puzzles, results);
    const std::size_t cells = puzzles.shape.cell_count();
    require_support(puzzles, request);
    const Busy busy(busy_);
    for (std::size_t first = 0; first < total; first += kLargestBatch) {
      const std::size_t count = std::min(total - first, kLargestBatch);
      batch_.borrow(puzzles.shape, part_of(puzzles.values, cells, first, count),
                    part_of(puzzles.pencilmarks, cells, first, count));
      check_cells(batch_, first);
      const FlatResults part{
          part_of(results.verdicts, 1, first, count), part_of(results.solutions, cells, first, count),
          part_of(results.others, cells, first, count), part_of(results.tallies, 1, first, count)};
      answers_.lend(part.tallies, part.solutions, part.others);
      engine_->search(batch_, request, answers_);
      conclude(part);
    }
  }

  Result search(const Grid& puzzle, std::uint64_t limit) {
    Result result{.solution = Grid(puzzle.shape()), .tally = {}};
    search(flat(puzzle), request(limit, limit),
           {{&result.verdict, 1}, result.solution->values_, {}, {&result.tally, 1}});
    if (!engines::has_solution(result.tally)) result.solution.reset();
    return result;
  }

  CandidateCounts count_candidates(const Grid& puzzle, std::uint64_t limit) {
    if (busy_) return State(settings_).count_candidates(puzzle, limit);
    require_support(flat(puzzle), request(limit));
    return engines::count_candidates(*engine_, sudoku::view(puzzle), request(limit));
  }

 private:
  class Busy {
   public:
    explicit Busy(bool& flag) : flag_(flag) { flag_ = true; }
    ~Busy() { flag_ = false; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

   private:
    bool& flag_;
  };

  void require_support(const FlatPuzzles& puzzles, const engines::Request& request) {
    batch_.borrow(puzzles.shape, puzzles.values, puzzles.pencilmarks);
    if (const auto objection = engines::objection(info_, batch_, request)) throw Unsupported(*objection);
  }

  /// Writes the verdicts, and blanks the solutions that were not found.
  void conclude(const FlatResults& results) {
    const std::size_t cells = batch_.shape().cell_count();
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      const Tally& tally = answers_.tally(index);
      const Verdict verdict = engines::verdict_of(tally);
      if (!results.verdicts.empty()) results.verdicts[index] = verdict;
      if (!engines::has_solution(tally))
        std::ranges::fill(part_of(results.solutions, cells, index, 1), kBlank);
      if (verdict != Verdict::multiple) std::ranges::fill(part_of(results.others, cells, index, 1), kBlank);
    }
  }

  SolverSettings settings_;
  const EngineInfo& info_;
  std::unique_ptr<engines::Engine> engine_;
  Workforce workforce_;
  Cores* cores_ = workforce_.cores();
  std::uint64_t memory_share_ = 0;
  sudoku::Batch batch_;
  engines::Answers answers_;
  bool busy_ = false;
  std::unique_ptr<State> inner_;
};

void Internals::share_cores(Solver& solver, Cores& cores, unsigned solvers) {
  solver.state_->share(cores, solvers);
}

Solver::Solver(const SolverSettings& settings) : state_(std::make_unique<State>(settings)) {}
Solver::~Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;

Result Solver::solve(const Grid& puzzle) { return state_->search(puzzle, 2); }

Result Solver::find_one(const Grid& puzzle) { return state_->search(puzzle, 1); }

void Solver::solve(const FlatPuzzles& puzzles, const FlatResults& results) {
  state_->search(puzzles, state_->request(2, results.others.empty() ? 1 : 2), results);
}

void Solver::find_one(const FlatPuzzles& puzzles, const FlatResults& results) {
  state_->search(puzzles, state_->request(1, 1), results);
}

std::vector<Result> Solver::solve(std::span<const Grid> puzzles) {
  std::vector<Result> results;
  results.reserve(puzzles.size());
  sudoku::Batch batch;
  std::vector<Value> solutions;
  std::vector<Tally> tallies;
  while (!puzzles.empty()) {
    batch.reset(puzzles.front().shape());
    for (const Grid& puzzle : puzzles.first(std::min(puzzles.size(), kLargestBatch))) {
      if (!batch.can_take(sudoku::view(puzzle))) break;
      batch.add(sudoku::view(puzzle));
    }
    solutions.resize(batch.givens().size());
    tallies.resize(batch.size());
    solve({batch.shape(), batch.givens(), batch.pencilmarks()}, {{}, solutions, {}, tallies});
    for (std::size_t index = 0; index < batch.size(); ++index) {
      Result& result =
          results.emplace_back(Result{engines::verdict_of(tallies[index]), std::nullopt, tallies[index]});
      if (engines::has_solution(result.tally))
        result.solution.emplace(batch.shape(),
                                part_of(std::span(solutions), batch.shape().cell_count(), index, 1));
    }
    puzzles = puzzles.subspan(batch.size());
  }
  return results;
}

Tally Solver::for_each(const Grid& puzzle, const std::function<bool(const Grid&)>& visit,
                       std::uint64_t limit) {
  Grid shown(puzzle.shape());
  engines::Request request = state_->request(limit);
  request.visit = [&](std::span<const Value> solution) {
    std::ranges::copy(solution, shown.values_.begin());
    return visit(shown);
  };
  Tally tally;
  state_->search(flat(Grid(puzzle)), request,
                 {{}, {}, {}, {&tally, 1}});  // A copy, which no visitor can change.
  return tally;
}

Tally Solver::count(const Grid& puzzle, std::uint64_t limit) {
  Tally tally;
  count(flat(puzzle), {&tally, 1}, limit);
  return tally;
}

void Solver::count(const FlatPuzzles& puzzles, std::span<Tally> tallies, std::uint64_t limit) {
  state_->search(puzzles, state_->request(limit), {{}, {}, {}, tallies});
}

CandidateCounts Solver::count_candidates(const Grid& puzzle, std::uint64_t limit) {
  return state_->count_candidates(puzzle, limit);
}

Estimate Solver::estimate(const Grid& puzzle, const Sampling& sampling) {
  return cover::estimate_solutions(sudoku::to_matrix(sudoku::view(puzzle)), sampling,
                                   state_->request(kUnlimited));
}

}  // namespace quadrille
