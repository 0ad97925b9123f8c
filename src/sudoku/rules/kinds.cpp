// Each kind of constraint, said in forms.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "sudoku/constraints.hpp"
#include "sudoku/rules/forms.hpp"

namespace quadrille::sudoku {
namespace {

using CellList = std::vector<int>;
using Holds = std::function<bool(int, int)>;

class Translator {
 public:
  explicit Translator(const Puzzle& puzzle) : puzzle_(puzzle) {}

  Forms translate() && {
    for (const Constraint& constraint : puzzle_.shape.constraints()) add(constraint);
    return std::move(forms_);
  }

 private:
  void add(const Constraint& constraint) {
    using enum Constraint::Kind;
    const CellList& cells = constraint.cells;
    const int n = constraint.value;
    const auto in_ratio = [=](int a, int b) { return a == b * n || b == a * n; };
    switch (constraint.kind) {
      case cage: add_cage(cells, n); break;
      case region:
      case diagonal: forms_.groups.push_back({cells}); break;
      case little_killer: add_sum(cells, {}, n); break;
      case arrow: add_arrow(cells, n); break;
      case thermometer: relate_apart(cells, 1, std::less()); break;
      case slow_thermometer: relate_apart(cells, 1, std::less_equal()); break;
      case whisper: relate_apart(cells, 1, [=](int a, int b) { return std::abs(a - b) >= n; }); break;
      case renban: add_renban(cells); break;
      case palindrome:
        for (std::size_t i = 0; i < cells.size() / 2; ++i)
          relate(cells[i], cells.rbegin()[i], std::equal_to());
        break;
      case between_line: add_between_line(cells); break;
      case region_sum_line: add_region_sum_line(cells); break;
      case entropic_line: add_entropic_line(cells); break;
      case zipper_line: add_zipper_line(cells); break;
      case difference: relate_apart(cells, 1, [=](int a, int b) { return std::abs(a - b) == n; }); break;
      case ratio: relate_apart(cells, 1, in_ratio); break;
      case sum: add_sum(cells, {}, n); break;
      case no_difference: relate_apart(cells, 1, [=](int a, int b) { return std::abs(a - b) != n; }); break;
      case no_ratio: relate_apart(cells, 1, std::not_fn(in_ratio)); break;
      case no_sum: relate_apart(cells, 1, [=](int a, int b) { return a + b != n; }); break;
      case odd: restrict(cells[0], [](int value) { return value % 2 == 1; }); break;
      case even: restrict(cells[0], [](int value) { return value % 2 == 0; }); break;
      case maximum:
        for (const int other : std::span(cells).subspan(1)) relate(cells[0], other, std::greater());
        break;
      case minimum:
        for (const int other : std::span(cells).subspan(1)) relate(cells[0], other, std::less());
        break;
      case clone: relate_apart(cells, cells.size() / 2, std::equal_to()); break;
      case quadruple: add_quadruple(cells, constraint.values); break;
      case sandwich: add_sandwich(cells, n); break;
      case x_sum: add_x_sum(cells, n); break;
      case skyscraper: add_skyscraper(cells, n); break;
      case indexer:
        for (int place = 1; place <= size_; ++place)
          relate(cells[n - 1], cells[place - 1], [=](int a, int b) { return (a == place) == (b == n); });
        break;
    }
  }

  // Relations.

  void restrict(int cell, const std::function<bool(int)>& holds) {
    std::vector<ValueSet> sets;
    for (int value = 1; value <= size_; ++value) {
      if (holds(value)) sets.push_back(bit(value - 1));
    }
    forms_.groups.push_back({{cell}, sets});
  }

  void relate(int first, int second, const Holds& holds) {
    if (first == second) {
      restrict(first, [&](int value) { return holds(value, value); });
      return;
    }
    Relation& relation = forms_.relations.emplace_back(Relation{first, second, std::vector<ValueSet>(size_)});
    for (int a = 0; a < size_; ++a) {
      for (int b = 0; b < size_; ++b) relation.allows[a] |= holds(a + 1, b + 1) ? bit(b) : 0;
    }
  }

  /// Relates each cell to the one so many places after it.
  void relate_apart(const CellList& cells, std::size_t distance, const Holds& holds) {
    for (std::size_t i = distance; i < cells.size(); ++i) relate(cells[i - distance], cells[i], holds);
  }

  void add_entropic_line(const CellList& cells) {
    const int third = (size_ + 1) / 3;
    const auto rank = [&](int value) {
      return static_cast<int>(value > third) + (value + third > size_ ? 1 : 0);
    };
    for (const int distance : {1, 2})
      relate_apart(cells, distance, [&](int a, int b) { return rank(a) != rank(b); });
    relate_apart(cells, 3, [&](int a, int b) { return rank(a) == rank(b); });
  }

  // Groups.

  void add_cage(const CellList& cells, int total) {
    Group& group = forms_.groups.emplace_back(Group{cells});
    if (total == 0) return;
    group.sets = sets_of(low_bits(size_), static_cast<int>(cells.size()), total, total);
    if (group.sets) group.total = total;
    if (!group.sets) add_sum(cells, {}, total);
  }

  void add_renban(const CellList& cells) {
    std::vector<ValueSet> runs;
    for (int first = 0; first + std::ssize(cells) <= size_; ++first)
      runs.push_back(low_bits(cells.size()) << first);
    forms_.groups.push_back({cells, runs});
  }

  // Sums.

