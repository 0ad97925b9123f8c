// Lets any exact-cover solver serve as a Sudoku engine.

#include "engines/factories.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille::engines {
namespace {

class CoverEngine final : public SerialEngine {
 public:
  CoverEngine(std::unique_ptr<cover::Searcher> solver, bool always_spreads)
      : solver_(std::move(solver)), always_spreads_(always_spreads) {}

  Tally search_one(const Puzzle& puzzle, const Request& request, Collector& collector) override {
    sudoku::map_to_cover(puzzle, matrix_);
    if (request.only_counts()) return solver_->search(matrix_, request, {});

    Job job = request;
    if (job.limit != kUnlimited && !always_spreads_) job.cores = nullptr;
    const auto accept = [&](std::span<const cover::Label> chosen) {
      sudoku::map_from_cover(puzzle, chosen, values_);
      return collector.accept(values_);
    };
    return solver_->search(matrix_, job, std::cref(accept));
  }

 private:
  std::unique_ptr<cover::Searcher> solver_;
  bool always_spreads_;
  cover::Matrix matrix_;
  std::vector<Value> values_;
};

}  // namespace

std::unique_ptr<Engine> make_cover_engine(std::unique_ptr<cover::Searcher> solver, bool always_spreads) {
  return std::make_unique<CoverEngine>(std::move(solver), always_spreads);
}

}  // namespace quadrille::engines
