// The one interface of all Sudoku engines. It takes a batch, because `slice` is fast only in bulk.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <vector>

#include "sudoku/batch.hpp"
#include "support/meter.hpp"

namespace quadrille::engines {

using sudoku::Batch;
using sudoku::Puzzle;

/// Returns false to stop the search of that puzzle.
using SolutionVisitor = std::function<bool(std::span<const Value>)>;

/// The job's limit and budget apply to each puzzle.
struct Request : Job {
  unsigned keep = 0;      ///< How many of each puzzle's first solutions to keep: 0, 1 or 2.
  SolutionVisitor visit;  ///< Sees every solution. Give it batches of one puzzle.

  [[nodiscard]] bool only_counts() const { return keep == 0 && !visit; }

  /// The same request with another limit and budget.
  [[nodiscard]] Request with(const Job& job) const { return {job, keep, visit}; }
};

/// Finds one solution, or two to show that a puzzle is not proper.
inline Request solve_request(bool first_only, const Budget& budget = {}) {
  Request request;
  request.limit = request.keep = first_only ? 1 : 2;
  request.budget = budget;
  return request;
}

/// A tally for each puzzle of a batch, and the solutions that were kept.
class Answers {
 public:
  Answers() = default;
  Answers(Answers&&) = default;  // A copy would point into the original.

  /// Has the next answers written straight to the caller's arrays. An empty one is not used.
  void lend(std::span<Tally> tallies, std::span<Value> first_solutions, std::span<Value> second_solutions) {
    tallies_.lent = tallies;
    solutions_[0].lent = first_solutions;
    solutions_[1].lent = second_solutions;
  }

  void reset(const Batch& batch, const Request& request) {
    cells_ = batch.shape().cell_count();
    tallies_.reset(batch.size());
    for (unsigned which = 0; which < request.keep; ++which) solutions_[which].reset(batch.size() * cells_);
  }

  // NOLINTNEXTLINE(readability-make-member-function-const): it lends out what the answers hold.
  Tally& tally(std::size_t puzzle) { return tallies_.data[puzzle]; }
  [[nodiscard]] const Tally& tally(std::size_t puzzle) const { return tallies_.data[puzzle]; }

  /// Holds a solution if `which` is below both Request::keep and the tally's solutions.
  std::span<Value> solution(std::size_t puzzle, std::size_t which = 0) {
    return {solutions_[which].data + (puzzle * cells_), cells_};
  }
  [[nodiscard]] std::span<const Value> solution(std::size_t puzzle, std::size_t which = 0) const {
    return {solutions_[which].data + (puzzle * cells_), cells_};
  }

 private:
  template <class Element>
  struct Array {
    void reset(std::size_t size) {
      if (lent.empty() && own.size() < size) own.resize(size);
      data = lent.empty() ? own.data() : lent.data();
    }

    Element* data = nullptr;
    std::span<Element> lent;
    std::vector<Element> own;
  };

  std::size_t cells_ = 0;
  Array<Tally> tallies_;
  std::array<Array<Value>, 2> solutions_;
};

/// Keeps its working memory from one batch to the next, so it serves one thread at a time.
class Engine {
 public:
  virtual ~Engine() = default;
  /// The catalogue says which jobs an engine can do; ask it first.
  virtual void search(const Batch& batch, const Request& request, Answers& answers) = 0;
};

/// An engine whose search can be taken a short step at a time.
class SteppedEngine : public Engine {
 public:
  /// All three must outlive the search.
  virtual void begin(const Batch& batch, const Request& request, Answers& answers) = 0;
  /// False once the search is over.
  virtual bool step() = 0;
  /// So far. The answers get only the solutions.
  [[nodiscard]] virtual Tally tally_of(std::size_t puzzle) const = 0;
};

/// Does what a request asks with the solutions of one puzzle.
class Collector {
 public:
  Collector(const Request& request, Answers& answers, std::size_t puzzle)
      : request_(request), answers_(answers), puzzle_(puzzle) {}

  /// Returns false when the search should stop.
  bool accept(std::span<const Value> solution) {
    if (count_ < request_.keep) std::ranges::copy(solution, answers_.solution(puzzle_, count_).begin());
    ++count_;
    return (!request_.visit || request_.visit(solution)) && count_ < request_.limit;
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  const Request& request_;
  Answers& answers_;
  std::size_t puzzle_;
  std::uint64_t count_ = 0;
};

/// An engine that takes a batch one puzzle at a time.
class SerialEngine : public Engine {
 public:
  void search(const Batch& batch, const Request& request, Answers& answers) final {
    answers.reset(batch, request);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      Collector collector(request, answers, index);
      answers.tally(index) = interrupted(request.budget) ? Tally{0, Ending::interrupted, {}, {}}
                                                         : search_one(batch[index], request, collector);
    }
  }

  virtual Tally search_one(const Puzzle& puzzle, const Request& request, Collector& collector) = 0;
};

}  // namespace quadrille::engines
