// Narrows the candidates of a grid by its forms, until none has more to say.
//
// When a cell changes, its relations are applied at once, and if one value is left, its *peers* lose that.
// The filters of the cell then fall due, and wait their turn, the cheapest first.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <deque>
#include <map>

#include "sudoku/rules/filters.hpp"

namespace quadrille::sudoku {

class Propagator {
 public:
  /// It knows the shape's units only if they are among the groups.
  Propagator(const Shape& shape, Forms forms);

  // Each takes the candidates of every cell, and returns false at a contradiction.

  /// Applies every form, and all that follows.
  bool settle(std::span<ValueSet> sets);
  /// For candidates that were settled: keeps only `values` in the cell, and applies all that follows.
  bool settle(std::span<ValueSet> sets, int cell, ValueSet values);
  /// Applies the forms of one cell once, and nothing that follows.
  bool look_around(std::span<ValueSet> sets, int cell);

  /// The cells of the form that met the latest contradiction.
  [[nodiscard]] std::span<const int> culprits() const { return culprits_; }
  /// So far, roughly in processor cycles.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  using CellSet = boost::dynamic_bitset<std::uint64_t>;

  /// A relation, as one of its cells sees it.
  struct Arc {
    int other;
    std::vector<ValueSet> allows;
  };

  struct Cell {
    std::vector<int> peers;
    std::vector<Arc> arcs;
    std::vector<std::uint64_t> filters;  // A bit for each.
  };

  void add_relation(const Relation& relation);
  void add_group(const Group& group);
  [[nodiscard]] std::vector<Sum::Term> largest_clique(std::span<const Sum::Term> terms) const;
  void add_sum(const Sum& sum);
  std::span<const Part::Choice> choices_of(int count, int factor);
  void add_parts(std::vector<Part> parts, int total);
  [[nodiscard]] std::vector<Part::Rivals> rivals_of(std::span<const int> cells) const;
  void index_filters();

  void begin(std::span<ValueSet> sets);
  bool spread(int cell);
  bool apply(Filter& filter);
  bool run();
  Filter* take_due();

  int size_;
  std::vector<CellSet> differ_;  // For each cell, those that never hold the same value.
  std::vector<Cell> cells_;
  std::deque<std::vector<Part::Choice>> choices_;                            // Of the groups.
  std::map<std::pair<int, int>, std::vector<Part::Choice>> shared_choices_;  // Of the sums.
  std::vector<std::unique_ptr<Filter>> filters_;
  std::vector<std::uint64_t> due_;
  Candidates candidates_;
  std::vector<int> culprits_;
  std::uint64_t work_ = 0;
};

}  // namespace quadrille::sudoku
