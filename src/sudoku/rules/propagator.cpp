#include "sudoku/rules/propagator.hpp"

#include <algorithm>
#include <climits>

namespace quadrille::sudoku {
namespace {

constexpr std::uint64_t kWorkAChange = 60;
constexpr int kIdleRunsARest = 2;

/// The most cells that have few enough sets of values, whatever their total.
int largest_part(int size) {
  int cells = 1;
  for (int sets = size; cells < size; ++cells) {
    sets = sets * (size - cells) / (cells + 1);
    if (sets > kMostSets) break;
  }
  return cells;
}

}  // namespace

Propagator::Propagator(const Shape& shape, Forms forms)
    : size_(shape.size()),
      differ_(shape.cell_count(), CellSet(shape.cell_count())),
      cells_(shape.cell_count()),
      candidates_(shape.cell_count()) {
  for (const Group& group : forms.groups) {
    for (const int cell : group.cells) {
      for (const int other : group.cells) differ_[cell][other] = other != cell;
    }
  }
  for (const Relation& relation : forms.relations) add_relation(relation);
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const CellSet& peers = differ_[cell];
    for (std::size_t peer = peers.find_first(); peer < peers.size(); peer = peers.find_next(peer))
      cells_[cell].peers.push_back(static_cast<int>(peer));
  }
  for (const Group& group : forms.groups) add_group(group);
  for (const Sum& sum : forms.sums) add_sum(sum);
  for (const Sum& sum : forms.implied) {
    add_sum(sum);
    filters_.back()->is_implied = true;
  }
  for (Automaton& automaton : forms.automata) filters_.push_back(make_path_filter(std::move(automaton)));
  index_filters();
}

void Propagator::add_relation(const Relation& relation) {
  const auto [first, second] = std::pair(relation.first, relation.second);
  Arc forth{second, relation.allows};
  Arc back{first, std::vector<ValueSet>(size_)};
  bool allows_equals = false;
  for (int value = 0; value < size_; ++value) {
    if (differ_[first][second]) forth.allows[value] &= ~bit(value);
    allows_equals = allows_equals || has_bit(forth.allows[value], value);
    for (const unsigned other : Bits(forth.allows[value])) back.allows[other] |= bit(value);
  }
  if (!allows_equals) differ_[first][second] = differ_[second][first] = true;
  cells_[first].arcs.push_back(std::move(forth));
  cells_[second].arcs.push_back(std::move(back));
}

void Propagator::add_group(const Group& group) {
  if (group.sets) {
    std::vector<Part::Choice>& choices = choices_.emplace_back();
    for (const ValueSet set : *group.sets) choices.push_back({set, 0});
    add_parts({{group.cells, choices}}, 0);
  } else if (std::ssize(group.cells) >= size_) {
    filters_.push_back(make_hidden_singles(group.cells));
  }
}

/// The most terms, found greedily, that have one factor and whose cells all differ.
std::vector<Sum::Term> Propagator::largest_clique(std::span<const Sum::Term> terms) const {
  const auto most = static_cast<std::size_t>(largest_part(size_));
  std::vector<Sum::Term> best;
  std::vector<Sum::Term> clique;
  for (std::size_t first = 0; terms.size() - first > best.size(); ++first) {
    clique = {terms[first]};
    for (const Sum::Term term : terms.subspan(first + 1)) {
      const auto fits = [&](Sum::Term own) {
        return own.factor == term.factor && differ_[own.cell][term.cell];
      };
      if (clique.size() < most && std::ranges::all_of(clique, fits)) clique.push_back(term);
    }
    if (clique.size() > best.size()) std::swap(best, clique);
  }
  return best;
}

void Propagator::add_sum(const Sum& sum) {
  std::vector<Part> parts;
  for (std::vector<Sum::Term> rest = sum.terms; !rest.empty();) {
    const std::vector<Sum::Term> clique = largest_clique(rest);
    Part& part = parts.emplace_back(Part{{}, choices_of(static_cast<int>(clique.size()), clique[0].factor)});
    for (const Sum::Term term : clique) {
      part.cells.push_back(term.cell);
      std::erase(rest, term);
    }
  }
  if (parts.size() == 1)
    parts[0].choices = std::ranges::equal_range(parts[0].choices, sum.total, {}, &Part::Choice::weight);
  add_parts(std::move(parts), sum.total);
}

/// Every set of so many values, weighing its total times the factor.
std::span<const Part::Choice> Propagator::choices_of(int count, int factor) {
  std::vector<Part::Choice>& choices = shared_choices_[{count, factor}];
  if (!choices.empty()) return choices;
  const std::optional<std::vector<ValueSet>> sets = sets_of(low_bits(size_), count, 0, INT_MAX);
  for (const ValueSet set : sets.value_or(std::vector<ValueSet>()))
    choices.push_back({set, factor * total_of(set)});
  std::ranges::sort(choices, {}, &Part::Choice::weight);
  return choices;
}

