#include "cover/order.hpp"

#include <cmath>
#include <numeric>
#include <optional>
#include <tuple>

#include "cover/residue.hpp"
#include "cover/restricted.hpp"

namespace quadrille::cover {
namespace {

/// Widths are whole numbers of such parts of a bit, so that every machine finds the same order.
constexpr int kBit = 4;
/// For all the greedy orders together, as a multiple of the entries, and at most.
constexpr double kMostReadings = 1500;
constexpr double kMostReads = 1e8;

/// Which of the items near the frontier comes next. Each rule gives the narrowest order on some problems.
enum class Greed : std::uint8_t {
  least_growth_then_oldest,
  least_growth_then_newest,
  least_growth_then_smallest,
  oldest
};

double squared(double value) { return value * value; }

/// What is known of the items before any is taken.
struct Items {
  Items(const Matrix& matrix, Taken taken) : columns(matrix) {
    std::vector<Colour> colours;
    for (Item item = 0; item < matrix.item_count; ++item) {
      colours.clear();
      for (const Columns::Entry entry : columns.of(item)) colours.push_back(entry.colour);
      std::ranges::sort(colours);
      const std::size_t uses = item < matrix.primary_count()
                                   ? std::min<std::size_t>(matrix.bounds[item].upper, colours.size())
                                   : std::unique(colours.begin(), colours.end()) - colours.begin();
      widths.push_back(std::ilogb(squared(squared(static_cast<double>(uses) + 1))));
      const bool is_uncoloured = !colours.empty() && colours.back() == kUncoloured;
      may_take.push_back(item < matrix.primary_count() || (taken == Taken::uncoloured && is_uncoloured));
      if (may_take.back()) by_size.push_back(item);
    }
    std::ranges::stable_sort(by_size, {}, [&](Item item) { return size_of(item); });
  }

  [[nodiscard]] std::size_t size_of(Item item) const { return columns.of(item).size(); }
  /// An item such as a piece of a puzzle, which reaches everywhere and so says nothing of what is near.
  [[nodiscard]] bool is_hub(Item item) const {
    return size_of(item) > 16 + (4 * size_of(by_size[by_size.size() / 2]));
  }

  Columns columns;
  std::vector<int> widths;
  std::vector<bool> may_take;
  std::vector<Item> by_size;  // Those that may be taken.
};

/// One order in the making.
class Frontier {
 public:
  explicit Frontier(const Items& items)
      : items_(items),
        matrix_(items.columns.matrix),
        states_(matrix_.item_count),
        is_taken_(matrix_.option_count()) {
    for (Item item = 0; item < matrix_.item_count; ++item) states_[item].options_left = items.size_of(item);
    order_.reads = static_cast<double>(matrix_.items.size() + matrix_.item_count);
  }

  [[nodiscard]] const ItemOrder& order() const { return order_; }
  [[nodiscard]] bool has_taken(Item item) const { return states_[item].is_taken; }

  void take(Item item) {
    states_[item].is_taken = true;
    order_.items.push_back(item);
    // A sweep takes the options of an item together, unless it may be used again.
    const bool is_one_step = item >= matrix_.primary_count() || matrix_.bounds[item].upper <= 1;
    int widest = 0;
    for_each_entry_left(item, [&](Item other) {
      State& state = states_[other];
      if (state.options_left == items_.size_of(other)) enter(other);
      widest = std::max(widest, width_);
      if (--state.options_left == 0) width_ -= items_.widths[other];
    });
    for (const Columns::Entry entry : items_.columns.of(item)) is_taken_[entry.option] = true;
    constexpr int kDoubling = 2 * kBit;
    const int width = is_one_step ? width_ : widest;
    order_.cost += std::ldexp(1 + (static_cast<double>(width % kDoubling) / kDoubling),
                              std::min(width / kDoubling, 900));
  }

  /// Nothing if no item is near the frontier.
  std::optional<Item> next(Greed greed) {
    std::erase_if(near_, [&](Item item) { return has_taken(item); });
    std::optional<Item> best;
    std::pair<std::int64_t, std::int64_t> least;
    for (const Item item : near_) {
      const State& state = states_[item];
      if (state.options_left == 0) return item;
      if (greed == Greed::oldest && best && state.near_since > least.first) break;
      std::pair<std::int64_t, std::int64_t> score(growth_by(item), state.near_since);
      if (greed == Greed::least_growth_then_newest) score.second = -state.near_since;
      if (greed == Greed::least_growth_then_smallest) score.second = state.options_left;
      if (greed == Greed::oldest) std::swap(score.first, score.second);
      if (!best || score < least) std::tie(best, least) = std::pair(item, score);
    }
    return best;
  }

