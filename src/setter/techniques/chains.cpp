// Chains: suppose that a candidate is true, and follow one line of consequences until it proves false.
//
// The links alternate. A true candidate makes its rivals in a cell or unit false (a weak link), and a false
// one makes its only rival true (a strong link). A breadth-first search finds the shortest such chain.

#include <span>

#include "setter/techniques/techniques.hpp"

namespace quadrille::setter {
namespace {

using Node = std::int16_t;  // cell * 9 + digit
constexpr int kNodes = 729;
constexpr Node kNone = -1;

class ChainFinder {
 public:
  ChainFinder(const PencilGrid& grid, ChainKind kind) : grid_(grid), kind_(kind) {
    for (int cell = 0; cell < 81; ++cell) {
      for (const int digit : Bits(grid.digits_at(cell))) add_candidate(cell, digit);
    }
    for (const Node candidate : candidates_) add_links(candidate);
  }

  Found shortest() {
    Found best;
    for (const Node start : candidates_) {
      if (const Node last = search_from(start); last != kNone)
        best = Step{describe(last), {{start / 9, start % 9}}};
    }
    return best;
  }

 private:
  /// A weak link to `off`, and the strong link from there to `on`.
  struct Link {
    Node off;
    Node on;
  };

  /// Calls `visit(rival, is the only one)` for each rival in the cell, and in each unit.
  template <class Visit>
  void for_each_rival(int cell, int digit, const Visit& visit) const {
    const unsigned others = kind_ == ChainKind::one_digit ? 0 : grid_.digits_at(cell) & ~bit(digit);
    for (const int other : Bits(others)) visit(Node((cell * 9) + other), is_single(others));
    for (const int unit : units_of(cell)) {
      const unsigned positions = grid_.positions_of(digit, unit);
      const bool strong = kind_ != ChainKind::two_candidate_cells && count_bits(positions) == 2;
      for (const int position : Bits(positions)) {
        if (cell_at(unit, position) != cell) visit(Node((cell_at(unit, position) * 9) + digit), strong);
      }
    }
  }

  void add_candidate(int cell, int digit) {
    const auto node = static_cast<Node>((cell * 9) + digit);
    candidates_.push_back(node);
    for_each_rival(cell, digit, [&](Node rival, bool strong) {
      if (strong) only_rivals_[node][only_rival_counts_[node]++] = rival;
    });
  }

  void add_links(Node from) {
    first_link_[from] = links_.size();
    for_each_rival(from / 9, from % 9, [&](Node off, bool) {
      for (const Node on : std::span(only_rivals_[off]).first(only_rival_counts_[off])) {
        if (on != from) links_.push_back({off, on});
      }
    });
    end_link_[from] = links_.size();
  }

  [[nodiscard]] std::span<const Link> links_from(Node node) const {
    return {links_.data() + first_link_[node], links_.data() + end_link_[node]};
  }

  [[nodiscard]] bool are_rivals(Node a, Node b) const {
    return a / 9 == b / 9 ? kind_ != ChainKind::one_digit : a % 9 == b % 9 && peers_of(a / 9)[b / 9];
  }

  /// The true candidate that ends a chain against `start`, if that is shorter than the best so far.
  Node search_from(Node start) {
    std::bitset<kNodes> reached;
    reached.set(start);
    came_from_[start] = {kNone, kNone};
    queue_.assign(1, {start, 0});
    for (std::size_t next = 0; next < queue_.size() && queue_[next].second + 1 < best_length_; ++next) {
      const auto [node, length] = queue_[next];
      for (const Link link : links_from(node)) {
        if (reached[link.on]) continue;
        reached.set(link.on);
        came_from_[link.on] = {link.off, node};
        if (are_rivals(start, link.on)) {
          best_length_ = length + 1;
          return link.on;
        }
        queue_.emplace_back(link.on, length + 1);
      }
    }
    return kNone;
  }

  [[nodiscard]] std::string describe(Node last) const {
    const auto says = [](Node node, const char* verb) {
      return cell_name(node / 9) + verb + std::to_string((node % 9) + 1);
    };
    std::string consequences;
    Node node = last;
    for (; came_from_[node].on != kNone; node = came_from_[node].on) {
      consequences.insert(0, ", " + says(came_from_[node].off, " is not ") + ", " + says(node, " is "));
    }
    return "if " + says(node, " is ") + ", then" + consequences.substr(1) + ", which contradicts that";
  }

  const PencilGrid& grid_;
  ChainKind kind_;
  std::vector<Node> candidates_;
  std::array<std::array<Node, 4>, kNodes> only_rivals_{};  // In the cell, the row, the column or the box.
  std::array<std::uint8_t, kNodes> only_rival_counts_{};
  std::vector<Link> links_;
  std::array<std::uint32_t, kNodes> first_link_{};
  std::array<std::uint32_t, kNodes> end_link_{};
  std::array<Link, kNodes> came_from_{};
  std::vector<std::pair<Node, int>> queue_;  // With the links that led there.
  int best_length_ = kNodes;
};

}  // namespace

Found chain(const PencilGrid& grid, ChainKind kind) { return ChainFinder(grid, kind).shortest(); }

}  // namespace quadrille::setter
