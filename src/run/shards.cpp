#include "quadrille/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "api/internals.hpp"
#include "cover/questions/shard.hpp"
#include "engines/bands/bands.hpp"
#include "engines/catalogue.hpp"
#include "io/grid_writer.hpp"
#include "sudoku/mapping.hpp"

namespace quadrille {
namespace {

/// 64-bit FNV-1a over the matrix's numbers. Stored records hold it, so it must never change.
std::string fingerprint(const cover::Matrix& matrix) {
  std::uint64_t hash = 14695981039346656037U;
  const auto mix = [&](std::uint32_t number) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      hash = (hash ^ ((number >> shift) & 0xFFU)) * 1099511628211U;
  };
  mix(matrix.item_count);
  mix(matrix.primary_count());
  for (const cover::Bounds bounds : matrix.bounds) {
    mix(bounds.lower);
    mix(bounds.upper);
  }
  for (const auto* numbers : {&matrix.starts, &matrix.items, &matrix.colours})
    std::ranges::for_each(*numbers, mix);
  return fmt::format("{:016x}", hash);
}

ShardResult result_of(const cover::Matrix& matrix, std::string_view method, Shard shard, const Tally& tally) {
  return {{fingerprint(matrix), "", std::string(method), shard, tally.solutions,
           tally.ending == Ending::finished, ""},
          tally};
}

auto identity_of(const ShardRecord& record) {
  return std::tie(record.problem, record.method, record.shard.count);
}

/// The count that most records belong to; the others are foreign.
const ShardRecord& commonest(std::span<const ShardRecord> records) {
  std::map<decltype(identity_of(records[0])), std::size_t> votes;
  for (const ShardRecord& record : records) ++votes[identity_of(record)];
  return *std::ranges::max_element(records, {},
                                   [&](const ShardRecord& record) { return votes[identity_of(record)]; });
}

std::string how_foreign(const ShardRecord& record, const ShardRecord& model) {
  if (record.problem != model.problem) return "is of another problem than " + model.origin;
  if (record.method != model.method) {
    return fmt::format("was cut by method {}, and {} by {}", io::quote(record.method), model.origin,
                       io::quote(model.method));
  }
  return fmt::format("is one of {}, and {} one of {}", record.shard.count, model.origin, model.shard.count);
}

void check(Shard shard) {
  if (shard.index >= shard.count) throw std::invalid_argument("a shard's index is below the count of shards");
}

ShardResult count_subtrees(const cover::Matrix& matrix, Shard shard, const std::string& engine,
                           std::uint64_t seed, const Job& job) {
  const auto solver = engines::make_cover_solver(engine, chosen_instruction_set(), {.seed = seed});
  const bool uses_symmetry = engine == "auto" || engine == "orbits";
  return result_of(matrix, cover::kShardMethod, shard,
                   cover::count_shard(matrix, shard, job, *solver, uses_symmetry));
}

}  // namespace

ShardResult count_shard(const CoverProblem& problem, Shard shard, const CoverSettings& settings) {
  check(shard);
  Workforce workforce(settings.threads);
  const Job job{.budget = settings.budget,
                .cores = workforce.cores(),
                .progress = settings.progress,
                .activity = &settings.activity};
  return count_subtrees(*Internals::matrix_of(problem, settings), shard, settings.engine, settings.seed, job);
}

ShardResult count_shard(const Grid& puzzle, Shard shard, const SolverSettings& settings) {
  check(shard);
  Workforce workforce(settings.threads);
  const Job job{.budget = settings.budget,
                .cores = workforce.cores(),
                .progress = settings.progress,
                .activity = &settings.activity};
  const cover::Matrix matrix = sudoku::to_matrix(sudoku::view(puzzle));
  const bool by_bands = (settings.engine == "auto" || settings.engine == "bands") &&
                        sudoku::is_classic(puzzle.shape()) && puzzle.pencilmarks().empty();
  ShardResult result = by_bands
                           ? result_of(matrix, bands::kShardMethod, shard,
                                       bands::count(puzzle.values(), shard, job, chosen_instruction_set()))
                           : count_subtrees(matrix, shard, settings.engine, settings.seed, job);
  io::write_line(result.record.puzzle, puzzle.values(), io::usual_notation(puzzle.shape().size()));
  return result;
}

Merged merge_shards(std::span<const ShardRecord> records) {
  if (records.empty()) return {0, {"there is no shard"}};
  const ShardRecord& model = commonest(records);
  const std::uint64_t count = model.shard.count;
  Merged merged;
  std::map<std::uint64_t, const ShardRecord*> seen;
  for (const ShardRecord& record : records) {
    const std::string name =
        fmt::format("{}: shard {}/{}", record.origin, record.shard.index + 1, record.shard.count);
    if (identity_of(record) != identity_of(model)) {
      merged.faults.push_back(fmt::format("{} is foreign: it {}", name, how_foreign(record, model)));
    } else if (const auto [earlier, is_new] = seen.emplace(record.shard.index, &record); !is_new) {
      merged.faults.push_back(fmt::format("{} is repeated: it is also in {}", name, earlier->second->origin));
    } else if (!record.finished) {
      merged.faults.push_back(name + " is unfinished; run it again");
    } else {
      merged.total += record.count;
    }
  }
  seen.emplace(count, nullptr);
  std::uint64_t expected = 0;
  for (const auto& [index, record] : seen) {
    if (index == expected + 1) merged.faults.push_back(fmt::format("shard {}/{} is missing", index, count));
    if (index > expected + 1)
      merged.faults.push_back(
          fmt::format("shards {0}/{2} to {1}/{2} are missing", expected + 1, index, count));
    expected = index + 1;
  }
  return merged;
}

}  // namespace quadrille
