#include "cover/questions/reason.hpp"

#include <bit>

#include "cover/automatic/automatic.hpp"
#include "cover/plan/plan.hpp"
#include "cover/prices/parity.hpp"
#include "cover/prices/weights.hpp"
#include "cover/restricted.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// The matrix in which only these items have lower bounds. An option that has none of them cannot help.
Matrix needing_only(const Matrix& whole, std::span<const Item> needed) {
  std::vector<Bounds> bounds;
  for (const Bounds own : whole.bounds) bounds.push_back({0, own.upper});
  for (const Item item : needed) bounds[item] = whole.bounds[item];
  const auto is_needed = [&](Item item) { return item < bounds.size() && bounds[item].lower != 0; };
  std::vector<OptionIndex> options;
  for (OptionIndex option = 0; option < whole.option_count(); ++option) {
    if (std::ranges::any_of(whole.option(option), is_needed)) options.push_back(option);
  }
  Matrix part = with_only(whole, options);
  part.bounds = std::move(bounds);
  return part;
}

/// It tries to leave out runs of items, which halve in length down to one.
Reason least_conflict(const Matrix& matrix, Searcher& searcher, const Job& job) {
  const Meter meter(job);
  std::vector<Item> items;
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (matrix.bounds[item].lower != 0) items.push_back(item);
  }
  for (auto run = static_cast<std::ptrdiff_t>(std::bit_floor(items.size())); run > 0; run /= 2) {
    for (std::ptrdiff_t start = 0; start < std::ssize(items);) {
      std::vector<Item> others = items;
      others.erase(others.begin() + start, others.begin() + std::min(start + run, std::ssize(others)));
      const Tally tally = searcher.search(needing_only(matrix, others), meter.remaining(), {});
      if (gave_up(tally.ending)) return {.conflict = items, .ending = tally.ending};
      if (tally.solutions == 0) {
        items = std::move(others);
      } else {
        start += run;
      }
    }
  }
  return {.conflict = items};
}

std::optional<Reason> by_parity(const Matrix& matrix, const Job& job) {
  if (prices::Parity::bytes_for(matrix) > std::min(job.memory(), tuning::kMostBytesOfParity))
    return std::nullopt;
  prices::Parity parity(matrix);
  if (parity.run(job, {}, {}).status != Status::finished) return std::nullopt;
  return Reason{.conflict = parity.argument(), .kind = Reason::Kind::parity};
}

Reason by_sizes(const Matrix& matrix) {
  Reason reason{.kind = Reason::Kind::sizes};
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (matrix.is_exact(item)) reason.conflict.push_back(item);
  }
  return reason;
}

}  // namespace

// The reasons come in the order of how easy they are to check.
std::optional<Reason> reason_for_none(const Matrix& matrix, InstructionSet set, Job job) {
  job.limit = 1;
  const Meter meter(job);
  const std::unique_ptr<Searcher> searcher = make_automatic(set);
  const Tally tally = searcher->search(matrix, job, {});
  if (tally.solutions != 0) return std::nullopt;
  if (gave_up(tally.ending)) throw CutShort(tally.ending);

  if (auto weights = prices::refuting_weights(matrix, prices::make_clp_relaxation, meter.remaining()))
    return Reason{.weights = std::move(*weights), .kind = Reason::Kind::weights};
  if (std::optional<Reason> reason = by_parity(matrix, meter.remaining())) return reason;
  return sizes_refute(matrix) ? by_sizes(matrix) : least_conflict(matrix, *searcher, meter.remaining());
}

}  // namespace quadrille::cover