  void add_sum(const std::map<int, int>& factors, int total) {
    Sum sum{{}, total};
    for (const auto& [cell, factor] : factors) {
      if (factor != 0) sum.terms.push_back({cell, factor});
    }
    if (!sum.terms.empty()) forms_.sums.push_back(std::move(sum));
  }

  void add_sum(std::span<const int> plus, std::span<const int> minus, int total) {
    std::map<int, int> factors;
    for (const int cell : plus) ++factors[cell];
    for (const int cell : minus) --factors[cell];
    add_sum(factors, total);
  }

  void add_arrow(const CellList& cells, int bulb) {
    std::map<int, int> factors;
    for (int i = bulb - 1, weight = 1; i >= 0; --i, weight *= 10) factors[cells[i]] -= weight;
    for (const int cell : std::span(cells).subspan(bulb)) ++factors[cell];
    add_sum(factors, 0);
  }

  /// Each is compared with the shortest, which has the fewest possible totals.
  void add_equal_sums(const std::vector<CellList>& parts) {
    const CellList& shortest = *std::ranges::min_element(parts, {}, &CellList::size);
    for (const CellList& part : parts) add_sum(part, shortest, 0);
  }

  void add_region_sum_line(const CellList& cells) {
    std::vector<CellList> stretches;
    for (const int cell : cells) {
      if (stretches.empty() ||
          region_of(puzzle_.shape, cell) != region_of(puzzle_.shape, stretches.back()[0]))
        stretches.emplace_back();
      stretches.back().push_back(cell);
    }
    add_equal_sums(stretches);
  }

  void add_zipper_line(const CellList& cells) {
    std::vector<CellList> pairs;
    for (std::size_t i = 0; 2 * i < cells.size(); ++i) pairs.push_back({cells[i], cells.rbegin()[i]});
    if (cells.size() % 2 == 1) pairs.back().pop_back();
    add_equal_sums(pairs);
  }

  // Automata.

  using Next = std::optional<Memory>;

  void add_automaton(const CellList& cells, const Step& step, const std::function<bool(Memory)>& accepts) {
    forms_.automata.push_back(automaton_of(puzzle_, cells, step, accepts));
  }

  /// It reads the ends first, and remembers the lower and the higher.
  void add_between_line(CellList cells) {
    if (cells.size() < 3) return;
    std::swap(cells[1], cells.back());
    const auto step = [](Memory ends, int place, int value) -> Next {
      if (place == 0) return Memory{value};
      if (place == 1) return Memory{std::min(ends.a, value), std::max(ends.a, value)};
      return ends.a < value && value < ends.b ? Next(ends) : std::nullopt;
    };
    add_automaton(cells, step, [](Memory) { return true; });
  }

  /// It remembers which entries of the list it has seen.
  void add_quadruple(const CellList& cells, const std::vector<Value>& list) {
    const auto step = [&](Memory memory, int /*place*/, int value) {
      for (const unsigned entry : Bits(low_bits(list.size()) & ~memory.seen)) {
        if (list[entry] == value) return Memory{.seen = memory.seen | bit(entry)};
      }
      return memory;
    };
    add_automaton(cells, step, [&](Memory memory) { return memory.seen == low_bits(list.size()); });
  }

  /// Adds a value to the total `b`. In a small grid it also remembers the value, which cannot come again.
  [[nodiscard]] Next counting(Memory memory, int value, int total) const {
    if (has_bit(memory.seen, value) || memory.b + value > total) return std::nullopt;
    return Memory{memory.a, memory.b + value, size_ <= 9 ? memory.seen | bit(value) : 0};
  }

  /// `a` is the crust that it has read, or kDone after both.
  void add_sandwich(const CellList& cells, int total) {
    const auto step = [&](Memory memory, int /*place*/, int value) -> Next {
      if (value != 1 && value != size_) return memory.a > 0 ? counting(memory, value, total) : memory;
      if (memory.a == 0) return Memory{value};
      return memory.a == size_ + 1 - value && memory.b == total ? Next(Memory{kDone}) : std::nullopt;
    };
    add_automaton(cells, step, [](Memory memory) { return memory.a == kDone; });
  }

  /// `a` is X, or kDone after so many cells.
  void add_x_sum(const CellList& cells, int total) {
    const auto step = [&](Memory memory, int place, int value) -> Next {
      if (memory.a == kDone) return memory;
      const Next next = counting(place == 0 ? Memory{value} : memory, value, total);
      if (!next || place + 1 < next->a) return next;
      return next->b == total ? Next(Memory{kDone}) : std::nullopt;
    };
    add_automaton(cells, step, [](Memory) { return true; });
  }

  /// `a` is the tallest so far, and `b` the number seen. The heights all differ, so the tallest of the first
  /// k is at least k.
  void add_skyscraper(const CellList& cells, int count) {
    const auto step = [&](Memory memory, int place, int height) -> Next {
      if (height == memory.a) return std::nullopt;
      if (height > memory.a) memory = {height, memory.b + 1};
      const bool can_end_well = memory.b <= count && memory.b + size_ - memory.a >= count;
      return can_end_well && memory.a > place ? Next(memory) : std::nullopt;
    };
    add_automaton(cells, step, [](Memory) { return true; });
  }

  static constexpr int kDone = -1;

  const Puzzle& puzzle_;
  int size_ = puzzle_.shape.size();
  Forms forms_;
};

}  // namespace

Forms forms_of(const Puzzle& puzzle) { return Translator(puzzle).translate(); }

}  // namespace quadrille::sudoku
