#include "cover/sweep/sweep.hpp"

#include <cmath>
#include <cstring>

#include "cover/fingerprint.hpp"
#include "cover/sweep/digits.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::sweep {
namespace {

/// A bucket begins with about so many states, and should stay within the cache through all its stages.
constexpr std::size_t kStatesABucket = 1500;
constexpr std::size_t kMostStatesInCache = 40'000;
constexpr std::size_t kMostBuckets = 8192;
constexpr std::size_t kMostStepsAPass = 24;
using tuning::kStatesInASample;

/// Starting a thread costs more than a small level does.
Cores* cores_for(std::size_t states, const Job& job) {
  return static_cast<double>(states) > 20'000 * job.patience ? job.cores : nullptr;
}

/// So many states of a level cost as much as this many in the cache.
double with_cache_misses(double states) {
  return states * std::clamp(states / tuning::kStatesInCache, 1.0, tuning::kCacheMisses);
}

/// Keeps evenly spaced states, as one bucket.
void thin_out(Level& level) {
  const std::size_t words = level.record_words();
  Word* const records = level.records.data();
  for (std::size_t kept = 0; kept < kStatesInASample; ++kept) {
    const std::size_t index = ((2 * kept) + 1) * level.size() / (2 * kStatesInASample);
    std::memmove(records + (kept * words), records + (index * words), words * sizeof(Word));
  }
  level.bucket_starts = {0, kStatesInASample};
}

}  // namespace

Sweep::Sweep(const Matrix& matrix, const ItemOrder& order, std::uint64_t bytes, bool keeps_levels)
    : most_bytes_(static_cast<std::int64_t>(std::min(bytes, kUnlimited / 4))), keeps_levels_(keeps_levels) {
  std::optional<Steps> steps = lay_out(matrix, order.items, bytes / 2);
  if (!steps) throw OutOfMemory("the frontier is too wide for a sweep");
  steps_ = std::move(*steps);
  allowance_ -=
      static_cast<std::int64_t>((steps_.step_masks.size() + steps_.option_masks.size()) * sizeof(Word));
  work_ = (5 * order.reads) + (100 * static_cast<double>(matrix.items.size()));

  Level& first = levels_.emplace_back(allowance_);
  shape(first, 1, 1);
  first.records.reserve(first.record_words());
  std::fill_n(first.records.data(), first.record_words(), 0);
  first.records.data()[steps_.words] = 1;
  first.bucket_starts = {0, steps_.is_impossible ? 0U : 1U};
  milestones_.push_back({0, 1});
}

/// Tries one pass. False if the time ran out. A pass that proves far longer than all the work so far is given
/// up, and made shorter, since a sweep cannot pause within one.
bool Sweep::advance(const Job& job) {
  const Meter meter(job);
  const std::size_t groups = level().groups();
  while (outputs_.size() < groups) outputs_.push_back({Buffer<Word>(allowance_)});
  const double most_work = longest_pass();
  std::atomic<std::uint64_t> spent = 0;
  parallel_for(cores_for(level().size(), job), groups, [&]() -> Worker {
    return [&, pass = std::shared_ptr(make_pass(steps_, level(), allowance_, false))](std::size_t group) {
      return run_group(*pass, group, meter, spent);
    };
  });
  if (meter.expired()) return false;
  if (static_cast<double>(spent) > most_work) {
    work_ += most_work;
    pass_length_ = levels_.back().steps = (level().steps + 1) / 2;
    return true;
  }

  const std::span<const Output> outputs(outputs_.data(), groups);
  double work = 0;
  std::size_t states = 0;
  std::size_t largest_bucket = 0;
  for (const Output& output : outputs) {
    work += output.work;
    states += output.size;
    largest_bucket = std::max(largest_bucket, output.largest_bucket);
  }
  const std::size_t end = level().first_step + level().steps;
  const double options = steps_.starts[end] - steps_.starts[level().first_step] + level().steps;
  work_ += work;
  growth_ = std::max(1.0, static_cast<double>(states) / static_cast<double>(level().size()));
  work_an_option_ = 2 * work / options / static_cast<double>(level().size() + states);
  milestones_.push_back({end, std::max(milestones_.back().states, static_cast<double>(states))});
  // A longer pass deals the states less often, but leaves fewer bits to deal them by.
  if (largest_bucket > kMostStatesInCache || states > 4 * level().size()) {
    pass_length_ -= (pass_length_ + 1) / 3;
  } else if (2 * largest_bucket < kMostStatesInCache) {
    pass_length_ = std::min(pass_length_ + 1, kMostStepsAPass);
  }
  open_level(outputs, cores_for(states, job));
  return true;
}

