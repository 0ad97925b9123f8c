#include "families.hpp"

#include <map>
#include <numeric>

#include "cover/restricted.hpp"
#include "problems.hpp"

namespace quadrille::bench {
namespace {

using cover::Matrix;

std::vector<int> permutation(int count, Random& random) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  return numbers;
}

int below(int bound, Random& random) { return static_cast<int>(random.below(bound)); }

/// The options at these indices, labelled by their new places.
Matrix selected(const Matrix& matrix, std::span<const cover::Label> options) {
  Matrix part = with_only(matrix, options);
  std::iota(part.labels.begin(), part.labels.end(), 0);
  return part;
}

Matrix in_random_order(const Matrix& matrix, Random& random) {
  std::vector<cover::Item> numbers(matrix.item_count);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(std::span(numbers).first(matrix.primary_count()));
  random.shuffle(std::span(numbers).subspan(matrix.primary_count()));
  std::vector<cover::Label> options = matrix.labels;
  random.shuffle(options);
  Matrix mixed = selected(matrix, options);
  for (cover::Item& item : mixed.items) item = numbers[item];
  for (cover::Item item = 0; item < matrix.primary_count(); ++item)
    mixed.bounds[numbers[item]] = matrix.bounds[item];
  return mixed;
}

/// With so many in a hundred of its options, at random.
Matrix thinned(const Matrix& matrix, int percent, Random& random) {
  std::vector<cover::Label> options = matrix.labels;
  std::erase_if(options, [&](cover::Label) { return below(100, random) >= percent; });
  return selected(matrix, options);
}

/// Every free polyomino of a size, so many times each or, with no copies, any number of times. The board
/// has holes at random.
Matrix tiling(int height, int width, int holes, int size, std::uint32_t copies, Random& random) {
  const std::set<std::set<Polyomino>> pieces = polyominoes(size);
  std::vector<int> item_of(height * width);
  for (const int cell : permutation(height * width, random)) item_of[cell] = holes-- > 0 ? -1 : 0;
  int items = copies == 0 ? 0 : static_cast<int>(pieces.size());
  for (int& item : item_of) item = item < 0 ? item : items++;
  Builder problem(items);
  for (int piece = 0; const auto& orientations : pieces) {
    if (copies != 0) problem.set_bounds(piece, copies, copies);
    for (const Polyomino& squares : orientations) {
      for (int corner = 0; corner < height * width; ++corner) {
        std::vector<int> option(copies == 0 ? 0 : 1, piece);
        for (const auto& [row, column] : squares) {
          const bool is_inside = (corner % height) + row < height && (corner / height) + column < width;
          option.push_back(is_inside ? item_of[corner + row + (column * height)] : -1);
        }
        if (std::ranges::min(option) >= 0) problem.add(option);
      }
    }
    ++piece;
  }
  return problem.take();
}

/// A random Latin square, by the walk of Jacobson and Matthews (1996). Entry (r n + c) n + v is 1 where row r
/// has value v in column c. On the way one entry may be -1.
std::vector<int> random_latin_cube(int n, Random& random) {
  std::vector<int> cube(n * n * n);
  const auto at = [&](int row, int column, int value) -> int& {
    return cube[(((row * n) + column) * n) + value];
  };
  for (int cell = 0; cell < n * n; ++cell) at(cell / n, cell % n, ((cell / n) + cell) % n) = 1;
  const auto find_one = [&](const auto& entry) {
    int place = below(n, random);
    while (entry(place) != 1) place = below(n, random);
    return place;
  };
  for (int step = 0, r = 0, c = 0, v = 0; step < 20 * n * n || at(r, c, v) < 0; ++step) {
    for (bool is_proper = at(r, c, v) >= 0; is_proper; is_proper = at(r, c, v) != 0) {
      r = below(n, random);
      c = below(n, random);
      v = below(n, random);
    }
    const int r2 = find_one([&](int place) { return at(place, c, v); });
    const int c2 = find_one([&](int place) { return at(r, place, v); });
    const int v2 = find_one([&](int place) { return at(r, c, place); });
    for (int* const entry : {&at(r, c, v), &at(r, c2, v2), &at(r2, c, v2), &at(r2, c2, v)}) ++*entry;
    for (int* const entry : {&at(r2, c, v), &at(r, c2, v), &at(r, c, v2), &at(r2, c2, v2)}) --*entry;
    std::tie(r, c, v) = std::tuple(r2, c2, v2);
  }
  return cube;
}

/// Of a random Latin square, with so many cells given.
Matrix latin_completions(int n, int givens, Random& random) {
  const std::vector<int> cube = random_latin_cube(n, random);
  const std::vector<int> ranks = permutation(n * n, random);
  const Matrix whole = latin_squares(n);
  std::vector<bool> is_taken(whole.item_count);
  const auto is_given = [&](cover::Label option) { return cube[option] == 1 && ranks[option / n] < givens; };
  for (const cover::Label option : whole.labels) {
    for (const cover::Item item : whole.option(option)) is_taken[item] = is_taken[item] || is_given(option);
  }
  std::vector<cover::Label> options = whole.labels;
  std::erase_if(options, [&](cover::Label option) {
    return !is_given(option) &&
           std::ranges::any_of(whole.option(option), [&](auto item) { return is_taken[item]; });
  });
  return selected(whole, options);
}

/// Of a random graph that has a colouring. A vertex is an item, and so is each colour of each edge.
Matrix colourings(int vertices, int edges, int colours, Random& random) {
  std::vector<std::vector<int>> edges_of(vertices);
  for (int edge = 0; edge < edges;) {
    const int a = below(vertices, random);
    const int b = below(vertices, random);
    if (a % colours == b % colours) continue;
    edges_of[a].push_back(edge);
    edges_of[b].push_back(edge++);
  }
  Builder problem(vertices, edges * colours);
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (const int colour : permutation(colours, random)) {
      std::vector<int> items = {vertex};
      for (const int edge : edges_of[vertex]) items.push_back(vertices + (edge * colours) + colour);
      problem.add(items);
    }
  }
  return problem.take();
}

