// Counts the pieces of a remainder, each by a tree search of its own, on all cores.
#pragma once

#include "cover/trees/parts.hpp"

namespace quadrille::cover {

/// Returns a walker at the root of the matrix, which takes at most about so many bytes.
using WalkerFactory = std::function<std::unique_ptr<Walker>(const Matrix&, std::uint64_t bytes)>;

class PieceSearch final : public Contender {
 public:
  /// The matrix must outlive it. Its first report includes what the remainder has found.
  PieceSearch(const Matrix& matrix, Remainder remainder, WalkerFactory make_walker, std::uint64_t bytes);

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override;
  [[nodiscard]] std::string strategy() const override { return "memo" + remainder_.rule; }
  [[nodiscard]] std::uint64_t bytes() const override { return most_bytes_ / 2; }
  void add_remainders(std::vector<Remainder>& remainders) override;

  /// With the share that was done before the remainder was left.
  [[nodiscard]] double share_done() const;

 private:
  Columns columns_;
  Remainder remainder_;  // Its pieces stay as they were given.
  WalkerFactory make_walker_;
  std::uint64_t most_bytes_;
  std::optional<PartedSearch> search_;
  Count reported_;
};

/// Makes best_walker() for a count by this rule.
WalkerFactory best_walkers(const Modifiers& rule, InstructionSet set);

}  // namespace quadrille::cover
