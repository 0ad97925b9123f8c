#include "cover/sweep/diagram.hpp"

#include <mutex>
#include <ranges>

#include "cover/solutions/zdd.hpp"
#include "cover/sweep/digits.hpp"

namespace quadrille::cover::sweep {
namespace {

/// One level's pass, made again.
class Replay {
 public:
  Replay(const Steps& steps, const Level& level, const Job& job)
      : meter_(job),
        allowance_(static_cast<std::int64_t>(job.memory())),
        pass_(make_pass(steps, level, allowance_, true)) {}

  std::span<const Stage> run(std::size_t bucket) {
    const std::span<const Stage> stages = pass_->run(bucket, meter_, HUGE_VAL);
    if (stages.empty()) throw CutShort(meter_.expired().value_or(Ending::budget));
    return stages;
  }

 private:
  Meter meter_;
  Allowance allowance_;
  std::unique_ptr<Pass> pass_;
};

/// A value of `length` words for each state of a level.
struct Values {
  Values(std::size_t states, std::size_t words) : length(words), data(states * words) {}
  [[nodiscard]] Word* of(std::size_t state) const { return data.data() + (state * length); }

  std::size_t length;
  LargeBuffer<Word> data;
};

/// A solution that is being traced back. `rank` is its place among the ways to reach its state.
struct Path {
  std::vector<Word> state;
  std::vector<Word> rank;
  std::vector<Label> options = {};
  Path* next = nullptr;  // Of those at one state.
};

class KeptLevels final : public Diagram {
 public:
  explicit KeptLevels(std::unique_ptr<const Sweep> sweep)
      : sweep_(std::move(sweep)), steps_(sweep_->steps()), levels_(sweep_->levels()) {}

  [[nodiscard]] Count count() const override { return sweep_->solutions(); }
  [[nodiscard]] double work() const override { return sweep_->work_done(); }

  void add_samples(std::span<std::vector<Label>> samples, Random& random, const Job& job) const override {
    const Count all = count();
    constexpr std::ptrdiff_t kBatch = 100'000;  // Few enough to heed the clock.
    std::vector<Count> ranks;
    const Meter meter(job);
    for (auto sample = samples.begin(); sample != samples.end();) {
      ranks.resize(std::min(samples.end() - sample, kBatch));
      for (Count& rank : ranks) rank = uniform_below(all, random);
      for (const std::vector<Label>& drawn : at(ranks, meter.remaining())) {
        sample->insert(sample->end(), drawn.begin(), drawn.end());
        ++sample;
      }
    }
  }

  /// An edge lies on as many solutions as the ways to its start, times the ways on from its end.
  void add_option_counts(std::span<Count> totals, const Count& factor, const Job& job) const override {
    if (count() == 0) return;
    const Meter meter(job);
    Values ways_on(1, 1);
    *ways_on.of(0) = 1;
    for (std::size_t index = levels_.size() - 1; index-- > 0;) {
      const Level& level = levels_[index];
      const std::uint32_t first_option = steps_.starts[level.first_step];
      const std::uint32_t options = steps_.starts[level.first_step + level.steps] - first_option;
      const std::size_t digits = digits_of_ways_on(index, ways_on);
      const std::size_t sum_digits = level.digits + digits + 1;
      std::mutex mutex;
      std::deque<std::vector<Word>> sums;  // For each thread.
      ways_on = go_back(index, ways_on, digits, meter.remaining(), [&] {
        const std::lock_guard lock(mutex);
        Word* const own_sums = sums.emplace_back(options * sum_digits).data();
        return [=, own_digits = level.digits](const Edge& edge, const Word* ways_to, Word* from,
                                              const Word* to) {
          add_digits(from, to, digits);
          if (edge.option != Edge::kNoOption)
            add_product(own_sums + ((edge.option - first_option) * sum_digits), {to, digits},
                        {ways_to, own_digits});
        };
      });
      for (std::uint32_t option = 0; option < options; ++option) {
        for (const std::vector<Word>& own : sums)
          totals[steps_.labels[first_option + option]] +=
              factor * Count::from_words({&own[option * sum_digits], sum_digits});
      }
    }
  }

  [[nodiscard]] ZddNode to_zdd(ZddNode rest, const MakeZddNode& make_node, const Job& job) const override {
    if (count() == 0) return kNoSets;
    const Meter meter(job);
    Values nodes(1, 1);
    *nodes.of(0) = rest;
    for (std::size_t index = levels_.size() - 1; index-- > 0;) {
      UniqueZddNodes unique(make_node, job.memory() / 2);  // An option has nodes in one pass only.
      Job alone = meter.remaining();
      alone.cores = nullptr;
      nodes = go_back(index, nodes, 1, alone, [&] {
        return [&](const Edge& edge, const Word* /*ways_to*/, Word* from, const Word* to) {
          *from = edge.option == Edge::kNoOption ? *to : unique.node(steps_.labels[edge.option], *from, *to);
        };
      });
    }
    return *nodes.of(0);
  }

