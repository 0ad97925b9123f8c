#include "quadrille/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/input.hpp"

namespace quadrille {
namespace {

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

}  // namespace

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
