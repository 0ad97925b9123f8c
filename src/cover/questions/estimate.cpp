#include "cover/questions/estimate.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "cover/links/tree.hpp"
#include "support/big.hpp"
#include "support/meter.hpp"
#include "support/random.hpp"

namespace quadrille::cover {
namespace {

/// Probes come in blocks, each with its own random stream, so that threads do not change the result.
constexpr std::uint64_t kProbesPerBlock = 64;

/// Exact sums, since the weights outgrow any floating-point type on large grids.
struct Sample {
  std::uint64_t probes = 0;
  std::uint64_t hits = 0;
  std::uint64_t nodes = 0;
  Big sum;
  Big sum_of_squares;
  Big sum_of_cubes;

  template <class Storage>
  void add_probe(Tree<Storage>& tree, Random& random) {
    Big weight = 1;
    std::uint64_t pending = 1;  // Factors gather here while they fit.
    const bool hit = descend_at_random(tree, random, [&](std::uint32_t branches) {
      if (pending >> 32U != 0) weight *= std::exchange(pending, 1);
      pending *= branches;
      ++nodes;
    });
    ++probes;
    if (!hit) return;
    weight *= pending;
    ++hits;
    sum += weight;
    sum_of_squares += weight * weight;
    sum_of_cubes += weight * weight * weight;
  }

  void add(const Sample& other) {
    probes += other.probes;
    hits += other.hits;
    nodes += other.nodes;
    sum += other.sum;
    sum_of_squares += other.sum_of_squares;
    sum_of_cubes += other.sum_of_cubes;
  }

  /// A few heavy probes can carry most of a count, and a sample that lacks them looks precise but is far too
  /// low. So the weight must rest on many probes (Kish's effective sample size), and the probes must number
  /// 100 times the square of their skewness. Cochran's rule has 25, but a sample understates its skewness.
  [[nodiscard]] bool is_nearly_normal() const {
    constexpr unsigned kLeastEffectiveProbes = 100;
    const Big n = probes;
    const Big second_moment = (n * sum_of_squares) - (sum * sum);  // About the mean, times n^2,
    const Big third_moment =
        (n * n * sum_of_cubes) - (3 * n * sum * sum_of_squares) + (2 * sum * sum * sum);  // and n^3.
    return hits != 0 && sum * sum >= kLeastEffectiveProbes * sum_of_squares &&
           n * second_moment * second_moment * second_moment >= 100 * third_moment * third_moment;
  }
};

Estimate summarise(const Sample& sample, Ending ending) {
  const Big n = std::max<std::uint64_t>(sample.probes, 1);
  const Big squared_sum = sample.sum * sample.sum;
  // 1.96 standard errors of the sum. Its variance is (n * sum of squares - sum^2) / (n - 1).
  const Big margin =
      n == 1 ? Big(0) : sqrt((n * sample.sum_of_squares - squared_sum) * 38416 / (n - 1) / 10000);
  return {.solutions = to_count((sample.sum + n / 2) / n),
          .low = to_count(margin > sample.sum ? Big(0) : (sample.sum - margin) / n),
          .high = to_count((sample.sum + margin + n - 1) / n),
          .probes = sample.probes,
          .hits = sample.hits,
          .reliable = sample.is_nearly_normal(),
          .ending = ending};
}

/// A probe costs about as much as the matrix has entries.
std::uint64_t probes_for(const Matrix& matrix, std::uint64_t entries, std::uint64_t least,
                         std::uint64_t most) {
  return std::clamp<std::uint64_t>(entries / (matrix.items.size() + matrix.item_count + 1), least, most);
}

}  // namespace

Estimate estimate_solutions(const Matrix& matrix, Sampling sampling, const Job& job) {
  const std::uint64_t probes =
      sampling.probes != 0 ? sampling.probes : probes_for(matrix, 400'000'000, 64, 400'000);
  const Meter meter(job);
  // Which probes a budget of nodes reaches must not depend on timing.
  Cores* const cores = job.budget.max_nodes == kUnlimited ? job.cores : nullptr;
  std::mutex mutex;
  Sample total;
  Trees().walk(matrix, [&](const auto& root) {
    parallel_for(cores, ((probes - 1) / kProbesPerBlock) + 1, [&]() -> Worker {
      return [&, tree = root](std::size_t block) mutable {
        Random random(sampling.seed, block);
        Sample sample;
        const std::uint64_t wanted = std::min(kProbesPerBlock, probes - (block * kProbesPerBlock));
        while (sample.probes < wanted && !meter.expired()) sample.add_probe(tree = root, random);
        const std::lock_guard lock(mutex);
        total.add(sample);
        job.report(static_cast<double>(total.probes) / static_cast<double>(probes));
        return sample.probes == wanted && total.nodes < job.budget.max_nodes;
      };
    });
  });
  return summarise(total,
                   total.probes == probes ? Ending::finished : meter.expired().value_or(Ending::budget));
}

}  // namespace quadrille::cover
