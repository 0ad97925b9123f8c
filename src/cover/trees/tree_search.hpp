// A walker's search as a contender. It begins on one thread. Once it has proved long, it *spreads*: it cuts
// its tree into parts by what it has learned, and begins again on all cores.
#pragma once

#include "cover/solutions/shown_solutions.hpp"
#include "cover/trees/parts.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {

enum class Spreading : std::uint8_t {
  never,
  in_order,  ///< As a listing must, and a count that is to have a remainder.
  mixed,     ///< The share done is then a sample of the whole tree, and not just of its edge.
};

class TreeSearch final : public Contender {
 public:
  /// The walker must be at the root. Its twins for other threads take at most `bytes` together.
  TreeSearch(std::shared_ptr<Walker> walker, std::uint64_t bytes, Spreading spreading, const Job& job);

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override;
  [[nodiscard]] std::string strategy() const override { return walker_->strategy(); }
  [[nodiscard]] std::uint64_t bytes() const override;
  void add_remainders(std::vector<Remainder>& remainders) override { remainders.push_back(remainder()); }

  /// Its sizes are shares of the whole tree.
  Remainder remainder();
  [[nodiscard]] double share_done() const { return share_done_; }
  /// Gives a tally the nodes and guesses of one pass through the tree, without those of a first beginning.
  void correct_costs(Tally& tally) const;

 private:
  Report search_alone(const Job& job, const Visitor& visit, TimeSlice slice);
  [[nodiscard]] bool has_proved_long(const Job& job) const;
  double spread(const Job& job, bool is_listing);
  [[nodiscard]] double work_left() const;

  std::shared_ptr<Walker> walker_;
  std::uint64_t most_bytes_;
  bool may_spread_;
  bool mixes_parts_;
  double work_before_spreading_ = tuning::kWorkBeforeSpreading;
  Split split_;
  std::unique_ptr<PartedSearch> parts_;
  Report done_ = empty_report();  // Since it last began.
  double share_done_ = 0;
  double effort_reported_ = 0;
  double work_ = 0;
  Count repeats_;  // The solutions of the first beginning that are still to come again.
  ShownSolutions shown_;
};

/// For a search by this rule: masks with a cache if they suit the matrix and fit in `bytes`, and else links.
std::unique_ptr<Walker> best_walker(const Matrix& matrix, const Modifiers& rule, InstructionSet set,
                                    bool is_listing, std::uint64_t bytes);

}  // namespace quadrille::cover
