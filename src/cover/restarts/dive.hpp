// A *dive* chooses the likeliest option again and again, with the beliefs kept fresh, as far as a solution or
// a dead end. A tree search then follows the same path, and backtracks from its end.
#pragma once

#include "cover/brancher.hpp"
#include "cover/restarts/beliefs.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

class Dive {
 public:
  /// The matrix must outlive it.
  explicit Dive(const Matrix& matrix);

  /// Goes back to the root. Another dive will differ a little.
  void begin();
  [[nodiscard]] bool is_over() const { return is_over_; }
  /// Updates the beliefs once, and chooses options until they are stale. Returns the work done.
  double step(Random& random);

  /// Once it is over.
  [[nodiscard]] Advice advice() const;

 private:
  [[nodiscard]] std::vector<OptionIndex> likeliest_options(Random& random) const;
  void choose(OptionIndex option);

  Columns columns_;
  Residue root_{columns_};
  Beliefs at_root_{columns_};
  int passes_at_root_ = 0;
  Residue residue_ = root_;
  Beliefs beliefs_ = at_root_;
  std::vector<OptionIndex> live_;
  std::vector<Item> items_;  // One of each option that was a guess.
  bool is_over_ = false;
};

}  // namespace quadrille::cover
