// A problem becomes a graph with a vertex for each item, each option, and each colour of each item. An option
// is joined to its items, or to their colours, and a colour to its item. Only vertices of one *kind* may be
// mapped to each other: options, colours, secondary items, or primary items with equal bounds.

#include "cover/orbits/symmetry.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#if QUADRILLE_HAS_NAUTY

#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier): nauty's headers are C.
#include <nausparse.h>
#include <traces.h>

static_assert(HAVE_TLS, "nauty must be configured with --enable-tls, since threads call it at once");

namespace quadrille::cover::orbits {
namespace {

/// In nauty's sparse form. The options are the first vertices, then come the items, then the colours.
struct Graph {
  explicit Graph(const Matrix& matrix) : degrees(matrix.option_count() + matrix.item_count) {
    const int first_item = static_cast<int>(matrix.option_count());
    std::vector<std::pair<int, int>> edges;
    edges.reserve(matrix.items.size());
    std::map<std::pair<Item, Colour>, int> colours;
    for (int option = 0; option < first_item; ++option) {
      for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
        int target = first_item + static_cast<int>(matrix.items[entry]);
        if (matrix.colour_at(entry) != kUncoloured) {
          const auto [colour, is_new] = colours.try_emplace({matrix.items[entry], matrix.colour_at(entry)},
                                                            degrees.size() + colours.size());
          if (is_new) edges.emplace_back(colour->second, target);
          target = colour->second;
        }
        edges.emplace_back(option, target);
      }
    }
    degrees.resize(degrees.size() + colours.size());
    for (const auto& [from, to] : edges) ++degrees[from], ++degrees[to];
    starts.resize(degrees.size());
    std::exclusive_scan(degrees.begin(), degrees.end(), starts.begin(), std::size_t{0});
    neighbours.resize(2 * edges.size());
    std::vector<std::size_t> next = starts;
    for (const auto& [from, to] : edges) neighbours[next[from]++] = to, neighbours[next[to]++] = from;
  }

  sparsegraph view() {
    return {neighbours.size(),
            starts.data(),
            static_cast<int>(degrees.size()),
            degrees.data(),
            neighbours.data(),
            nullptr,
            starts.size(),
            degrees.size(),
            neighbours.size(),
            0};
  }

  std::vector<int> degrees;
  std::vector<std::size_t> starts;
  std::vector<int> neighbours;
};

/// No primary item has an upper bound of zero, which leaves those pairs to the other kinds.
std::pair<std::uint32_t, std::uint32_t> kind_of(const Matrix& matrix, std::uint32_t vertex) {
  if (vertex < matrix.option_count()) return {0, 0};
  const Item item = vertex - matrix.option_count();
  if (item < matrix.primary_count()) return {matrix.bounds[item].upper, matrix.bounds[item].lower};
  return {0, item < matrix.item_count ? 1 : 2};
}

/// Seven bits to a byte, with the top bit set in all but the last.
void append_number(std::string& text, std::uint32_t number) {
  for (; number >= 0x80U; number >>= 7U) text += static_cast<char>(number | 0x80U);
  text += static_cast<char>(number);
}

/// The vertices in this order: the kinds, and each vertex's earlier neighbours as gaps.
std::string describe(const Matrix& matrix, const Graph& graph, const std::vector<int>& order) {
  std::vector<int> place(order.size());
  for (std::size_t index = 0; index < order.size(); ++index) place[order[index]] = static_cast<int>(index);
  std::string text;
  append_number(text, matrix.option_count());
  std::vector<int> earlier;
  for (const int vertex : std::span(order).subspan(matrix.option_count())) {
    earlier.clear();
    for (const int neighbour :
         std::span(graph.neighbours).subspan(graph.starts[vertex], graph.degrees[vertex])) {
      if (place[neighbour] < place[vertex]) earlier.push_back(place[neighbour]);
    }
    std::ranges::sort(earlier);
    std::adjacent_difference(earlier.begin(), earlier.end(), earlier.begin());
    const auto [upper, lower] = kind_of(matrix, vertex);
    for (const std::uint32_t number : {upper, lower, static_cast<std::uint32_t>(earlier.size())})
      append_number(text, number);
    for (const int gap : earlier) append_number(text, gap);
  }
  return text;
}

/// Traces ends the process if it cannot allocate. So this throws std::bad_alloc unless there is room for
/// several times what it usually takes.
void check_room_for(const Graph& graph) {
  void* volatile room = ::operator new((std::size_t{4} << 20U) + (2048 * graph.degrees.size()) +
                                       (64 * graph.neighbours.size()));
  ::operator delete(room);
}

}  // namespace

bool has_nauty() { return true; }

SymmetryFinder::~SymmetryFinder() {
  if (!used_) return;
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
}

Symmetries SymmetryFinder::find(const Matrix& matrix) {
  used_ = true;
  Graph graph(matrix);
  const std::size_t size = graph.degrees.size();
  const auto kind = [&](int vertex) { return kind_of(matrix, vertex); };
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(std::span(order).subspan(matrix.option_count()), {}, kind);
  std::vector<int> kind_goes_on(size);
  for (std::size_t index = 0; index + 1 < size; ++index)
    kind_goes_on[index] = kind(order[index]) == kind(order[index + 1]) ? 1 : 0;

  Graph relabelled = graph;  // Traces needs room for it, although its order is all that is wanted.
  sparsegraph in = graph.view();
  sparsegraph out = relabelled.view();
  std::vector<int> orbits(size);
  DEFAULTOPTIONS_TRACES(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  TracesStats stats;
  check_room_for(graph);
  Traces(&in, order.data(), kind_goes_on.data(), orbits.data(), &options, &stats, &out);

  Symmetries found{describe(matrix, graph, order), {orbits.begin(), orbits.begin() + matrix.option_count()}};
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option)
    found.any = found.any || found.orbit_of[option] != option;
  return found;
}

}  // namespace quadrille::cover::orbits

#else

#include "quadrille/search.hpp"

namespace quadrille::cover::orbits {

bool has_nauty() { return false; }

SymmetryFinder::~SymmetryFinder() = default;

Symmetries SymmetryFinder::find(const Matrix& /*matrix*/) {
  used_ = true;
  throw Unsupported("this build has no nauty");
}

}  // namespace quadrille::cover::orbits

#endif
