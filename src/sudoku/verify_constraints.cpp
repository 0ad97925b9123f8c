// Each constraint by its plain definition. Nothing here is shared with the forms that the engines use.
//
// A grid may have blanks. It then breaks a constraint only if its filled cells show that by themselves.

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "sudoku/constraints.hpp"
#include "sudoku/verify.hpp"

namespace quadrille::sudoku {
namespace {

using Line = std::span<const int>;  // The values in a constraint's cells.

/// The least and the most that something can be, whatever fills the blanks.
struct Range {
  int least = 0;
  int most = 0;

  [[nodiscard]] bool has(int number) const { return least <= number && number <= most; }
};

Range sum_of(Line line, int size) {
  const int sum = std::accumulate(line.begin(), line.end(), 0);
  const auto blanks = static_cast<int>(std::ranges::count(line, kBlank));
  return {sum + blanks, sum + (blanks * size)};
}

Range number_spelled_by(Line line, int size) {
  Range number;
  for (const int digit : line)
    number = {(10 * number.least) + std::max(digit, 1),
              (10 * number.most) + (digit == kBlank ? size : digit)};
  return number;
}

bool can_be_equal(const std::vector<Range>& ranges) {
  const int least = std::ranges::max(ranges, {}, &Range::least).least;
  return std::ranges::all_of(ranges, [&](Range range) { return range.has(least); });
}

/// Whether `holds(a, b, i, j)` for all values a and b, in places i < j.
bool every_two(Line line, const auto& holds) {
  for (int j = 0; j < std::ssize(line); ++j) {
    for (int i = 0; i < j; ++i) {
      if (line[i] != kBlank && line[j] != kBlank && !holds(line[i], line[j], i, j)) return false;
    }
  }
  return true;
}

bool all_differ(Line line) {
  return every_two(line, [](int a, int b, int, int) { return a != b; });
}

bool lies_between_ends(Line line) {
  const auto is_between = [&](int value) {
    const bool ends_are_filled = line.front() != kBlank && line.back() != kBlank;
    return value == kBlank || !ends_are_filled || (value - line.front()) * (line.back() - value) > 0;
  };
  return line.size() < 3 || std::all_of(line.begin() + 1, line.end() - 1, is_between);
}

bool has_equal_sums_in_regions(const Shape& shape, std::span<const int> cells, Line line) {
  std::vector<Range> sums;
  for (std::size_t first = 0, end = 1; first < cells.size(); ++end) {
    if (end < cells.size() && region_of(shape, cells[end]) == region_of(shape, cells[first])) continue;
    sums.push_back(sum_of(line.subspan(first, end - first), shape.size()));
    first = end;
  }
  return can_be_equal(sums);
}

bool zips(Line line, int size) {
  std::vector<Range> sums;
  for (std::size_t i = 0; i < line.size() / 2; ++i)
    sums.push_back(sum_of(std::vector{line[i], line[line.size() - 1 - i]}, size));
  if (line.size() % 2 == 1) sums.push_back(sum_of(line.subspan(line.size() / 2, 1), size));
  return can_be_equal(sums);
}

/// As many values are low as high, and those are as near a third of all as can be.
bool is_entropic(Line line, int size) {
  const int low_values = (size + 1) / 3;
  const auto rank = [&](int value) {
    return (value > low_values ? 1 : 0) + (value > size - low_values ? 1 : 0);
  };
  return every_two(line,
                   [&](int a, int b, int i, int j) { return (rank(a) == rank(b)) == ((j - i) % 3 == 0); });
}

bool has_room_for(Line line, std::span<const Value> values) {
  std::ptrdiff_t missing = 0;
  for (int value = 1; value <= Shape::kMaxSize; ++value)
    missing +=
        std::max<std::ptrdiff_t>(0, std::ranges::count(values, value) - std::ranges::count(line, value));
  return missing <= std::ranges::count(line, kBlank);
}

bool has_sandwich(Line line, int size, int sum) {
  const auto [first, last] = std::minmax({std::ranges::find(line, 1), std::ranges::find(line, size)});
  return last == line.end() || sum_of({first + 1, last}, size).has(sum);
}

bool shows_skyscrapers(Line line, int count) {
  int tallest = 0;
  int seen = 0;
  for (const int height : line) {
    if (height == kBlank) return seen <= count;
    seen += height > tallest ? 1 : 0;
    tallest = std::max(tallest, height);
  }
  return seen == count;
}

bool keeps(const Shape& shape, const Constraint& constraint, Line line) {
  using enum Constraint::Kind;
  const int size = shape.size();
  const int n = constraint.value;
  const auto length = static_cast<int>(line.size());
  const bool is_full = std::ranges::count(line, kBlank) == 0;
  const auto [low, high] = std::ranges::minmax(line);
  switch (constraint.kind) {
    case cage: return all_differ(line) && (n == 0 || sum_of(line, size).has(n));
    case region:
    case diagonal: return all_differ(line);
    case little_killer: return sum_of(line, size).has(n);
    case arrow: return can_be_equal({number_spelled_by(line.first(n), size), sum_of(line.subspan(n), size)});
    case thermometer: return every_two(line, [](int a, int b, int i, int j) { return b - a >= j - i; });
    case slow_thermometer: return every_two(line, [](int a, int b, int, int) { return a <= b; });
    case whisper:
      return every_two(line, [&](int a, int b, int i, int j) { return j > i + 1 || std::abs(a - b) >= n; });
    case renban:
      return every_two(line, [&](int a, int b, int, int) { return a != b && std::abs(a - b) < length; });
    case palindrome:
      return every_two(line, [&](int a, int b, int i, int j) { return i + j != length - 1 || a == b; });
    case between_line: return lies_between_ends(line);
    case region_sum_line: return has_equal_sums_in_regions(shape, constraint.cells, line);
    case entropic_line: return is_entropic(line, size);
    case zipper_line: return zips(line, size);
    case difference: return !is_full || high - low == n;
    case ratio: return !is_full || high == low * n;
    case sum: return sum_of(line, size).has(n);
    case no_difference: return !is_full || high - low != n;
    case no_ratio: return !is_full || high != low * n;
    case no_sum: return !is_full || high + low != n;
    case odd: return !is_full || line[0] % 2 == 1;
    case even: return line[0] % 2 == 0;
    case maximum: return every_two(line, [](int a, int b, int i, int) { return i != 0 || a > b; });
    case minimum: return every_two(line, [](int a, int b, int i, int) { return i != 0 || a < b; });
    case clone:
      return every_two(line, [&](int a, int b, int i, int j) { return j - i != length / 2 || a == b; });
    case quadruple: return has_room_for(line, constraint.values);
    case sandwich: return has_sandwich(line, size, n);
    case x_sum: return line[0] == kBlank || sum_of(line.first(line[0]), size).has(n);
    case skyscraper: return shows_skyscrapers(line, n);
    case indexer:
      return line[n - 1] == kBlank || line[line[n - 1] - 1] == kBlank || line[line[n - 1] - 1] == n;
  }
  return false;
}

}  // namespace

const Constraint* find_broken(const Shape& shape, std::span<const Value> values) {
  std::vector<int> line;
  for (const Constraint& constraint : shape.constraints()) {
    line.clear();
    for (const int cell : constraint.cells) line.push_back(values[cell]);
    if (!keeps(shape, constraint, line)) return &constraint;
  }
  return nullptr;
}

}  // namespace quadrille::sudoku
