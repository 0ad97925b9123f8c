#include "sudoku/rules/filters.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace quadrille::sudoku {
namespace {

constexpr std::uint64_t kWorkACell = 5;
constexpr std::uint64_t kWorkAPart = 100;
constexpr std::uint64_t kWorkAChoice = 10;
constexpr std::uint64_t kWorkAMove = 8;

/// A part, and what one application of its filter finds out about it.
struct LivePart : Part {
  std::vector<Choice> live =
      std::vector<Choice>(choices.size());  // The first so many are those that the candidates allow.
  std::size_t live_count = 0;
  int least = 0;  // Of their weights.
  int most = 0;
  std::uint64_t excesses = 0;
  std::uint64_t excesses_before = 0;  // That the parts before it can add up to.
};

constexpr bool has_several(ValueSet values) { return (values & (values - 1)) != 0; }

/// A choice is live if it has the values that are placed, and none that no cell can hold.
bool find_live_choices(LivePart& part, const Candidates& candidates) {
  ValueSet possible = 0;
  ValueSet placed = 0;
  for (const int cell : part.cells) {
    possible |= candidates[cell];
    placed |= has_several(candidates[cell]) ? 0 : candidates[cell];
  }
  std::size_t count = 0;
  for (const Part::Choice& choice : part.choices) {
    part.live[count] = choice;  // Written always and kept sometimes, with no branch to mispredict.
    count += (choice.set & (placed | ~possible)) == placed ? 1 : 0;
  }
  for (const int cell : part.cells) {
    const ValueSet values = candidates[cell] & ~placed;
    if (values == 0 || part.cells.size() == 1) continue;
    const std::size_t before = std::exchange(count, 0);
    for (std::size_t i = 0; i < before; ++i) {
      part.live[count] = part.live[i];
      count += (part.live[i].set & values) != 0 ? 1 : 0;
    }
  }
  part.live_count = count;
  if (count == 0) return false;
  part.least = part.live[0].weight;
  part.most = part.live[count - 1].weight;
  return true;
}

/// A cell cannot hold a value that the part needs, if it differs from every cell where the part can put it.
bool deny_to_rivals(const Part& part, Candidates& candidates, ValueSet needed) {
  for (const Part::Rivals& rivals : part.rivals) {
    ValueSet denied = needed;
    for (const unsigned place : Bits(rivals.unseen)) denied &= ~candidates[part.cells[place]];
    if (denied != 0 &&
        !std::ranges::all_of(rivals.cells, [&](int cell) { return candidates.keep(cell, ~denied); }))
      return false;
  }
  return true;
}

/// Narrows the part's cells to what the live choices that pass `fits` can put there.
bool keep_choices(const LivePart& part, Candidates& candidates, const auto& fits) {
  std::array<int, Shape::kMaxSize> open;
  std::array<ValueSet, Shape::kMaxSize> had;
  std::array<ValueSet, Shape::kMaxSize> kept;
  std::size_t count = 0;
  ValueSet placed = 0;
  for (const int cell : part.cells) {
    open[count] = cell;
    had[count] = candidates[cell];
    kept[count] = 0;
    placed |= has_several(candidates[cell]) ? 0 : candidates[cell];
    count += has_several(candidates[cell]) ? 1 : 0;
  }
  ValueSet in_all = ~ValueSet{0};
  for (const Part::Choice& choice : std::span(part.live).first(part.live_count)) {
    if (!fits(choice.weight)) continue;
    // One round of naked and hidden singles, among the values of this choice alone.
    const ValueSet set = choice.set & ~placed;
    ValueSet once = 0;
    ValueSet twice = 0;
    ValueSet naked = 0;
    ValueSet clashes = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const ValueSet values = had[i] & set;
      const ValueSet single = has_several(values) ? 0 : values;
      twice |= once & values;
      once |= values;
      clashes |= naked & single;
      naked |= single;
    }
    if (clashes != 0) continue;
    in_all &= choice.set;
    for (std::size_t i = 0; i < count; ++i) {
      const ValueSet values = had[i] & set;
      const ValueSet hidden = values & ~twice;
      const ValueSet rest = has_several(values) ? values & ~naked : values;
      kept[i] |= hidden != 0 ? hidden : rest;
    }
  }
  if (in_all == ~ValueSet{0}) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (!candidates.keep(open[i], kept[i])) return false;
  }
  const ValueSet needed = in_all & ~placed;
  return needed == 0 || deny_to_rivals(part, candidates, needed);
}

