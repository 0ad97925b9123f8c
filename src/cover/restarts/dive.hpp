// A *dive* chooses the likeliest option again and again, with the beliefs kept fresh, as far as a solution or
// a dead end. A tree search then follows the same path, and backtracks from its end.
//
// A *fresh* dive starts from nothing. One in the *chain* starts from about half of what the last one in the
// chain chose, so the chain creeps towards a solution. Each kind solves problems that the other cannot.
#pragma once

#include "cover/brancher.hpp"
#include "cover/restarts/beliefs.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

class Dive {
 public:
  /// The matrix must outlive it.
  explicit Dive(const Matrix& matrix);

  /// Goes back to the root. A dive in the chain then takes some options of the last such dive again.
  void begin(bool is_in_chain, Random& random);
  [[nodiscard]] bool is_over() const { return is_over_; }
  /// Updates the beliefs once, and chooses options until they are stale. Returns the work done.
  double step(Random& random);

  /// Those that were live when it last was not at a dead end.
  [[nodiscard]] std::uint32_t options_left() const { return options_left_; }
  /// Once it is over.
  [[nodiscard]] Advice advice() const;

 private:
  [[nodiscard]] std::vector<OptionIndex> likeliest_options(Random& random) const;
  std::size_t start_with(std::span<const OptionIndex> options);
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
  std::uint32_t options_left_ = 0;
  bool is_in_chain_ = true;
  std::vector<OptionIndex> last_in_chain_;
};

}  // namespace quadrille::cover
