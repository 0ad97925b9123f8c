#include "cover/estimate/survey.hpp"

#include <deque>
#include <utility>

#include "cover/contender.hpp"
#include "cover/order.hpp"

namespace quadrille::cover {
namespace {

// Unless it is told how many probes to take, it aims at this error, within these bounds on its work.
constexpr double kErrorWanted = 0.01;
constexpr double kLeastWork = 1e8;
constexpr double kMostWork = 7e9;

constexpr double kGrowth = 8;            // Of the probes, from stage to stage,
constexpr double kGrowthToTheLast = 32;  // or at most this.
constexpr double kDearestRival = 4;      // A rule that needs so many times the work of the other is dropped.

// A population grows to this size, and then until its runs vary this little or it fills this memory. Further
// probes make more runs.
constexpr double kLeastSize = 256;
constexpr double kVariationWanted = 0.2;
constexpr std::uint64_t kBytesOfARun = std::uint64_t{32} << 20U;

double square_of(double value) { return value * value; }

/// An unbiased estimate is usually too low, and the more so the worse it is.
bool is_clearly_better(const Sample& a, const Sample& b) {
  constexpr Magnitude kClearly{2};
  return a.is_exact || (!b.is_exact && b.median * kClearly < a.median);
}

bool is_better(const Sample& a, const Sample& b) {
  if (is_clearly_better(a, b) || is_clearly_better(b, a)) return is_clearly_better(a, b);
  if (a.is_even && b.is_even) return square_of(a.error) * a.work < square_of(b.error) * b.work;
  return a.is_even != b.is_even ? a.is_even : a.hits >= b.hits;
}

/// What the surveys of all components share.
struct Campaign {
  Sampling sampling;
  const Job& job;
  Meter meter{job};
  std::uint64_t samples = 0;
  std::uint64_t nodes = 0;
  Ending ending = Ending::finished;
};

class Surveyor {
 public:
  /// `share` is its part of the work that a whole problem gets by default.
  Surveyor(const Matrix& matrix, double share, Campaign& all)
      : all_(all), share_(share), columns_(matrix), order_(frontier_order(matrix, all.meter).items) {}

  /// False if it has had its last.
  bool take_next_stage() {
    const std::uint64_t probes = next_probes();
    if (probes != 0) take_stage(probes);
    return probes != 0;
  }

  /// A probe can be dropped before its subtree shows its size, so an earlier stage that found far more takes
  /// away the upper end. That stage may just have been lucky, so it does not move the estimate.
  [[nodiscard]] Sample result() const {
    Sample sample = last_;
    const std::optional<Magnitude> high = last_.high();
    if (high && !last_.is_exact && *high < highest_.low()) sample.is_even = false;
    return sample;
  }

 private:
  static constexpr RunLimits kNoLimits{HUGE_VAL, kUnlimited};

  [[nodiscard]] bool is_told() const { return all_.sampling.probes != 0; }
  [[nodiscard]] double work_a_probe() const { return last_.work / static_cast<double>(last_.probes); }

  /// The probes of the last stage, as far as can be told now.
  [[nodiscard]] double probes_wanted() const {
    if (is_told()) return static_cast<double>(all_.sampling.probes);
    const double affordable = ((share_ * kMostWork) - work_) / work_a_probe();
    if (!last_.is_even) return affordable;
    const double precise = static_cast<double>(last_.probes) * square_of(last_.error / kErrorWanted) / share_;
    return std::min(affordable, std::max(precise, share_ * kLeastWork / work_a_probe()));
  }

  /// Zero if no stage is to follow.
  [[nodiscard]] std::uint64_t next_probes() const {
    if (last_.probes == 0) return is_told() ? std::min(kFewestRuns, all_.sampling.probes) : kFewestRuns;
    if (last_.is_exact || last_.probes == all_.sampling.probes) return 0;
    const double growth = probes_wanted() / static_cast<double>(last_.probes);
    if (growth > kGrowthToTheLast) return static_cast<std::uint64_t>(kGrowth) * last_.probes;
    if (is_told()) return all_.sampling.probes;
    return growth < 2 ? 0 : static_cast<std::uint64_t>(probes_wanted());
  }

  [[nodiscard]] std::uint64_t size_for(std::uint64_t probes) const {
    if (!may_grow_ || last_.probes == 0) return size_;
    const auto old = static_cast<double>(size_);
    double size = old * static_cast<double>(bytes_of_a_run_) / static_cast<double>(last_.bytes + 1);
    if (last_.is_even)
      size = std::min(size, std::max(kLeastSize, old * square_of(last_.variation / kVariationWanted)));
    return std::max(size_, std::min(static_cast<std::uint64_t>(size), probes / kFewestRuns));
  }

