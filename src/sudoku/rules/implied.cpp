#include "sudoku/rules/implied.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace quadrille::sudoku {
namespace {

// A longer sum, or one with more terms of either sign, seldom rules anything out.
constexpr int kMostTerms = 8;
constexpr int kMostOpposedTerms = 2;
constexpr int kMostBoxes = 3;

/// Units that share no cell.
using Area = std::vector<int>;

/// For each box or region of a square grid, the set of those that it shares a side with, or is.
std::vector<std::uint64_t> neighbours_of_boxes(const Shape& shape) {
  const int size = shape.size();
  std::vector<std::uint64_t> neighbours(size);
  const auto join = [&](int cell, int other) {
    const int box = shape.units_of(cell)[2] - (2 * size);
    const int next = shape.units_of(other)[2] - (2 * size);
    neighbours[box] |= bit(next);
    neighbours[next] |= bit(box);
  };
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    if (cell % size != 0) join(cell, cell - 1);
    if (cell >= size) join(cell, cell - size);
  }
  return neighbours;
}

/// Runs of rows, runs of columns, and a few boxes or regions that hang together.
std::set<Area> areas_of(const Shape& shape) {
  std::set<Area> areas;
  const int size = shape.size();
  for (int unit = 0; unit < shape.full_unit_count(); ++unit) areas.insert({unit});
  if (!shape.is_square()) return areas;
  for (int first = 0; first < 2 * size; ++first) {
    Area run = {first};
    for (int line = first + 1; line % size != 0; ++line) {
      run.push_back(line);
      areas.insert(run);
    }
  }
  if (!shape.has(Rule::boxes) && !shape.has(Rule::regions)) return areas;
  std::vector<Area> clusters;
  const std::vector<std::uint64_t> neighbours = neighbours_of_boxes(shape);
  for (int box = 0; box < size; ++box) clusters.push_back({(2 * size) + box});
  for (std::size_t index = 0; index < clusters.size() && std::ssize(clusters[index]) < kMostBoxes; ++index) {
    std::uint64_t around = 0;
    for (const int unit : clusters[index]) around |= neighbours[unit - (2 * size)];
    for (const int unit : clusters[index]) around &= ~bit(unit - (2 * size));
    for (const unsigned box : Bits(around)) {
      Area larger = clusters[index];
      larger.push_back((2 * size) + box);
      std::ranges::sort(larger);
      if (areas.insert(larger).second) clusters.push_back(larger);
    }
  }
  return areas;
}

std::vector<Sum> known_sums(const Forms& forms) {
  std::vector<Sum> known;
  for (const Group& group : forms.groups) {
    if (group.total == 0) continue;
    Sum& sum = known.emplace_back(Sum{{}, group.total});
    for (const int cell : group.cells) sum.terms.push_back({cell, 1});
  }
  known.insert(known.end(), forms.sums.begin(), forms.sums.end());
  return known;
}

/// Which of the known sums to take away from an area.
enum class Taking : std::uint8_t { those_within, those_mostly_within, those_that_touch };

/// The area's sum, less some known ones. It has no terms if none was taken.
Sum remainder(const Shape& shape, const Area& area, std::span<const Sum> known, Taking taking) {
  std::vector<int> factors(shape.cell_count());
  for (const int unit : area) {
    for (const int cell : shape.cells_of(unit)) factors[cell] = 1;
  }
  Sum rest{{}, static_cast<int>(area.size()) * total_of(low_bits(shape.size()))};
  bool has_taken = false;
  for (const Sum& sum : known) {
    std::size_t cancelled = 0;
    for (const auto [cell, factor] : sum.terms) cancelled += factors[cell] == factor ? 1 : 0;
    const std::array needed = {sum.terms.size(), (sum.terms.size() / 2) + 1, std::size_t{1}};
    if (cancelled < needed[static_cast<std::size_t>(taking)]) continue;
    for (const auto [cell, factor] : sum.terms) factors[cell] -= factor;
    rest.total -= sum.total;
    has_taken = true;
  }
  for (int cell = 0; has_taken && cell < shape.cell_count(); ++cell) {
    if (factors[cell] != 0) rest.terms.push_back({cell, factors[cell]});
  }
  return rest;
}

}  // namespace

std::vector<Sum> implied_sums(const Shape& shape, const Forms& forms) {
  const std::vector<Sum> known = known_sums(forms);
  if (known.empty()) return {};
  std::set<Sum> implied;
  for (const Area& area : areas_of(shape)) {
    for (const Taking taking :
         {Taking::those_within, Taking::those_mostly_within, Taking::those_that_touch}) {
      Sum sum = remainder(shape, area, known, taking);
      const auto negative = std::ranges::count_if(sum.terms, [](Sum::Term term) { return term.factor < 0; });
      if (sum.terms.empty() || std::ssize(sum.terms) > kMostTerms) continue;
      if (std::min(negative, std::ssize(sum.terms) - negative) > kMostOpposedTerms) continue;
      if (sum.terms[0].factor < 0) {
        for (Sum::Term& term : sum.terms) term.factor = -term.factor;
        sum.total = -sum.total;
      }
      implied.insert(std::move(sum));
    }
  }
  return {implied.begin(), implied.end()};
}

}  // namespace quadrille::sudoku
