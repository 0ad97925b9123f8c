// The count of a grid is the sum, over the column partitions of its three stacks, of the product of its
// three band tables:
//
//     sum over (a1, b1, c1), (a2, b2, c2), (a3, b3, c3) of A(a1, a2, a3) * B(b1, b2, b3) * C(c1, c2, c3)
//
// Each a runs over orbit representatives, and (b, c) over its partners. The partners of a1 go side by side
// in vector lanes, since the rest of the sum is the same for all of them.

#include <map>
#include <memory>
#include <mutex>

#include "engines/bands/band_table.hpp"
#include "engines/bands/bands.hpp"
#include "engines/bands/terms.hpp"
#include "support/meter.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using bands::DigitClasses;
using bands::Orbit;
using bands::Pair;
using bands::Plan;
using bands::Total;

/// One a1 with as many of its partners as there are lanes: the unit of work for threads.
struct Pass {
  Orbit a1;
  std::size_t a1_rank;  // Among the orbits.
  std::vector<Pair> partners;
};

/// What all threads share.
struct Sum {
  Sum(const Plan& grid, Shard own_shard, const Job& job)
      : plan(grid),
        shard(own_shard),
        meter(job),
        slices{SliceCache(grid, Plan::kA), SliceCache(grid, Plan::kB), SliceCache(grid, Plan::kC)},
        third_stack(grid) {
    for (std::size_t a2 = 0; a2 < plan.columns(Plan::kA, 1).size(); ++a2) {
      second_partners.push_back(plan.partners(1, a2));
    }
    const std::vector<Orbit> orbits =
        orbits_of(plan.columns(Plan::kA, 0), classes, plan.stack(0).free_orders);
    shards_share_a1 = orbits.size() < kOrbitsForEvenShards * shard.count;
    for (std::size_t rank = 0; rank < orbits.size(); ++rank) {
      if (shards_share_a1 || rank % shard.count == shard.index) add_passes(orbits[rank], rank);
    }
  }

  void add_passes(Orbit a1, std::size_t rank) {
    const std::vector<Pair> partners = plan.partners(0, a1.position);
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (i % kEntryLanes == 0) {
        passes.push_back({a1, rank, {}});
        slices[Plan::kA].expect(a1.position);
      }
      passes.back().partners.push_back(partners[i]);
      slices[Plan::kB].expect(partners[i].second);
      slices[Plan::kC].expect(partners[i].third);
    }
  }

  [[nodiscard]] bool in_shard(const Pass& pass, std::size_t a2_rank) const {
    return !shards_share_a1 || (pass.a1_rank + a2_rank) % shard.count == shard.index;
  }

  /// Shards take whole values of a1, if there are this many for each. Otherwise they divide the a2.
  static constexpr std::size_t kOrbitsForEvenShards = 16;

  const Plan& plan;
  const DigitClasses classes = bands::one_class(plan.absent_digits());
  const Shard shard;
  const Meter meter;
  std::array<SliceCache, 3> slices;
  const ThirdStack third_stack;
  std::vector<std::vector<Pair>> second_partners;
  bool shards_share_a1 = false;
  std::vector<Pass> passes;
};

/// One thread's copy of a band's slices for a pass, with a partner of a1 in each lane.
class Interleaved {
 public:
  explicit Interleaved(SliceCache& cache)
      : cache_(cache),
        table_(cache.table()),
        workspace_(table_.make_workspace()),
        spare_(kEntryLanes * table_.slice_vectors()),
        lanes_(kEntryLanes * table_.slice_vectors()) {}

  /// Lanes beyond the partners are zero if `pad_with_zeros`, and otherwise repeat the first.
  void load(std::span<const Pair> partners, std::uint16_t Pair::* member, bool pad_with_zeros) {
    std::array<const Entry*, kEntryLanes> slices{};
    for (std::size_t lane = 0; lane < partners.size(); ++lane) {
      slices[lane] =
          cache_.acquire(partners[lane].*member, workspace_, spare_.data() + (lane * table_.slice_vectors()));
    }
    if (pad_with_zeros) zeros_.resize(table_.slice_vectors() * kEntryLanes);
    for (std::size_t lane = partners.size(); lane < kEntryLanes; ++lane) {
      slices[lane] = pad_with_zeros ? zeros_.data() : slices[0];
    }
    interleave(slices, table_.slice_vectors() * kEntryLanes, lanes_.data());
    for (const Pair& pair : partners) cache_.release(pair.*member);
  }

  [[nodiscard]] const char* row(std::size_t x2) const {
    return reinterpret_cast<const char*>(lanes_.data() + (x2 * table_.row_length()));
  }
  [[nodiscard]] std::size_t row_bytes() const { return table_.row_length() * sizeof(Entries); }