  void take_stage(std::uint64_t probes) {
    const bool is_early = last_.probes != 0 && 2 * static_cast<double>(probes) < probes_wanted();
    const std::uint64_t size = size_for(probes);
    // A population may cost far more for each probe than a smaller one. It then goes back to that.
    const RunLimits limits =
        size == size_ ? kNoLimits
                      : RunLimits{kGrowth * (kLeastWork + (static_cast<double>(size) * work_a_probe())),
                                  2 * bytes_of_a_run_};
    std::optional<Sample> sample = sample_of(rule_, probes, size, limits);
    if (!sample) {
      may_grow_ = false;
      return;
    }
    if (has_rival_ && is_early && !sample->is_exact) try_rival(*sample, size);
    size_ = size;
    last_ = *sample;
    all_.job.report(is_told() ? static_cast<double>(probes) / probes_wanted() : work_ / (share_ * kMostWork));
  }

  /// Takes the same stage by the other rule, and keeps the better.
  void try_rival(Sample& sample, std::uint64_t size) {
    const ProbeRule other = rule_ == ProbeRule::in_order ? ProbeRule::smallest : ProbeRule::in_order;
    const double work = sample.work * static_cast<double>(size) / static_cast<double>(sample.probes);
    const RunLimits limits{(kDearestRival * work) + (kLeastWork / kFewestRuns), 2 * bytes_of_a_run_};
    std::optional<Sample> rival = sample_of(other, sample.probes, size, limits);
    if (rival && is_better(*rival, sample)) {
      rule_ = other;
      std::swap(sample, *rival);
    }
    has_rival_ = rival && !is_clearly_better(sample, *rival) && !(sample.is_even && rival->is_even);
  }

  /// In runs of about `size` probes. Nothing if one passes the limits, or if the budget runs out.
  std::optional<Sample> sample_of(ProbeRule rule, std::uint64_t probes, std::uint64_t size,
                                  RunLimits limits) {
    std::vector<Run> runs(probes / size);
    const std::uint64_t seed = Random(all_.sampling.seed, ++all_.samples).below(kUnlimited);
    // Which runs a budget of nodes reaches must not depend on timing.
    const bool may_spread =
        all_.job.cores != nullptr && all_.job.budget.max_nodes == kUnlimited &&
        2 * std::max(bytes_of_a_run_, root_.bytes()) * all_.job.cores->count() <= all_.job.memory();
    std::atomic<std::uint64_t> nodes = all_.nodes;
    std::atomic<bool> has_failed = false;
    parallel_for(may_spread ? all_.job.cores : nullptr, runs.size(), [&]() -> Worker {
      return [&](std::size_t index) {
        const Population population{root_, order_, rule, (probes + index) / runs.size()};
        runs[index] =
            run_population(population, Random(seed, index), limits, less(all_.meter.remaining(), nodes));
        nodes += runs[index].nodes;
        if (!runs[index].is_whole) has_failed = true;
        return runs[index].is_whole;
      };
    });
    all_.nodes = nodes;
    if (has_failed) {
      all_.ending = all_.meter.expired().value_or(nodes >= all_.job.budget.max_nodes ? Ending::budget
                                                                                     : Ending::finished);
      return std::nullopt;
    }
    const Sample sample(runs, probes);
    work_ += sample.work;
    if (highest_.mean < sample.mean) {
      highest_ = sample;
      highest_.is_even = false;
    }
    return sample;
  }

  Campaign& all_;
  double share_;
  Columns columns_;
  Residue root_{columns_};
  std::vector<Item> order_;
  std::uint64_t bytes_of_a_run_ = std::min(kBytesOfARun, all_.job.memory() / 4);
  ProbeRule rule_ = ProbeRule::in_order;
  bool has_rival_ = true;
  std::uint64_t size_ = 1;  // Of the populations of the last stage.
  bool may_grow_ = true;
  double work_ = 0;
  Sample highest_;
  Sample last_;
};

}  // namespace

Surveyed survey(std::span<const std::shared_ptr<const Matrix>> components, Sampling sampling,
                const Job& job) {
  Campaign all{sampling, job};
  double entries = 0;
  for (const auto& component : components) entries += static_cast<double>(component->items.size());
  std::deque<Surveyor> surveyors;
  for (const auto& component : components)
    surveyors.emplace_back(*component, static_cast<double>(component->items.size()) / entries, all);
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (Surveyor& surveyor : surveyors)
      goes_on |= all.ending == Ending::finished && surveyor.take_next_stage();
  }
  Sample product = surveyors.front().result();
  for (std::size_t index = 1; index < surveyors.size(); ++index) product *= surveyors[index].result();
  return {product, all.ending};
}

}  // namespace quadrille::cover