bool Sweep::run_group(Pass& pass, std::size_t group, const Meter& meter, std::atomic<std::uint64_t>& spent) {
  const std::size_t record_words = level().record_words();
  Output& output = outputs_[group];
  output.size = output.largest_bucket = 0;
  output.work = 0;
  output.count_bits.assign(level().digits, 0);
  for (std::size_t bucket = level().first_bucket_of(group); bucket < level().first_bucket_of(group + 1);
       ++bucket) {
    const std::span<const Stage> stages = pass.run(bucket, meter, longest_pass());
    spent += static_cast<std::uint64_t>(pass.work());
    if (stages.empty() || static_cast<double>(spent) > longest_pass()) return false;
    const Stage& last = stages.back();
    output.records.reserve((output.size + last.size) * record_words, output.size * record_words);
    std::copy_n(last.records, last.size * record_words, output.records.data() + (output.size * record_words));
    output.size += last.size;
    for (std::size_t place = 0; place < level().digits; ++place) {
      Word bits = 0;
      for (std::size_t index = 0; index < last.size; ++index)
        bits |= last.records[(index * record_words) + steps_.words + place];
      output.count_bits[place] |= bits;
    }
    std::size_t states = 0;
    for (const Stage& stage : stages) states += stage.size;
    output.largest_bucket = std::max(output.largest_bucket, states);
    output.work += pass.work() + static_cast<double>(last.size * (10 + (3 * record_words)));
  }
  return true;
}

/// Sets all but the records and their places.
void Sweep::shape(Level& next, std::size_t states, std::size_t count_bits) const {
  next.steps = std::min(pass_length_, steps_.count() - next.first_step);
  next.untouched.assign(steps_.words, ~Word{0});
  // No count in the pass is more than the sum of those before it, times the ways through its steps.
  count_bits += std::bit_width(states);
  for (std::size_t step = next.first_step; step < next.first_step + next.steps; ++step) {
    count_bits += std::bit_width(steps_.options_in(step));
    for (std::size_t w = 0; w < steps_.words; ++w)
      next.untouched[w] &= ~steps_.of_step(step)[(kTouched * steps_.words) + w];
  }
  next.digits = (count_bits + 63) / 64;
  next.bucket_starts.assign(std::clamp<std::size_t>(states / kStatesABucket, 1, kMostBuckets) + 1, 0);
}

/// A counting sort, so that the order of the states does not depend on the threads.
void Sweep::open_level(std::span<const Output> outputs, Cores* cores) {
  const std::size_t words = steps_.words;
  const std::size_t old_digits = level().digits;
  const std::size_t first_step = level().first_step + level().steps;
  std::size_t states = 0;
  std::size_t count_bits = 1;
  for (const Output& output : outputs) {
    states += output.size;
    count_bits = std::max(count_bits, bits_in(output.count_bits));
  }
  Level& next = keeps_levels_ ? levels_.emplace_back(allowance_) : levels_.back();
  next.first_step = first_step;
  shape(next, states, count_bits);
  next.records.reserve(states * next.record_words());

  const auto deal = [&](std::vector<std::size_t>& places, const auto& put) {
    parallel_for(cores, outputs.size(), [&]() -> Worker {
      return [&](std::size_t group) {
        std::size_t* const own = &places[group * next.buckets()];
        const Word* record = outputs[group].records.data();
        for (std::size_t left = outputs[group].size; left > 0; --left, record += words + old_digits)
          put(record, own[next.bucket_of(record)]++);
        return true;
      };
    });
  };
  std::vector<std::size_t> places(outputs.size() * next.buckets());
  deal(places, [](const Word* /*record*/, std::size_t /*place*/) {});
  std::size_t end = 0;
  for (std::size_t bucket = 0; bucket < next.buckets(); ++bucket) {
    for (std::size_t group = 0; group < outputs.size(); ++group)
      end += std::exchange(places[(group * next.buckets()) + bucket], end);
    next.bucket_starts[bucket + 1] = end;
  }
  if (keeps_levels_) next.arrivals = places;
  deal(places, [from_words = words + old_digits, to_words = next.record_words(), to = next.records.data()](
                   const Word* record, std::size_t place) {
    copy_digits({record, from_words}, to + (place * to_words), to_words);
  });
}

SweptLevel Sweep::swept_level() const {
  Fingerprint layout;
  layout.add(steps_.starts);
  layout.add(steps_.step_masks);
  layout.add(steps_.option_masks);
  return {layout.value(), level().first_step, level().digits,
          std::span(level().records.data(), level().size() * level().record_words()), nullptr};
}