 private:
  struct State {
    std::uint32_t options_left = 0;
    std::uint32_t shared = 0;  // Scratch for growth_by(), which leaves it zero.
    std::int64_t near_since = -1;
    bool is_taken = false;
  };

  template <class Visit>
  void for_each_entry_left(Item item, const Visit& visit) {
    for (const Columns::Entry entry : items_.columns.of(item)) {
      order_.reads += 1;
      if (is_taken_[entry.option]) continue;
      order_.reads += static_cast<double>(matrix_.option(entry.option).size());
      for (const Item other : matrix_.option(entry.option)) visit(other);
    }
  }

  void enter(Item item) {
    width_ += items_.widths[item];
    const auto bring_near = [&](Item other) {
      if (!items_.may_take[other] || states_[other].near_since >= 0 || items_.is_hub(other)) return;
      states_[other].near_since = std::ssize(order_.items);
      near_.push_back(other);
    };
    bring_near(item);
    if (!items_.may_take[item] && !items_.is_hub(item)) for_each_entry_left(item, bring_near);
  }

  int growth_by(Item item) {
    touched_.clear();
    for_each_entry_left(item, [&](Item other) {
      if (states_[other].shared++ == 0) touched_.push_back(other);
    });
    int growth = 0;
    for (const Item other : touched_) {
      State& state = states_[other];
      if (state.options_left == items_.size_of(other)) growth += items_.widths[other];
      if (state.options_left == state.shared) growth -= items_.widths[other];
      state.shared = 0;
    }
    return growth;
  }

  const Items& items_;
  const Matrix& matrix_;
  std::vector<State> states_;
  std::vector<bool> is_taken_;  // For each option.
  std::vector<Item> near_;      // Oldest first.
  std::vector<Item> touched_;
  int width_ = 0;
  ItemOrder order_;
};

/// As the matrix has them, but with the hubs last.
ItemOrder given_order(const Items& items) {
  Frontier frontier(items);
  for (const bool hubs : {false, true}) {
    for (Item item = 0; item < items.may_take.size(); ++item) {
      if (items.may_take[item] && items.is_hub(item) == hubs) frontier.take(item);
    }
  }
  return frontier.order();
}

/// It stops short if it cannot beat `best` within the reads, or if the time runs out.
ItemOrder greedy_order(const Items& items, Item start, Greed greed, const ItemOrder& best, double most_reads,
                       const Meter& meter) {
  Frontier frontier(items);
  frontier.take(start);
  for (const Item smallest : items.by_size) {
    while (!frontier.has_taken(smallest)) {
      const ItemOrder& order = frontier.order();
      const bool is_late = order.items.size() % 16 == 0 && meter.expired();
      if (order.cost >= best.cost || order.reads > most_reads || is_late) return order;
      frontier.take(frontier.next(greed).value_or(smallest));
    }
  }
  return frontier.order();
}

ItemOrder best_order(const Items& items, const Meter& meter) {
  ItemOrder best = given_order(items);
  double reads = best.reads;
  const double most_reads =
      std::min(kMostReadings * static_cast<double>(items.columns.matrix.items.size()), kMostReads);
  // Items with few options tend to lie in corners.
  for (const Item start : std::span(items.by_size).first(std::min<std::size_t>(items.by_size.size(), 4))) {
    for (const Greed greed : {Greed::least_growth_then_oldest, Greed::oldest,
                              Greed::least_growth_then_smallest, Greed::least_growth_then_newest}) {
      // A better order could not save as much as looking for it has cost.
      if (reads > std::min(most_reads, 20 * best.cost) || meter.expired()) break;
      ItemOrder order = greedy_order(items, start, greed, best, most_reads - reads, meter);
      reads += order.reads;
      if (order.items.size() == best.items.size() && order.cost < best.cost) best = std::move(order);
    }
  }
  best.reads = reads;
  return best;
}

}  // namespace

// A shard's parts widen the frontier but add few states, so they are left out of the reckoning, and their
// items are then put first.
ItemOrder frontier_order(const Matrix& matrix, const Meter& meter, Taken taken) {
  if (matrix.primary_count() == 0) return {};
  if (matrix.leading_items == 0) return best_order(Items(matrix, taken), meter);
  const auto is_leading = [&](Item item) { return item < matrix.leading_items; };
  std::vector<OptionIndex> others;
  for (OptionIndex option = 0; option < matrix.option_count(); ++option) {
    if (std::ranges::none_of(matrix.option(option), is_leading)) others.push_back(option);
  }
  ItemOrder order = best_order(Items(with_only(matrix, others), taken), meter);
  std::erase_if(order.items, is_leading);
  order.items.insert(order.items.begin(), matrix.leading_items, 0);
  std::iota(order.items.begin(), order.items.begin() + matrix.leading_items, 0);
  return order;
}

}  // namespace quadrille::cover
