#include "sudoku/rules/as_cover.hpp"

#include <map>
#include <set>

#include "quadrille/search.hpp"
#include "sudoku/mapping.hpp"
#include "sudoku/rules/forms.hpp"

namespace quadrille::sudoku {
namespace {

constexpr std::size_t kMostOptions = 1'000'000;

/// Items are numbered in the order of their making, until finish() puts the primary ones first.
class Extender {
 public:
  Extender(const Puzzle& puzzle, const cover::Matrix& units)
      : puzzle_(puzzle), units_(units), uses_(option_label(puzzle.shape, puzzle.shape.cell_count(), 0)) {
    bounds_.assign(units.bounds.begin(), units.bounds.end());
    bounds_.resize(units.item_count);
  }

  /// Each item is shared by some values of the first cell, and values of the second that all of those forbid.
  void add(const Relation& relation) {
    for (const ValueSet allowed : std::set(relation.allows.begin(), relation.allows.end())) {
      if (allowed == all_values_) continue;
      const Use item{new_item(std::nullopt)};
      for (const unsigned value : Bits(all_values_)) {
        if ((relation.allows[value] & ~allowed) == 0) uses_of(relation.first, value).push_back(item);
        if (!has_bit(allowed, value)) uses_of(relation.second, value).push_back(item);
      }
    }
  }

  void add(const Group& group) {
    const bool has_every_value = group.sets || std::ssize(group.cells) >= puzzle_.shape.size();
    const auto first_value = static_cast<cover::Item>(bounds_.size());
    for (const unsigned value : Bits(all_values_)) {
      const Use item{new_item(has_every_value ? std::optional(cover::kExactlyOnce) : std::nullopt)};
      for (const int cell : group.cells) uses_of(cell, value).push_back(item);
    }
    if (!group.sets) return;
    const Use choice{new_item(cover::kExactlyOnce)};
    for (const ValueSet set : *group.sets) {
      Option& option = options_.emplace_back(1, choice);
      for (const unsigned value : Bits(all_values_ & ~set)) option.push_back({first_value + value});
    }
  }

  void add(const Automaton& automaton) {
    cover::Item before = 0;
    for (std::size_t place = 0; place < automaton.cells.size(); ++place) {
      const Use reading{new_item(cover::kExactlyOnce)};
      const cover::Item value = value_item(automaton.cells[place]);
      const bool is_last = place + 1 == automaton.cells.size();
      const cover::Item after = is_last ? 0 : new_item(std::nullopt);
      for (const Automaton::Move& move : automaton.moves[place]) {
        Option& option = options_.emplace_back(Option{reading, {value, move.value + 1}});
        if (place != 0) option.push_back({before, move.from});
        if (!is_last) option.push_back({after, move.to});
      }
      if (options_.size() > kMostOptions)
        throw OutOfMemory("as exact cover, the constraints need more options than the limit of 1,000,000");
      before = after;
    }
  }

  cover::Matrix finish() && {
    const bool is_possible = take_items_of_givens();
    number_items();
    if (!is_possible) {
      std::ranges::fill(matrix_.bounds, cover::kExactlyOnce);
      return std::move(matrix_);
    }
    for (std::uint32_t index = 0; index < units_.option_count(); ++index) {
      Option option;
      for (const cover::Item item : units_.option(index)) option.push_back({item});
      const Option& more = uses_[units_.labels[index]];
      option.insert(option.end(), more.begin(), more.end());
      write(option, units_.labels[index]);
    }
    for (std::size_t index = 0; index < options_.size(); ++index)
      write(options_[index], uses_.size() + index);
    return std::move(matrix_);
  }

 private:
  struct Use {
    cover::Item item;
    cover::Colour colour = cover::kUncoloured;
  };
  using Option = std::vector<Use>;

  Option& uses_of(int cell, unsigned value) { return uses_[option_label(puzzle_.shape, cell, value)]; }

  cover::Item new_item(std::optional<cover::Bounds> bounds) {
    bounds_.push_back(bounds);
    return bounds_.size() - 1;
  }

  /// Its colour is the cell's value.
  cover::Item value_item(int cell) {
    const auto [entry, is_new] = value_items_.try_emplace(cell, bounds_.size());
    if (!is_new) return entry->second;
    for (const unsigned value : Bits(all_values_)) uses_of(cell, value).push_back({entry->second, value + 1});
    return new_item(std::nullopt);
  }

  /// A given has no option, so no other may have its items. False if two givens share one.
  bool take_items_of_givens() {
    is_taken_.resize(bounds_.size());
    for (int cell = 0; cell < puzzle_.shape.cell_count(); ++cell) {
      if (puzzle_.givens[cell] == kBlank) continue;
      for (const Use use : uses_of(cell, puzzle_.givens[cell] - 1)) {
        if (is_taken_[use.item]) return false;
        is_taken_[use.item] = use.colour == cover::kUncoloured;
      }
    }
    return true;
  }

  void number_items() {
    numbers_.resize(bounds_.size());
    for (cover::Item item = 0; const std::optional<cover::Bounds>& bounds : bounds_) {
      if (bounds) numbers_[item] = matrix_.item_count++;
      if (bounds) matrix_.bounds.push_back(is_taken_[item] ? cover::kCovered : *bounds);
      ++item;
    }
    for (cover::Item item = 0; item < bounds_.size(); ++item) {
      if (!bounds_[item]) numbers_[item] = matrix_.item_count++;
    }
  }

  void write(const Option& option, cover::Label label) {
    if (std::ranges::any_of(option, [&](Use use) { return is_taken_[use.item]; })) return;
    for (const Use use : option) matrix_.add_entry(numbers_[use.item], use.colour);
    matrix_.end_option(label);
  }

  const Puzzle& puzzle_;
  const cover::Matrix& units_;
  ValueSet all_values_ = low_bits(puzzle_.shape.size());
  std::vector<std::optional<cover::Bounds>> bounds_;  // For each item. A secondary one has none.
  std::vector<Option> uses_;                          // What each option of a cell gains, by its label.
  std::vector<Option> options_;
  std::map<int, cover::Item> value_items_;
  std::vector<bool> is_taken_;
  std::vector<cover::Item> numbers_;
  cover::Matrix matrix_;
};

}  // namespace

void add_constraints(const Puzzle& puzzle, cover::Matrix& matrix) {
  const Forms forms = forms_of(puzzle);
  Extender extender(puzzle, matrix);
  for (const Relation& relation : forms.relations) extender.add(relation);
  for (const Group& group : forms.groups) extender.add(group);
  for (const Automaton& automaton : forms.automata) extender.add(automaton);
  for (const Sum& sum : forms.sums) extender.add(automaton_of(puzzle, sum));
  matrix = std::move(extender).finish();
}

}  // namespace quadrille::sudoku