/// Colours. Each row and column of a square is one of some random words, and one square surely fits.
Matrix word_squares(int side, int letters, int words, Random& random) {
  std::vector<int> planted(side * side);
  for (int& letter : planted) letter = below(letters, random);
  Builder problem(2 * side, side * side);
  for (int line = 0; line < 2 * side; ++line) {
    for (const int word : permutation(words, random)) {
      std::vector<std::pair<int, int>> cells;
      for (int place = 0; place < side; ++place) {
        const int cell = line < side ? (line * side) + place : (place * side) + line - side;
        cells.emplace_back((2 * side) + cell, 1 + (word == 0 ? planted[cell] : below(letters, random)));
      }
      problem.add({line}, cells);
    }
  }
  return problem.take();
}

/// Colours. Each cell of a square board takes one of its own random tiles, whose edges must match those of
/// its neighbours. One way surely fits.
Matrix wang_tiles(int side, int colours, int tiles, Random& random) {
  const int cells = side * side;
  std::vector<int> planted(2 * cells);  // Each cell owns its right and its lower edge.
  for (int& colour : planted) colour = below(colours, random);
  Builder problem(cells, 2 * cells);
  for (int cell = 0; cell < cells; ++cell) {
    std::vector<int> edges = {cell, cells + cell};
    if (cell % side != 0) edges.push_back(cell - 1);
    if (cell >= side) edges.push_back(cells + cell - side);
    for (const int tile : permutation(tiles, random)) {
      std::vector<std::pair<int, int>> coloured;
      for (const int edge : edges)
        coloured.emplace_back(cells + edge, 1 + (tile == 0 ? planted[edge] : below(colours, random)));
      problem.add({cell}, coloured);
    }
  }
  return problem.take();
}

/// Random sets of a size, among which are some that cover each item so many times.
Matrix planted_sets(int items, int size, int options, std::uint32_t times, Random& random) {
  std::vector<std::vector<int>> sets;
  for (std::uint32_t time = 0; time < times; ++time) {
    const std::vector<int> order = permutation(items, random);
    for (auto first = order.begin(); first != order.end(); first += size)
      sets.emplace_back(first, first + size);
  }
  while (std::ssize(sets) < options) sets.emplace_back(permutation(items, random)).resize(size);
  random.shuffle(sets);
  Builder problem(items);
  for (int item = 0; item < items; ++item) problem.set_bounds(item, times, times);
  for (const std::vector<int>& set : sets) problem.add(set);
  return problem.take();
}

int pair_number(int a, int b) { return (std::max(a, b) * (std::max(a, b) - 1) / 2) + std::min(a, b); }

/// Sets of triples in which each pair of points is so many times.
Matrix triple_systems(int points, std::uint32_t times) {
  Builder problem(pair_number(points, 0));
  for (int a = 0; a < points; ++a) {
    for (int b = 0; b < a; ++b) {
      problem.set_bounds(pair_number(a, b), times, times);
      for (int c = 0; c < b; ++c) problem.add({pair_number(a, b), pair_number(a, c), pair_number(b, c)});
    }
  }
  return problem.take();
}

