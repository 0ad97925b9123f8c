// Counts the essentially different grids of the sizes given (4, 6 or 9), as Russell and Jarvis did in 2005.
//
// By Burnside's lemma that is the mean number of grids that a symmetry leaves as they are. A symmetry moves
// the cells and relabels the values. Conjugate symmetries fix equally many grids, so one stands for its
// class.

#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <quadrille/exact_cover.hpp>
#include <quadrille/sudoku.hpp>
#include <set>

namespace {

__extension__ using Wide = unsigned __int128;
using Permutation = std::vector<int>;
using Classes = std::map<Permutation, Wide>;  // One of each class, and the size of the class.

/// The conjugacy classes of the orders of `size` things that keep each run of `run` things together.
Classes classes_of_orders(int size, int run) {
  std::set<Permutation> group;
  Permutation order(size);
  std::iota(order.begin(), order.end(), 0);
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    const auto stays = [&](int place) { return order[place] / run == order[place / run * run] / run; };
    if (std::ranges::all_of(order, stays)) group.insert(order);
  }
  Classes classes;
  for (std::set<Permutation> unseen = group; !unseen.empty();) {
    const Permutation first = *unseen.begin();
    for (const Permutation& other : group) {
      for (int place = 0; place < size; ++place) order[other[place]] = other[first[place]];
      classes[first] += unseen.erase(order);
    }
  }
  return classes;
}

Wide widen(const quadrille::Count& count) {
  Wide value = 0;
  for (const char digit : count.to_string()) value = (value * 10) + (digit - '0');
  return value;
}

/// A fixed grid that has a value in a cell has the images of that pair too. So each such orbit is an option.
Wide fixed_grids(const quadrille::Shape& shape, const Permutation& cells, const Permutation& values) {
  if (std::ranges::is_sorted(cells) && std::ranges::is_sorted(values))
    return widen(quadrille::Solver({.threads = 0}).count(quadrille::Grid(shape)).solutions);
  const int size = shape.size();
  quadrille::CoverProblem problem;
  for (int item = 0; item < 4 * size * size; ++item) problem.add_primary();
  std::vector<bool> seen(size * size * size);
  for (int pair = 0; pair < size * size * size; ++pair) {
    std::multiset<quadrille::Item> items;
    for (int cell = pair / size, value = pair % size; !seen[(cell * size) + value];
         cell = cells[cell], value = values[value]) {
      seen[(cell * size) + value] = true;
      items.insert(cell);
      for (const int unit : shape.units_of(cell)) items.insert(((size + unit) * size) + value);
    }
    if (!items.empty() && std::ranges::adjacent_find(items) == items.end())
      problem.add_option({items.begin(), items.end()});
  }
  return widen(problem.count({.threads = 0}).solutions);
}

std::uint64_t different_grids(const quadrille::Shape& shape) {
  const int size = shape.size();
  const bool square = shape.box_rows() == shape.box_columns();
  const Classes relabellings = classes_of_orders(size, 1);
  const Classes column_orders = classes_of_orders(size, shape.box_columns());
  Wide symmetries = 0;
  Wide fixed = 0;
  const auto add = [&](Wide alike, const auto& image_of) {
    Permutation cells;
    for (int cell = 0; cell < size * size; ++cell) cells.push_back(image_of(cell / size, cell % size));
    for (const auto& [values, count] : relabellings) {
      symmetries += alike * count;
      fixed += alike * count * fixed_grids(shape, cells, values);
    }
  };
  for (const auto& rows : classes_of_orders(size, shape.box_rows())) {
    Wide all_column_orders = 0;
    for (const auto& columns : column_orders) {
      all_column_orders += columns.second;
      if (square && columns.first < rows.first) continue;  // Transposition makes it conjugate to another.
      add(rows.second * columns.second * (square && columns.first != rows.first ? 2 : 1),
          [&](int row, int column) { return (rows.first[row] * size) + columns.first[column]; });
    }
    // The class of a symmetry that transposes depends only on what doing it twice does to the rows.
    if (square)
      add(rows.second * all_column_orders,
          [&](int row, int column) { return (rows.first[column] * size) + row; });
  }
  return fixed / symmetries;
}

}  // namespace

int main(int argc, char** argv) {
  for (const std::string size : std::span(argv + 1, argc - 1)) {
    const int box_rows = size == "9" ? 3 : 2;
    const auto shape = quadrille::Shape::sudoku(box_rows, std::stoi(size) / box_rows);
    std::cout << different_grids(shape) << " of " << shape.size() << 'x' << shape.size() << '\n';
  }
}
