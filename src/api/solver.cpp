// The public Sudoku API, on top of the engines.

#include "engines/catalogue.hpp"
#include "engines/verdict.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille {

class Solver::State {
 public:
  explicit State(const SolverSettings& settings)
      : info_(find_engine(settings.engine)),
        engine_(info_.make(chosen_instruction_set())),
        budget_(settings.budget),
        cores_(settings.threads != 0 ? settings.threads : available_cores()) {}

  /// The puzzles must be of one shape.
  const engines::Answers& search(std::span<const Grid> puzzles, engines::Request request) {
    if (request.limit == 0) throw std::invalid_argument("a limit is at least 1");
    batch_.reset(puzzles.front().shape());
    for (const Grid& puzzle : puzzles) batch_.add({puzzle.shape(), puzzle.values()});
    request.budget = budget_;
    request.cores = cores_.count() > 1 ? &cores_ : nullptr;
    if (const auto objection = engines::objection(info_, batch_, request)) throw Unsupported(*objection);
    const Cores::Claim own(cores_);
    engine_->search(batch_, request, answers_);
    return answers_;
  }

 private:
  const EngineInfo& info_;
  std::unique_ptr<engines::Engine> engine_;
  Budget budget_;
  Cores cores_;
  sudoku::Batch batch_;
  engines::Answers answers_;
};

namespace {

Result result_of(const engines::Answers& answers, std::size_t index, const Shape& shape) {
  const Tally& tally = answers.tally(index);
  Result result{engines::verdict_of(tally), std::nullopt, tally};
  if (engines::has_solution(tally)) result.solution.emplace(shape, answers.solution(index));
  return result;
}

}  // namespace

Solver::Solver(const SolverSettings& settings) : state_(std::make_unique<State>(settings)) {}
Solver::~Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;

Result Solver::solve(const Grid& puzzle) {
  return result_of(state_->search({&puzzle, 1}, engines::solve_request(false)), 0, puzzle.shape());
}

std::vector<Result> Solver::solve(std::span<const Grid> puzzles) {
  constexpr std::size_t kLargestBatch = 16'384;
  std::vector<Result> results;
  results.reserve(puzzles.size());
  while (!puzzles.empty()) {
    const Shape& shape = puzzles.front().shape();
    std::size_t alike = 1;
    while (alike < std::min(puzzles.size(), kLargestBatch) && puzzles[alike].shape() == shape) ++alike;
    const engines::Answers& answers = state_->search(puzzles.first(alike), engines::solve_request(false));
    for (std::size_t index = 0; index < alike; ++index) results.push_back(result_of(answers, index, shape));
    puzzles = puzzles.subspan(alike);
  }
  return results;
}

Result Solver::find_one(const Grid& puzzle) {
  return result_of(state_->search({&puzzle, 1}, engines::solve_request(true)), 0, puzzle.shape());
}

Tally Solver::for_each(const Grid& puzzle, const std::function<bool(const Grid&)>& visit) {
  engines::Request request;
  request.visit = [&](std::span<const Value> solution) { return visit(Grid(puzzle.shape(), solution)); };
  return state_->search({&puzzle, 1}, request).tally(0);
}

Tally Solver::count(const Grid& puzzle, std::uint64_t limit) {
  engines::Request request;
  request.limit = limit;
  return state_->search({&puzzle, 1}, request).tally(0);
}

}  // namespace quadrille