struct HiddenSingles final : Filter {
  bool apply(Candidates& candidates) override {
    ValueSet once = 0;
    ValueSet twice = 0;
    ValueSet placed = 0;
    for (const int cell : cells) {
      const ValueSet values = candidates[cell];
      twice |= once & values;
      once |= values;
      placed |= has_several(values) ? 0 : values;
    }
    if (once != low_bits(cells.size())) return false;
    const ValueSet hidden = once & ~twice & ~placed;
    return hidden == 0 || std::ranges::all_of(cells, [&](int cell) {
             const ValueSet own = candidates[cell] & hidden;
             return own == 0 || (!has_several(own) && candidates.keep(cell, own));
           });
  }
};

struct SetFilter final : Filter {
  std::vector<LivePart> parts;
  int total = 0;

  /// Weights are measured from the nearer end of their range, as *excesses*, so that a set of them is a word.
  /// The excesses of all the parts must add up to the *slack*.
  bool apply(Candidates& candidates) override {
    int above_least = total;
    int below_most = -total;
    for (LivePart& part : parts) {
      if (!find_live_choices(part, candidates)) return false;
      above_least -= part.least;
      below_most += part.most;
    }
    const int slack = std::min(above_least, below_most);
    if (slack < 0) return false;
    if (slack >= 64) return true;
    const auto excess_of = [&](const LivePart& part, int weight) {
      return std::min(above_least == slack ? weight - part.least : part.most - weight, slack + 1);
    };
    const auto only = [](int excess) { return excess < 64 ? bit(excess) : 0; };

    std::uint64_t reached = 1;
    for (LivePart& part : parts) {
      part.excesses = 0;
      for (const Part::Choice& choice : std::span(part.live).first(part.live_count))
        part.excesses |= only(excess_of(part, choice.weight));
      part.excesses_before = std::exchange(reached, 0);
      for (const unsigned excess : Bits(part.excesses)) reached |= part.excesses_before << excess;
    }
    if (!has_bit(reached, slack)) return false;

    std::uint64_t wanted = bit(slack);
    for (const LivePart& part : parts | std::views::reverse) {
      std::uint64_t fitting = 0;
      const std::uint64_t wanted_after = std::exchange(wanted, 0);
      for (const unsigned excess : Bits(part.excesses)) {
        const std::uint64_t before = part.excesses_before & (wanted_after >> excess);
        wanted |= before;
        fitting |= before != 0 ? bit(excess) : 0;
      }
      const bool is_free = parts.size() > 1 && fitting == part.excesses && part.most - part.least <= slack;
      if (!is_free && !keep_choices(part, candidates, [&](int weight) {
            return (fitting & only(excess_of(part, weight))) != 0;
          }))
        return false;
    }
    return true;
  }
};

struct PathFilter final : Filter {
  std::vector<std::vector<Automaton::Move>> moves;
  std::vector<std::uint32_t> marks;  // For each state.

  bool apply(Candidates& candidates) override {
    constexpr std::uint32_t kReached = 1;
    constexpr std::uint32_t kOnPath = 2;
    std::ranges::fill(marks, 0);
    marks.front() = kReached;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const ValueSet values = candidates[cells[place]];
      for (const auto& [from, to, value] : moves[place]) marks[to] |= marks[from] & (values >> value);
    }
    marks.back() *= kOnPath;
    for (std::size_t place = cells.size(); place-- > 0;) {
      const ValueSet values = candidates[cells[place]];
      ValueSet kept = 0;
      for (const auto& [from, to, value] : moves[place]) {
        const ValueSet is_on_path = marks[from] & (marks[to] / kOnPath) & (values >> value) & 1U;
        marks[from] |= is_on_path * kOnPath;
        kept |= is_on_path << value;
      }
      if (!candidates.keep(cells[place], kept)) return false;
    }
    return true;
  }
};

}  // namespace

std::unique_ptr<Filter> make_hidden_singles(std::vector<int> cells) {
  auto filter = std::make_unique<HiddenSingles>();
  filter->work = kWorkACell * cells.size();
  filter->cells = std::move(cells);
  return filter;
}

std::unique_ptr<Filter> make_set_filter(std::vector<Part> parts, int total) {
  auto filter = std::make_unique<SetFilter>();
  filter->total = total;
  for (Part& part : parts) {
    filter->cells.insert(filter->cells.end(), part.cells.begin(), part.cells.end());
    filter->work += kWorkAPart + (kWorkAChoice * part.choices.size());
    filter->parts.push_back({std::move(part)});
  }
  return filter;
}

std::unique_ptr<Filter> make_path_filter(Automaton automaton) {
  auto filter = std::make_unique<PathFilter>();
  for (const auto& moves : automaton.moves) filter->work += kWorkAMove * moves.size();
  filter->cells = std::move(automaton.cells);
  filter->moves = std::move(automaton.moves);
  filter->marks.resize(automaton.state_count);
  return filter;
}

}  // namespace quadrille::sudoku
