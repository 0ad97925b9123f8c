// An option is *blocked* if it clashes with every option of some item that still needs one. Dropping those is
// the idea of Knuth's DLX-PRE.

#include "cover/plan/reduce.hpp"

#include <numeric>

#include "cover/residue.hpp"

namespace quadrille::cover {
namespace {

class Reducer {
 public:
  explicit Reducer(const Matrix& matrix)
      : matrix_(matrix),
        columns_(matrix),
        residue_(columns_),
        marks_(matrix.item_count),
        seen_by_(matrix.option_count()) {}

  /// False if there is no solution.
  bool run(const Meter& meter) {
    if (!residue_.settle()) return false;
    std::vector<Item> items(matrix_.primary_count());
    std::iota(items.begin(), items.end(), 0);
    for (std::uint32_t before = 0; before != residue_.live_count();) {
      before = residue_.live_count();
      std::ranges::stable_sort(items, {}, [&](Item item) { return residue_.size_of(item); });
      reads_ += items.size();
      for (const Item item : items) {
        if (!still_pays() || meter.expired()) return true;
        if (residue_.bounds_of(item).lower == 0) continue;
        for (const OptionIndex option : blocked_by(item)) residue_.ban(option);
        if (!residue_.settle()) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Reduced result() const {
    Reduced reduced{residue_.packed().chosen, residue_.to_matrix()};
    for (Label& option : reduced.forced) option = matrix_.labels[option];
    for (Label& option : reduced.rest.labels) option = matrix_.labels[option];
    return reduced;
  }

 private:
  /// The last option to be marked that has an item, and the colour that it gives it.
  struct Mark {
    std::uint64_t stamp = 0;
    Colour colour = kUncoloured;
  };

  /// It may read the matrix a few times over, and many times if much of it goes.
  [[nodiscard]] bool still_pays() const {
    const double share_gone = 1 - (static_cast<double>(residue_.live_count()) / (matrix_.option_count() + 1));
    return static_cast<double>(reads_) <
           (6 + (300 * share_gone)) * static_cast<double>(matrix_.items.size() + 100);
  }

  [[nodiscard]] bool clash(Item item, Colour a, Colour b) const {
    return item < matrix_.primary_count() ? residue_.bounds_of(item).upper == 1 : a == kUncoloured || a != b;
  }

  std::vector<OptionIndex> blocked_by(Item item) {
    const std::vector<OptionIndex> own = residue_.options_of(item);
    ++stamp_;
    for (const OptionIndex option : own) seen_by_[option] = stamp_;
    std::vector<OptionIndex> blocked = unseen_rivals_of(own.front());
    // From the last, which is likely to be least like the first.
    for (std::size_t index = own.size() - 1; index > 0 && !blocked.empty(); --index) {
      if (!still_pays()) return {};
      mark(own[index]);
      std::erase_if(blocked, [&](OptionIndex option) { return !clashes_with_marked(option); });
    }
    return blocked;
  }

  std::vector<OptionIndex> unseen_rivals_of(OptionIndex option) {
    std::vector<OptionIndex> rivals;
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1]; ++entry) {
      const Item item = matrix_.items[entry];
      reads_ += columns_.of(item).size();
      for (const auto [rival, colour] : columns_.of(item)) {
        if (!residue_.packed().live[rival] || seen_by_[rival] == stamp_ ||
            !clash(item, matrix_.colour_at(entry), colour))
          continue;
        seen_by_[rival] = stamp_;
        rivals.push_back(rival);
      }
    }
    return rivals;
  }

  void mark(OptionIndex option) {
    ++stamp_;
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1]; ++entry)
      marks_[matrix_.items[entry]] = {stamp_, matrix_.colour_at(entry)};
  }

  bool clashes_with_marked(OptionIndex option) {
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1];
         ++entry, ++reads_) {
      const Item item = matrix_.items[entry];
      if (marks_[item].stamp == stamp_ && clash(item, marks_[item].colour, matrix_.colour_at(entry)))
        return true;
    }
    return false;
  }

  const Matrix& matrix_;
  Columns columns_;
  Residue residue_;
  std::vector<Mark> marks_;
  std::vector<std::uint64_t> seen_by_;  // For each option, a stamp.
  std::uint64_t stamp_ = 0;
  std::uint64_t reads_ = 0;
};

}  // namespace

std::optional<Reduced> reduce(const Matrix& matrix, const Meter& meter) {
  Reducer reducer(matrix);
  return reducer.run(meter) ? std::optional(reducer.result()) : std::nullopt;
}

}  // namespace quadrille::cover