/// Each team meets each other once, and plays in every round.
Matrix round_robins(int teams) {
  const int games = pair_number(teams, 0);
  Builder problem(games + (teams * (teams - 1)));
  for (int a = 0; a < teams; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int round = 0; round + 1 < teams; ++round)
        problem.add({pair_number(a, b), games + (round * teams) + a, games + (round * teams) + b});
    }
  }
  return problem.take();
}

/// The edges of a random tree have different differences between the numbers at their ends.
Matrix graceful_labellings(int vertices, Random& random) {
  const int edges = vertices - 1;
  Builder problem(2 * edges, 2 * vertices);  // A vertex has a number for its colour, and a number a vertex.
  for (int edge = 0; edge < edges; ++edge) {
    const int child = edge + 1;
    const int parent = below(child, random);
    for (int pair = 0; pair < vertices * vertices; ++pair) {
      const int a = pair / vertices;
      const int b = pair % vertices;
      if (a == b) continue;
      problem.add({edge, edges + std::abs(a - b) - 1}, {{(2 * edges) + child, a + 1},
                                                        {(2 * edges) + parent, b + 1},
                                                        {(2 * edges) + vertices + a, child + 1},
                                                        {(2 * edges) + vertices + b, parent + 1}});
    }
  }
  return problem.take();
}

/// Queens on a torus.
Matrix modular_queens(int n) {
  Builder problem(4 * n);
  for (int square = 0; square < n * n; ++square) {
    const int row = square / n;
    const int column = square % n;
    problem.add({row, n + column, (2 * n) + ((row + column) % n), (3 * n) + ((n + row - column) % n)});
  }
  return problem.take();
}

}  // namespace

Matrix Family::member(std::uint64_t seed) const {
  Random random(seed);
  const Matrix matrix = make(random);
  return seed % 2 == 1 ? matrix : in_random_order(matrix, random);
}

std::vector<Family> families() {
  using enum Half;
  using enum Goal;
  return {
      {"pentominoes", tuning, count, [](Random& r) { return tiling(7, 9, 3, 5, 1, r); }},
      {"queens", tuning, count, [](Random& r) { return thinned(queens(16), 82, r); }},
      {"dominoes", tuning, count, [](Random& r) { return thinned(dominoes(22, 22), 97, r); }},
      {"latin-squares", tuning, count, [](Random& r) { return latin_completions(7, 2, r); }},
      {"word-squares", tuning, count, [](Random& r) { return word_squares(6, 14, 350, r); }},
      {"double-covers", tuning, count, [](Random& r) { return planted_sets(48, 4, 122, 2, r); }},
      {"colourings", tuning, count, [](Random& r) { return colourings(110, 480, 4, r); }},

      {"tetrominoes", judging, count, [](Random& r) { return tiling(5, 16, 0, 4, 4, r); }},
      {"langford", judging, count, [](Random& r) { return thinned(langford(16), 60, r); }},
      {"trominoes", judging, count, [](Random& r) { return tiling(13, 20, 14, 3, 0, r); }},
      {"triple-systems", judging, count, [](Random&) { return triple_systems(10, 2); }},
      {"wang-tiles", judging, count, [](Random& r) { return wang_tiles(13, 6, 27, r); }},
      {"graceful-trees", judging, count, [](Random& r) { return graceful_labellings(14, r); }},
      {"planted-sets", judging, count, [](Random& r) { return planted_sets(200, 5, 600, 1, r); }},

      {"latin-completion", tuning, first, [](Random& r) { return latin_completions(42, 1020, r); }},
      {"colouring", tuning, first, [](Random& r) { return colourings(400, 2400, 5, r); }},
      {"long-langford", tuning, first, [](Random& r) { return thinned(langford(120), 25, r); }},
      {"many-queens", tuning, first, [](Random& r) { return thinned(queens(200), 6, r); }},
      {"pentomino-floor", tuning, first, [](Random& r) { return tiling(15, 17, 15, 5, 4, r); }},
      {"triple-cover", tuning, first, [](Random& r) { return planted_sets(150, 3, 420, 3, r); }},

      {"round-robin", judging, first, [](Random& r) { return thinned(round_robins(26), 36, r); }},
      {"twofold-triples", judging, first, [](Random& r) { return thinned(triple_systems(31, 2), 40, r); }},
      {"graceful-tree", judging, first, [](Random& r) { return graceful_labellings(32, r); }},
      {"modular-queens", judging, first, [](Random& r) { return thinned(modular_queens(43), 80, r); }},
      {"tetromino-floor", judging, first,
       [](Random& r) { return thinned(tiling(12, 20, 0, 4, 12, r), 40, r); }},
      {"three-way-match", judging, first, [](Random& r) { return planted_sets(450, 3, 2700, 1, r); }},
  };
}

}  // namespace quadrille::bench
