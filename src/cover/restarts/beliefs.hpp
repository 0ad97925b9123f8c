// Belief propagation: estimates, for each option, the *odds* that a random solution has it.
//
// Each item tells each of its options how much the others want the item. For an item that is to be covered
// once, that *rivalry* is the sum of the others' odds, each as it would be without this item. An option's
// odds are one over the product of its rivalries. (Pesant's counting-based search is the same idea.)
//
// The odds only order a search, and never prune it. The order of the operations is fixed, so a seed gives the
// same search on any machine.
#pragma once

#include "cover/residue.hpp"

namespace quadrille::cover {

class Beliefs {
 public:
  /// The columns must outlive it.
  explicit Beliefs(const Columns& columns);

  /// Forgets the options that have died, and lets every item speak so many times. Returns the work done.
  double update(const Residue& residue, int passes);

  /// For each option. Those of a dead one stay as they last were.
  [[nodiscard]] std::span<const float> odds() const { return odds_; }

 private:
  struct Message {
    OptionIndex option;
    float rivalry;
  };

  /// An item, and where its messages end. Those of one colour are together.
  struct Row {
    Item item;
    std::uint32_t end;
    bool is_coloured;
  };

  void forget_dead_options(const Residue& residue);
  void tell_of_one_use(std::span<Message> messages, bool is_optional);
  void tell_of_several_uses(std::span<Message> messages, Bounds bounds);
  void tell_of_colours(std::span<Message> messages, std::span<const Colour> colours);
  void tell(Message& message, float own, float rivalry);

  std::vector<Row> rows_;
  std::vector<Message> messages_;
  std::vector<Colour> colours_;  // For each message, or empty.
  std::vector<float> odds_;
  std::vector<float> scratch_;
};

}  // namespace quadrille::cover
