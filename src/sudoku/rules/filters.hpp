// A *filter* takes from some cells the candidates that one form rules out. It may leave some that it could
// take, but once each of its cells has one candidate, it fails exactly if they break the form.
#pragma once

#include <memory>
#include <utility>

#include "sudoku/rules/forms.hpp"

namespace quadrille::sudoku {

/// A view of each cell's candidates, which notes the cells that it narrows.
class Candidates {
 public:
  explicit Candidates(int cell_count) : is_changed_(cell_count) { changed_.reserve(cell_count); }

  /// Forgets the changes so far.
  void look_at(std::span<ValueSet> sets) {
    sets_ = sets.data();
    while (take_changed()) continue;
  }

  [[nodiscard]] bool has_changes() const { return !changed_.empty(); }
  ValueSet operator[](int cell) const { return sets_[cell]; }

  /// Keeps only these values in the cell. False if that leaves none.
  bool keep(int cell, ValueSet values) {
    if ((sets_[cell] & ~values) == 0) return true;
    sets_[cell] &= values;
    mark_changed(cell);
    return sets_[cell] != 0;
  }

  void mark_changed(int cell) {
    if (!std::exchange(is_changed_[cell].flag, true)) changed_.push_back(cell);
  }

  std::optional<int> take_changed() {
    if (changed_.empty()) return std::nullopt;
    const int cell = changed_.back();
    changed_.pop_back();
    is_changed_[cell].flag = false;
    return cell;
  }

 private:
  struct Flag {
    bool flag = false;
  };

  ValueSet* sets_ = nullptr;
  std::vector<Flag> is_changed_;
  std::vector<int> changed_;
};

class Filter {
 public:
  virtual ~Filter() = default;
  /// False if the form cannot be kept.
  virtual bool apply(Candidates& candidates) = 0;

  std::vector<int> cells;
  std::uint64_t work = 0;   ///< Of one application, roughly in processor cycles.
  bool is_implied = false;  ///< By other forms, so that it may be left out.
  int idle_runs = 0;        ///< Since it last narrowed a cell.
  int rests = 0;            ///< The turns that it is yet to miss.
};

/// Some cells that all differ, and the sets of values that they may hold.
struct Part {
  struct Choice {
    ValueSet set;
    int weight;
  };

  /// Cells outside the part that differ from the same two or more of its cells.
  struct Rivals {
    std::uint64_t unseen;  ///< The part's other cells, by their places in it.
    std::vector<int> cells;
  };

  std::vector<int> cells;
  std::span<const Choice> choices;  ///< The lightest first.
  std::vector<Rivals> rivals = {};
};

/// For a group that holds every value: a value with one place left goes there.
std::unique_ptr<Filter> make_hidden_singles(std::vector<int> cells);
/// For a sum, or a group that lists its sets: the weights of the parts' choices must add up to the total.
std::unique_ptr<Filter> make_set_filter(std::vector<Part> parts, int total);
/// Keeps the values that lie on a path from the first state to the last.
std::unique_ptr<Filter> make_path_filter(Automaton automaton);

}  // namespace quadrille::sudoku
