#include "cover/estimate/population.hpp"

#include <map>
#include <memory>
#include <utility>

namespace quadrille::cover {
namespace {

/// This part of a probe's priority is divided evenly among its options, in case their odds mislead.
constexpr double kEvenPart = 0.2;

// Work, in about nanoseconds.
constexpr double kWorkANode = 100;
constexpr double kWorkAChild = 40;
constexpr double kWorkAnEntry = 6;
constexpr double kWorkAGlance = 2;
constexpr double kWorkAByte = 0.2;

/// An item to be covered k times gives each option 1/k of the weight, since any of a solution's k options may
/// come first. An item with a range of uses first branches on their number.
struct Move {
  static constexpr Item kNoItem = ~Item{0};

  Item item;             // Whose uses are fixed, or kNoItem to choose an option.
  std::uint32_t number;  // The uses, or the option.
};

struct Probe {
  Residue residue;
  std::size_t place = 0;  // The items before this place in the order are closed.
  std::uint32_t children = 0;
};

struct Child {
  Probe* parent;
  Move move;
  std::uint64_t level;
  double weight;
  /// Its chance of a place is in proportion to this, but at most 1. It grows only as the root of the weight,
  /// since a light probe often catches up.
  double priority;
};

struct Rated {
  OptionIndex option;
  std::uint64_t level;  // To which it leads.
  double odds;
};

/// What is left to do for a primary item: a move for each use, and one to fix their number.
std::uint64_t moves_left(Bounds bounds) {
  return std::uint64_t{bounds.upper} + (bounds.lower < bounds.upper ? 1 : 0);
}

class Descent {
 public:
  Descent(const Population& population, Random& random)
      : population_(population), matrix_(population.root.columns().matrix), random_(random) {}

  Run run(RunLimits limits, const Job& job) {
    Meter meter(job, matrix_.items.size());
    std::uint64_t top = 0;
    for (const Item item : population_.order) top += moves_left(population_.root.bounds_of(item));
    branch(*copy_of({population_.root}), top, 1);
    while (!levels_.empty() && levels_.begin()->first != 0) {
      std::vector<Child> children = std::move(levels_.extract(levels_.begin()).mapped());
      children_waiting_ -= children.size();
      rescale(children);
      thin(children);
      for (const Child& child : children) {
        if (!meter.spend()) return run_;
        ++run_.nodes;
        branch(grow(child), child.level, child.weight);
        run_.bytes = std::max<std::uint64_t>(
            run_.bytes, (probes_.size() * probe_bytes_) + (3 * children_waiting_ * sizeof(Child)));
        if (run_.work > limits.work || run_.bytes > limits.bytes) return run_;
      }
    }
    for (const Child& solution : levels_[0]) run_.solutions.mantissa += solution.weight;
    run_.solutions = run_.solutions.normalised();
    run_.hits = levels_[0].size();
    run_.is_whole = true;
    return run_;
  }

 private:
  /// Keeps the weights within the range of a double.
  void rescale(std::vector<Child>& children) {
    constexpr int kShift = 100;
    if (std::ilogb(std::ranges::max(children, {}, &Child::weight).weight) < kShift) return;
    const auto shrink = [&](std::vector<Child>& level) {
      for (Child& child : level) {
        child.weight = std::ldexp(child.weight, -kShift);
        child.priority = std::ldexp(child.priority, -kShift / 2);
      }
    };
    shrink(children);
    for (auto& level : levels_) shrink(level.second);
    run_.solutions.exponent += kShift;
  }

  /// The priority from which a child is sure of a place, so that the chances sum to the places.
  [[nodiscard]] double threshold_of(std::span<const Child> children) const {
    double threshold = HUGE_VAL;
    for (std::uint64_t sure = kUnlimited;;) {
      double rest = 0;
      std::uint64_t above = 0;
      for (const Child& child : children) {
        above += child.priority > threshold ? 1 : 0;
        rest += child.priority > threshold ? 0 : child.priority;
      }
      if (above == std::exchange(sure, above) || above >= population_.probes) return threshold;
      threshold = std::min(threshold, rest / static_cast<double>(population_.probes - above));
    }
  }

  /// Systematic sampling: the chances are laid end to end, and a comb with a random start picks from them.
  void thin(std::vector<Child>& children) {
    if (children.size() <= population_.probes) return;
    run_.is_exact = false;
    const double threshold = threshold_of(children);
    double comb = static_cast<double>(random_.below(std::uint64_t{1} << 53U)) * 0x1p-53;
    std::erase_if(children, [&](Child& child) {
      if (child.priority > threshold) return false;
      comb += child.priority / threshold;
      if (comb >= 1) {
        comb -= 1;
        child.weight *= threshold / child.priority;
        return false;
      }
      if (--child.parent->children == 0) spare_.push_back(child.parent);
      return true;
    });
  }

