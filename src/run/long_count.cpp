// Shards and checkpoints: the counts that leave a record of their problem.

#include "run/long_count.hpp"

#include <fmt/format.h>

#include "api/internals.hpp"
#include "cover/fingerprint.hpp"
#include "cover/questions/shard.hpp"
#include "engines/bands/bands.hpp"
#include "engines/catalogue.hpp"
#include "io/checkpoint_file.hpp"
#include "io/grid_writer.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille::run {
namespace {

class LongCount {
 public:
  LongCount(const CoverProblem& problem, std::optional<Shard> shard, const CoverSettings& settings)
      : LongCount(Internals::matrix_of(problem, settings), shard, settings) {
    solver_ = engines::make_cover_solver(engine_, chosen_instruction_set(), {.seed = settings.seed});
  }

  LongCount(const Grid& puzzle, std::optional<Shard> shard, const SolverSettings& settings)
      : LongCount(std::make_shared<cover::Matrix>(sudoku::to_matrix(sudoku::view(puzzle))), shard, settings) {
    puzzle_ = &puzzle;
    const bool is_by_bands = (engine_ == "auto" || engine_ == "bands") &&
                             sudoku::is_classic(puzzle.shape()) && puzzle.pencilmarks().empty();
    if (!is_by_bands && engine_ == "bands")
      throw Unsupported("engine 'bands' takes only classic 9x9 Sudoku without pencilmarks; 'auto' takes any");
    if (!is_by_bands)
      solver_ = engines::make_cover_solver(engine_, chosen_instruction_set(), {.seed = settings.seed});
  }

  ShardResult run() { return result_of(count()); }

  ShardResult run(const CheckpointFile& file) {
    io::StoredCheckpoint stored = earlier_in(file);
    io::CheckpointHead& head = stored.head;
    if (head.total) return result_of({*head.total, Ending::finished, 0, 0});
    const double earlier_seconds = head.seconds;
    const Stopwatch stopwatch;
    const auto write = [&](const cover::Saved& saved) {
      head.seconds = earlier_seconds + stopwatch.seconds();
      file.replace([&](std::ostream& stream) { io::write_checkpoint(stream, head, saved); });
    };
    cover::Checkpoint checkpoint(std::move(stored.saved), write);
    if (solver_ && !solver_->use_checkpoint(checkpoint))
      throw Unsupported(
          "engine '" + engine_ +
          "' can keep no checkpoint; 'auto', 'dlx', 'bitset', 'memo', 'sweep' and 'orbits' can");
    file.exists ? file.on_resuming(earlier_seconds) : write({});
    const Tally tally = count();
    if (tally.ending == Ending::finished) {
      head.total = tally.solutions;
      write({});
    }
    return result_of(tally);
  }

 private:
  template <class Settings>
  LongCount(std::shared_ptr<const cover::Matrix> matrix, std::optional<Shard> shard, const Settings& settings)
      : matrix_(std::move(matrix)),
        shard_(shard),
        engine_(settings.engine),
        workforce_(settings.threads),
        job_{.budget = settings.budget,
             .cores = workforce_.cores(),
             .progress = settings.progress,
             .activity = &settings.activity} {
    if (shard && shard->index >= shard->count)
      throw std::invalid_argument("a shard's index is below the count of shards");
  }

  [[nodiscard]] std::string_view method() const {
    return solver_ ? cover::kShardMethod : bands::kShardMethod;
  }

  Tally count() {
    if (!solver_)
      return bands::count(puzzle_->values(), shard_.value_or(Shard{}), job_, chosen_instruction_set());
    if (!shard_) return solver_->search(*matrix_, job_, {});
    return cover::count_shard(*matrix_, *shard_, job_, *solver_, engine_ == "auto" || engine_ == "orbits");
  }

  [[nodiscard]] ShardResult result_of(const Tally& tally) const {
    ShardRecord record{fmt::format("{:016x}", fingerprint_of(*matrix_)),
                       "",
                       std::string(method()),
                       shard_.value_or(Shard{}),
                       tally.solutions,
                       tally.ending == Ending::finished,
                       ""};
    if (puzzle_ != nullptr)
      io::write_line(record.puzzle, puzzle_->values(), io::usual_notation(puzzle_->shape().size()));
    return {record, tally};
  }

  [[nodiscard]] io::StoredCheckpoint earlier_in(const CheckpointFile& file) const {
    const io::CheckpointHead own{
        fingerprint_of(*matrix_),
        shard_ ? fmt::format("{}/{} by {}", shard_->index + 1, shard_->count, method()) : ""};
    if (!file.exists) return {own, {}};
    io::StoredCheckpoint stored = io::read_checkpoint(file.path);
    if (stored.head.problem != own.problem)
      throw std::invalid_argument(file.path + " is the checkpoint of another problem; name another file");
    const auto name_of = [](const std::string& shard) {
      return shard.empty() ? "the whole count" : "shard " + shard;
    };
    if (stored.head.shard != own.shard) {
      throw std::invalid_argument(fmt::format("{} is the checkpoint of {}, and not of {}; name another file",
                                              file.path, name_of(stored.head.shard), name_of(own.shard)));
    }
    return stored;
  }

  std::shared_ptr<const cover::Matrix> matrix_;
  std::optional<Shard> shard_;
  std::string engine_;
  Workforce workforce_;
  Job job_;
  const Grid* puzzle_ = nullptr;
  std::unique_ptr<cover::Searcher> solver_;  // Null for `bands`, which takes a few seconds at most.
};

}  // namespace

ShardResult count_with_checkpoint(const Grid& puzzle, std::optional<Shard> shard,
                                  const SolverSettings& settings, const CheckpointFile& file) {
  return LongCount(puzzle, shard, settings).run(file);
}

ShardResult count_with_checkpoint(const CoverProblem& problem, std::optional<Shard> shard,
                                  const CoverSettings& settings, const CheckpointFile& file) {
  return LongCount(problem, shard, settings).run(file);
}

}  // namespace quadrille::run

namespace quadrille {

ShardResult count_shard(const CoverProblem& problem, Shard shard, const CoverSettings& settings) {
  return run::LongCount(problem, shard, settings).run();
}

ShardResult count_shard(const Grid& puzzle, Shard shard, const SolverSettings& settings) {
  return run::LongCount(puzzle, shard, settings).run();
}

}  // namespace quadrille
