// Saves a long count now and then, and hands what an earlier run saved to the contenders that go on with it.
#pragma once

#include <map>

#include "cover/contender.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

/// One count may need those of several matrices, such as its components.
struct Saved {
  std::map<std::uint64_t, Count> counts;  ///< Those that are finished, by fingerprint.
  std::vector<Remainder> remainders;
};

class Checkpoint {
 public:
  using Write = std::function<void(const Saved&)>;

  Checkpoint(Saved earlier, Write write) : saved_(std::move(earlier)), write_(std::move(write)) {}

  /// What this method left of the matrix's count, or null. From now on it is the caller's to save.
  std::shared_ptr<Remainder> take(const Matrix& matrix, Method method);

  /// As run_to_end, for a job without a limit. It also saves when the budget ends.
  Tally count(const Matrix& matrix, Contender& contender, const Job& job,
              std::uint64_t* nodes_spent = nullptr);

 private:
  class Saver;

  [[nodiscard]] bool is_due(const Job& job) const;
  /// With the remainders of the contender, unless that is null.
  void save(Contender* contender);

  Saved saved_;
  Write write_;
  Stopwatch since_saving_;
  double seconds_to_save_ = 0;
};

}  // namespace quadrille::cover