  /// A parent's last child takes over its memory.
  Probe& grow(const Child& child) {
    Probe& probe = --child.parent->children == 0 ? *child.parent : *copy_of(*child.parent);
    const std::uint32_t live = probe.residue.live_count();
    if (child.move.item == Move::kNoItem) {
      probe.residue.choose(child.move.number);
    } else {
      probe.residue.fix_uses(child.move.item, child.move.number);
    }
    run_.work += kWorkANode + (work_an_option_ * (live - probe.residue.live_count()));
    return probe;
  }

  Probe* copy_of(const Probe& probe) {
    run_.work += kWorkAByte * static_cast<double>(probe_bytes_);
    if (spare_.empty()) {
      spare_.push_back(probes_.emplace_back(std::make_unique<Probe>(probe)).get());
    } else {
      *spare_.back() = probe;
    }
    Probe* const copy = spare_.back();
    spare_.pop_back();
    copy->children = 0;
    return copy;
  }

  Item next_item(Probe& probe) {
    Residue& residue = probe.residue;
    if (const std::optional<Item> item = residue.tight_item()) return *item;
    while (residue.bounds_of(population_.order[probe.place]).upper == 0) ++probe.place;
    const std::span<const Item> rest = population_.order.subspan(probe.place);
    if (population_.rule == ProbeRule::in_order) return rest.front();
    run_.work += kWorkAGlance * static_cast<double>(rest.size());
    return std::ranges::min(rest, {}, [&](Item item) {
      const Bounds bounds = residue.bounds_of(item);
      constexpr std::uint32_t kClosed = ~0U;
      if (bounds.lower == 0) return bounds.upper == 0 ? kClosed : kClosed - 1;
      return residue.size_of(item) - bounds.lower;
    });
  }

  /// Lists the probe's children at their levels.
  void branch(Probe& probe, std::uint64_t level, double weight) {
    const Item item = next_item(probe);
    const Bounds bounds = probe.residue.bounds_of(item);
    const std::uint32_t size = probe.residue.size_of(item);
    if (bounds.lower < bounds.upper) {
      for (std::uint32_t uses = bounds.lower; uses <= std::min(bounds.upper, size); ++uses)
        add_child({&probe, {item, uses}, level - (moves_left(bounds) - uses), weight, std::sqrt(weight)});
    } else if (size >= bounds.lower) {
      add_options(probe, item, level, weight / bounds.lower);
    }
    if (probe.children == 0) spare_.push_back(&probe);
  }

  void add_options(Probe& probe, Item item, std::uint64_t level, double weight) {
    const std::span<const Columns::Entry> column = probe.residue.columns().of(item);
    options_.clear();
    for (const Columns::Entry entry : column) {
      if (probe.residue.packed().live[entry.option])
        options_.push_back(rate(entry.option, probe.residue, level));
    }
    run_.work += (kWorkAGlance * static_cast<double>(column.size())) +
                 ((kWorkAChild + work_an_option_) * static_cast<double>(options_.size()));
    // Odds compare only the options that lead to one level.
    if (!std::ranges::is_sorted(options_, {}, &Rated::level))
      std::ranges::stable_sort(options_, {}, &Rated::level);
    for (auto first = options_.begin(), end = first; first != options_.end(); first = end) {
      double sum = 0;
      for (; end != options_.end() && end->level == first->level; ++end) sum += end->odds;
      const double even = kEvenPart / static_cast<double>(end - first);
      for (const Rated& own : std::span(first, end)) {
        const double part = even + ((1 - kEvenPart) * own.odds / sum);
        add_child({&probe, {Move::kNoItem, own.option}, own.level, weight, std::sqrt(weight) * part});
      }
    }
  }

  /// An option is the likelier, the fewer others its items have to spare.
  [[nodiscard]] Rated rate(OptionIndex option, const Residue& residue, std::uint64_t level) const {
    double odds = 1;
    for (const Item item : matrix_.option(option)) {
      if (item >= matrix_.primary_count()) continue;
      const Bounds bounds = residue.bounds_of(item);
      level -= bounds == Bounds{0, 1} ? 2 : 1;
      if (bounds.lower != 0) odds *= bounds.lower / (residue.size_of(item) - bounds.lower + 0.5);
    }
    return {option, level, std::clamp(odds, 1e-100, 1e100)};
  }

  /// A lone probe has all its children compete, so that it never needs a copy.
  void add_child(const Child& child) {
    ++child.parent->children;
    ++children_waiting_;
    levels_[population_.probes == 1 ? std::min<std::uint64_t>(child.level, 1) : child.level].push_back(child);
  }

  const Population& population_;
  const Matrix& matrix_;
  Random& random_;
  double work_an_option_ =
      kWorkAnEntry * static_cast<double>(matrix_.items.size()) / (matrix_.option_count() + 1);
  std::uint64_t probe_bytes_ = population_.root.bytes();
  std::map<std::uint64_t, std::vector<Child>, std::greater<>> levels_;
  std::uint64_t children_waiting_ = 0;
  std::vector<std::unique_ptr<Probe>> probes_;
  std::vector<Probe*> spare_;
  std::vector<Rated> options_;
  Run run_;
};

}  // namespace

Run run_population(const Population& population, Random random, RunLimits limits, const Job& job) {
  return Descent(population, random).run(limits, job);
}

}  // namespace quadrille::cover