  [[nodiscard]] std::vector<std::vector<Label>> at(std::span<const Count> ranks,
                                                   const Job& job) const override {
    const Meter meter(job);
    const std::size_t digits = std::ranges::max(levels_ | std::views::transform(&Level::digits));
    std::vector<Path> paths;
    for (const Count& rank : ranks) {
      paths.push_back({std::vector<Word>(steps_.words), std::vector<Word>(digits)});
      copy_digits(rank.words(), paths.back().rank.data(), digits);
    }
    for (const Level& level : levels_ | std::views::reverse | std::views::drop(1)) {
      std::vector<std::vector<Path*>> by_bucket(level.buckets());
      for (Path& path : paths) by_bucket[level.bucket_of(path.state.data())].push_back(&path);
      parallel_for(job.cores, level.buckets(), [&]() -> Worker {
        return [&, replay = std::make_shared<Replay>(steps_, level, meter.remaining())](std::size_t bucket) {
          if (!by_bucket[bucket].empty()) trace_back(level, replay->run(bucket), by_bucket[bucket]);
          return true;
        };
      });
    }
    std::vector<std::vector<Label>> solutions;
    for (Path& path : paths) solutions.push_back(std::move(path.options));
    return solutions;
  }

 private:
  /// Enough for the ways on from any state of this level, given those of the next.
  [[nodiscard]] std::size_t digits_of_ways_on(std::size_t index, const Values& after) const {
    std::vector<Word> any(after.length);
    for (std::size_t state = 0; state < levels_[index + 1].size(); ++state) {
      for (std::size_t place = 0; place < after.length; ++place) any[place] |= after.of(state)[place];
    }
    std::size_t bits = bits_in(any);
    for (std::size_t step = 0; step < levels_[index].steps; ++step)
      bits += std::bit_width(steps_.options_in(levels_[index].first_step + step));
    return (bits + 63) / 64;
  }

  /// The values of a level's states, from those of the next. They begin as zero. Each thread calls
  /// `make_fold` once, and the result with each edge, last first, the count of its start, and the values at
  /// both ends.
  template <class MakeFold>
  [[nodiscard]] Values go_back(std::size_t index, const Values& after, std::size_t length, const Job& job,
                               const MakeFold& make_fold) const {
    const Level& level = levels_[index];
    const Level& next = levels_[index + 1];
    Values before(level.size(), length);
    parallel_for(job.cores, level.groups(), [&]() -> Worker {
      return [&, replay = std::make_shared<Replay>(steps_, level, job), fold = make_fold(),
              values = std::vector<std::vector<Word>>(level.steps + 2)](std::size_t group) mutable {
        const std::span arrivals = std::span(next.arrivals).subspan(group * next.buckets(), next.buckets());
        std::vector<std::size_t> places(arrivals.begin(), arrivals.end());
        for (std::size_t bucket = level.first_bucket_of(group); bucket < level.first_bucket_of(group + 1);
             ++bucket) {
          const std::span<const Stage> stages = replay->run(bucket);
          for (std::size_t stage = 0; stage < stages.size(); ++stage)
            values[stage].assign(stages[stage].size * length, 0);
          for (std::size_t state = 0; state < stages.back().size; ++state) {
            const std::size_t place =
                places[next.bucket_of(stages.back().records + (state * level.record_words()))]++;
            copy_digits({after.of(place), after.length}, &values.back()[state * length], length);
          }
          fold_edges(stages, level.record_words(), values, length, fold);
          std::ranges::copy(values.front(), before.of(level.bucket_starts[bucket]));
        }
        return true;
      };
    });
    return before;
  }

  template <class Fold>
  void fold_edges(std::span<const Stage> stages, std::size_t record_words,
                  std::vector<std::vector<Word>>& values, std::size_t length, const Fold& fold) const {
    for (std::size_t stage = stages.size() - 1; stage-- > 0;) {
      const Word* const counts = stages[stage].records + steps_.words;
      Word* const own = values[stage].data();
      for (const Edge& edge : std::views::reverse(stages[stage].edges))
        fold(edge, counts + (edge.from * record_words), own + (edge.from * length),
             values[edge.stage].data() + (edge.to * length));
    }
  }

  /// Takes paths from the end of a bucket's pass to its start. The ways to a state are numbered edge by edge.
  void trace_back(const Level& level, std::span<const Stage> stages, std::vector<Path*>& paths) const {
    const auto state_at = [&](const Stage& stage, std::size_t index) {
      return std::span(stage.records + (index * level.record_words()), steps_.words);
    };
    std::vector<std::vector<Path*>> first_at;
    for (const Stage& stage : stages) first_at.emplace_back(stage.size);
    const auto state_of = [](const Path* path) { return std::span<const Word>(path->state); };
    std::ranges::sort(paths, std::ranges::lexicographical_compare, state_of);
    for (std::size_t index = 0; index < stages.back().size; ++index) {
      for (Path* const path : std::ranges::equal_range(paths, state_at(stages.back(), index),
                                                       std::ranges::lexicographical_compare, state_of))
        path->next = std::exchange(first_at.back()[index], path);
    }
    for (std::size_t stage = stages.size() - 1; stage-- > 0;) {
      for (const Edge& edge : stages[stage].edges) {
        for (Path** link = &first_at[edge.stage][edge.to]; *link != nullptr;) {
          Path* const path = *link;
          const std::span state = state_at(stages[stage], edge.from);
          if (subtract_digits(path->rank.data(), state.data() + steps_.words, level.digits)) {
            link = &path->next;
            continue;
          }
          *link = path->next;
          path->next = std::exchange(first_at[stage][edge.from], path);
          if (edge.option != Edge::kNoOption) path->options.push_back(steps_.labels[edge.option]);
          if (stage == 0) std::ranges::copy(state, path->state.begin());
        }
      }
    }
  }

  std::unique_ptr<const Sweep> sweep_;
  const Steps& steps_;
  const std::deque<Level>& levels_;
};

}  // namespace

std::shared_ptr<const Diagram> make_diagram(std::unique_ptr<const Sweep> sweep) {
  return std::make_shared<KeptLevels>(std::move(sweep));
}

}  // namespace quadrille::cover::sweep