 private:
  SliceCache& cache_;
  const BandTable& table_;
  BandTable::Workspace workspace_;
  LargeBuffer<Entries> spare_;
  LargeBuffer<Entries> lanes_;
  std::vector<Entry> zeros_;
};

class PassRunner {
 public:
  explicit PassRunner(Sum& sum)
      : sum_(sum),
        plan_(sum.plan),
        a_(sum.slices[Plan::kA]),
        a_workspace_(a_.table().make_workspace()),
        a_spare_(a_.table().slice_vectors()),
        b_(sum.slices[Plan::kB]),
        c_(sum.slices[Plan::kC]) {}

  struct Outcome {
    Total total = 0;
    std::uint64_t pairs = 0;  // Of (a1, a2).
    bool complete = true;
  };

  Outcome run(const Pass& pass) {
    const Entry* const a = a_.acquire(pass.a1.position, a_workspace_, a_spare_.data());
    b_.load(pass.partners, &Pair::second, true);
    c_.load(pass.partners, &Pair::third, false);
    const DigitClasses classes = bands::refine(sum_.classes, partition(0, pass.a1));
    Outcome outcome;
    std::size_t rank = 0;
    for (const Orbit a2 : orbits(1, classes)) {
      if (!sum_.in_shard(pass, rank++)) continue;
      outcome.complete = !sum_.meter.expired();
      if (!outcome.complete) break;
      ++outcome.pairs;
      const Entry* const a_row = a + (a2.position * a_.table().row_length());
      terms_.build(sum_.third_stack, orbits(2, bands::refine(classes, partition(1, a2))), a_row);
      if (!terms_.empty()) outcome.total += sum_over_partners(sum_.second_partners[a2.position]) * a2.size;
    }
    a_.release(pass.a1.position);
    outcome.total *= pass.a1.size;
    return outcome;
  }

 private:
  /// Each wide sum stays below 56 * (1680 * 56) * 4 * 2016^3, which is less than 2^58.
  [[nodiscard]] Total sum_over_partners(const std::vector<Pair>& partners) const {
    const auto rows = [&](std::size_t i) {
      return RowPair{b_.row(partners[i].second), c_.row(partners[i].third)};
    };
    const std::size_t row_bytes = std::max(b_.row_bytes(), c_.row_bytes());
    WideSums sums{};
    for (std::size_t i = 0; i < partners.size(); ++i) {
      sums += terms_.sum(rows(i), rows(std::min(i + 1, partners.size() - 1)), row_bytes);
    }
    Total total = 0;
    for (std::size_t i = 0; i < sizeof sums / sizeof sums[0]; ++i) total += sums[i];
    return total;
  }

  [[nodiscard]] bands::Partition partition(int stack, Orbit orbit) const {
    return plan_.columns(Plan::kA, stack).members[orbit.position];
  }

  const std::vector<Orbit>& orbits(int stack, const DigitClasses& classes) {
    std::vector<Orbit>& known = orbits_[stack][classes];
    if (known.empty())
      known = orbits_of(plan_.columns(Plan::kA, stack), classes, plan_.stack(stack).free_orders);
    return known;
  }

  Sum& sum_;
  const Plan& plan_;
  SliceCache& a_;
  BandTable::Workspace a_workspace_;
  LargeBuffer<Entries> a_spare_;
  Interleaved b_;
  Interleaved c_;
  TermList terms_;
  std::array<std::map<DigitClasses, std::vector<Orbit>>, 3> orbits_;
};

bands::Contraction run_passes(const Plan& plan, Shard shard, const Job& job) {
  Sum sum(plan, shard, job);
  Total row_orders = 1;  // What the band tables left out.
  for (int band = 0; band < 3; ++band) row_orders *= plan.band(band).free_orders.size();

  std::mutex mutex;
  Total total = 0;
  std::uint64_t pairs = 0;
  std::size_t completed = 0;
  parallel_for(job.cores, sum.passes.size(), [&]() -> Worker {
    return [&, runner = std::make_shared<PassRunner>(sum)](std::size_t index) {
      const PassRunner::Outcome outcome = runner->run(sum.passes[index]);
      const std::lock_guard lock(mutex);
      total += outcome.total * row_orders;
      pairs += outcome.pairs;
      completed += outcome.complete ? 1 : 0;
      job.report(static_cast<double>(completed) / static_cast<double>(sum.passes.size()));
      return outcome.complete && pairs < job.budget.max_nodes &&
             (job.limit == kUnlimited || total < job.limit);
    };
  });
  return {total,
          completed == sum.passes.size() ? Ending::finished : sum.meter.expired().value_or(Ending::budget)};
}

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::bands {

template <>
Contraction contract<QUADRILLE_SET::kSet>(const Plan& plan, Shard shard, const Job& job) {
  return QUADRILLE_SET::run_passes(plan, shard, job);
}

}  // namespace quadrille::bands