void Sweep::resume(const SweptLevel& earlier, double work, Cores* cores) {
  const std::size_t record_words = steps_.words + earlier.digits;
  if (earlier.layout != swept_level().layout || earlier.step > steps_.count()) return;
  Output output{Buffer<Word>(allowance_), earlier.records.size() / record_words};
  output.records.reserve(earlier.records.size());
  std::ranges::copy(earlier.records, output.records.data());
  output.count_bits.resize(earlier.digits);
  for (std::size_t index = 0; index < output.size; ++index) {
    for (std::size_t place = 0; place < earlier.digits; ++place)
      output.count_bits[place] |= earlier.records[(index * record_words) + steps_.words + place];
  }
  Level& last = levels_.back();
  last.first_step = earlier.step;
  last.steps = 0;
  last.digits = earlier.digits;
  open_level({&output, 1}, cores);
  milestones_ = {{level().first_step, static_cast<double>(output.size + 1)}};
  work_ = work;
}

Count Sweep::solutions() const {
  return level().size() == 0 ? 0 : Count::from_words({level().records.data() + steps_.words, level().digits});
}

double Sweep::work_of_a_state(std::size_t step) const {
  return work_an_option_ * (steps_.options_in(step) + 1);
}

double Sweep::longest_pass() const { return tuning::kLongestPass * (work_ + tuning::kSmallestRound); }

double Sweep::work_of_next_pass() const {
  double work = 0;
  for (std::size_t step = 0; step < level().steps; ++step) work += work_of_a_state(level().first_step + step);
  return work * static_cast<double>(level().size()) * growth_;
}

/// The states go on growing as they lately have, but no further than the width of the frontier allows.
double Sweep::work_left() const {
  const std::size_t now = level().first_step;
  const Milestone halfway = *std::ranges::lower_bound(milestones_, now / 2, {}, &Milestone::step);
  const double growth = halfway.step == now ? 1
                                            : std::log2(milestones_.back().states / halfway.states) /
                                                  static_cast<double>(now - halfway.step);
  double bits = std::log2(static_cast<double>(level().size()) + 1);
  const double density =
      std::clamp(now == 0 ? 0 : bits / (steps_.widths[now - 1] + 1), tuning::kLeastSweepDensity, 1.0);
  const std::size_t stride = 1 + ((steps_.count() - now) / 500);
  double work = 0;
  for (std::size_t step = now; step < steps_.count(); step += stride) {
    const double states = std::exp2(std::min(bits, 300.0));
    work += static_cast<double>(stride) * work_of_a_state(step) * with_cache_misses(states);
    bits = std::min(bits + (growth * static_cast<double>(stride)), density * (steps_.widths[step] + 1));
  }
  // Early in a sweep, such estimates are far too low.
  const double share_left =
      static_cast<double>(steps_.count() - now) / static_cast<double>(steps_.count() + 1);
  return work * (1 + (tuning::kEarlySweepError * share_left * share_left));
}

double Sweep::work_by_sample(const Job& job, double most_work) {
  double weight = 1;  // The states that each of the sample stands for.
  double guess = 0;
  for (const double start = work_; !is_finished();) {
    const double before = work_;
    if (work_ > start + most_work || !advance(job)) return HUGE_VAL;
    const auto size = static_cast<double>(level().size() + 1);
    guess += (work_ - before) * with_cache_misses(weight * size) / size;
    if (level().size() <= kStatesInASample) continue;
    weight *= static_cast<double>(level().size()) / kStatesInASample;
    thin_out(levels_.back());
  }
  return guess;
}

Report Sweep::count_on(const Job& job, double work) {
  const Meter meter(job);
  const auto most_bytes = static_cast<std::int64_t>(std::min(job.memory(), kUnlimited / 4));
  allowance_ += most_bytes - std::exchange(most_bytes_, most_bytes);
  Report report;
  while (!is_finished()) {
    report.next_step = std::min(work_of_next_pass(), longest_pass());
    const bool is_turn_over = report.work != 0 && report.work + report.next_step > work;
    if (is_turn_over || report.nodes >= job.budget.max_nodes) return report;
    // The next level may take several times the memory of this.
    if (keeps_levels_ &&
        allowance_ < static_cast<std::int64_t>(6 * level().records.capacity() * sizeof(Word))) {
      keeps_levels_ = false;
      while (levels_.size() > 1) levels_.pop_front();
    }
    const double before = work_;
    if (!advance(meter.remaining())) return report;
    report.work += 1 + work_ - before;
    report.nodes += level().size();
    if (job.progress != nullptr && level().buckets() > 1) job.report(work_ / (work_ + work_left()));
  }
  report.status = Status::finished;
  report.solutions = solutions();
  return report;
}

}  // namespace quadrille::cover::sweep