void Propagator::add_parts(std::vector<Part> parts, int total) {
  for (Part& part : parts) part.rivals = rivals_of(part.cells);
  filters_.push_back(make_set_filter(std::move(parts), total));
}

std::vector<Part::Rivals> Propagator::rivals_of(std::span<const int> cells) const {
  if (cells.size() == 1 || std::ssize(cells) > size_) return {};
  std::vector<std::uint64_t> seen(cells_.size());
  for (std::size_t place = 0; place < cells.size(); ++place) {
    for (const int peer : cells_[cells[place]].peers) seen[peer] |= bit(place);
  }
  for (const int cell : cells) seen[cell] = 0;
  std::vector<Part::Rivals> rivals;
  for (int cell = 0; cell < std::ssize(seen); ++cell) {
    if (seen[cell] == 0 || is_single(seen[cell])) continue;
    const std::uint64_t unseen = low_bits(cells.size()) & ~seen[cell];
    const auto alike = std::ranges::find(rivals, unseen, &Part::Rivals::unseen);
    (alike != rivals.end() ? *alike : rivals.emplace_back(Part::Rivals{unseen, {}})).cells.push_back(cell);
  }
  return rivals;
}

void Propagator::index_filters() {
  std::ranges::stable_sort(filters_, {}, &Filter::work);
  due_.resize((filters_.size() + 63) / 64);
  for (Cell& cell : cells_) cell.filters = due_;
  for (std::size_t index = 0; index < filters_.size(); ++index) {
    for (const int cell : filters_[index]->cells) cells_[cell].filters[index / 64] |= bit(index % 64);
  }
}

bool Propagator::settle(std::span<ValueSet> sets) {
  begin(sets);
  for (int cell = 0; cell < std::ssize(cells_); ++cell) candidates_.mark_changed(cell);
  return std::ranges::count(sets, 0) == 0 && run();
}

bool Propagator::settle(std::span<ValueSet> sets, int cell, ValueSet values) {
  begin(sets);
  return candidates_.keep(cell, values) && run();
}

bool Propagator::look_around(std::span<ValueSet> sets, int cell) {
  begin(sets);
  if (sets[cell] == 0 || !spread(cell)) return false;
  while (Filter* const filter = take_due()) {
    if (!apply(*filter)) return false;
  }
  return true;
}

void Propagator::begin(std::span<ValueSet> sets) {
  candidates_.look_at(sets);
  std::ranges::fill(due_, 0);
}

bool Propagator::run() {
  for (;;) {
    while (const std::optional<int> cell = candidates_.take_changed()) {
      if (!spread(*cell)) return false;
    }
    Filter* const filter = take_due();
    if (filter == nullptr) return true;
    if (!apply(*filter)) return false;
  }
}

bool Propagator::spread(int cell) {
  const Cell& own = cells_[cell];
  const ValueSet values = candidates_[cell];
  work_ += kWorkAChange;
  const auto keep = [&](int other, ValueSet allowed) {
    if (candidates_.keep(other, allowed)) return true;
    culprits_ = {cell, other};
    return false;
  };
  if (is_single(values) && !std::ranges::all_of(own.peers, [&](int peer) { return keep(peer, ~values); }))
    return false;
  for (const Arc& arc : own.arcs) {
    ValueSet allowed = 0;
    for (const unsigned value : Bits(values)) allowed |= arc.allows[value];
    if (!keep(arc.other, allowed)) return false;
  }
  for (std::size_t word = 0; word < due_.size(); ++word) due_[word] |= own.filters[word];
  return true;
}

Filter* Propagator::take_due() {
  for (std::size_t word = 0; word < due_.size(); ++word) {
    if (due_[word] == 0) continue;
    const std::size_t index = (64 * word) + std::countr_zero(due_[word]);
    due_[word] &= due_[word] - 1;
    return filters_[index].get();
  }
  return nullptr;
}

/// Most implied sums seldom help. So the longer one has done nothing, the more of its turns it misses.
bool Propagator::apply(Filter& filter) {
  if (filter.rests > 0) {
    --filter.rests;
    return true;
  }
  work_ += filter.work;
  const bool is_kept = filter.apply(candidates_);
  if (filter.is_implied) {
    filter.idle_runs = !is_kept || candidates_.has_changes() ? 0 : filter.idle_runs + 1;
    filter.rests = filter.idle_runs / kIdleRunsARest;
  }
  if (is_kept) return true;
  culprits_ = filter.cells;
  return false;
}

}  // namespace quadrille::sudoku
