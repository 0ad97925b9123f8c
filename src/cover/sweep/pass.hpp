// Takes states through a few steps at a time, which is a *pass*.
//
// Two states can only meet if they agree on the bits that no step of the pass touches. So the states are
// dealt into *buckets* by those bits, and each bucket makes the pass alone: within the processor's cache, and
// on any thread. (Iwan Jensen shared out transfer matrices in this way, in 2003.)
#pragma once

#include <memory>
#include <vector>

#include "cover/sweep/buffer.hpp"
#include "cover/sweep/steps.hpp"
#include "support/meter.hpp"

namespace quadrille::cover::sweep {

/// The states before a pass. A *record* is a state, and then the digits of the number of ways to reach it.
struct Level {
  explicit Level(Allowance& allowance) : records(allowance) {}

  [[nodiscard]] std::size_t record_words() const { return untouched.size() + digits; }
  [[nodiscard]] std::size_t size() const { return bucket_starts.back(); }
  [[nodiscard]] std::size_t buckets() const { return bucket_starts.size() - 1; }

  [[nodiscard]] std::size_t bucket_of(const Word* state) const {
    Word hash = 0;
    for (const Word mask : untouched) hash = ((hash >> 32U) ^ hash ^ (*state++ & mask)) * 0xD6E8FEB86659FD93U;
    hash = ((hash >> 32U) ^ hash) * 0xD6E8FEB86659FD93U;
    return ((hash >> 32U) * buckets()) >> 32U;
  }

  /// A *group* is consecutive buckets, for one thread.
  [[nodiscard]] std::size_t groups() const { return std::min<std::size_t>(buckets(), 64); }
  [[nodiscard]] std::size_t first_bucket_of(std::size_t group) const { return group * buckets() / groups(); }

  std::size_t first_step = 0;  ///< Of the pass.
  std::size_t steps = 0;
  std::size_t digits = 1;  ///< Enough for every count in the pass.
  std::vector<Word> untouched;
  Buffer<Word> records;  ///< Bucket by bucket.
  std::vector<std::size_t> bucket_starts = {0, 0};
  /// For each group of the level before, and each bucket of this: where its states begin.
  std::vector<std::size_t> arrivals;
};

/// A way from one state to another. Stage 0 of a pass is the bucket's records, stage k the states that have a
/// choice at its kth step, and the last stage those that come out. A state skips the steps where it has none.
struct Edge {
  static constexpr std::uint32_t kNoOption = ~std::uint32_t{0};

  std::uint32_t from;
  std::uint32_t option;  ///< As Steps numbers them.
  std::uint32_t stage;
  std::uint32_t to;
};

struct Stage {
  const Word* records;
  std::size_t size;
  std::span<const Edge>
      edges;  ///< Those that leave it, in the order of their states, and then of their options.
};

/// Serves one thread, for the buckets of one level.
class Pass {
 public:
  virtual ~Pass() = default;
  /// The stages last until the next call. There are none if the time runs out, or the work passes
  /// `most_work`. Throws OutOfMemory.
  virtual std::span<const Stage> run(std::size_t bucket, const Meter& meter, double most_work) = 0;
  /// Roughly the processor cycles of the last run, but the same on every machine.
  [[nodiscard]] virtual double work() const = 0;
};

/// Only a pass `with_edges` tells of them.
std::unique_ptr<Pass> make_pass(const Steps& steps, const Level& level, Allowance& allowance,
                                bool with_edges);

}  // namespace quadrille::cover::sweep
