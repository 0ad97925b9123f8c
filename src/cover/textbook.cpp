// Algorithm X as Knuth first gave it ("Dancing Links", 2000), written to be read: see docs/dancing-links.md.
// `dlx` is this search, tuned, and the tests hold it to the same nodes and solutions in the same order.

#include <algorithm>
#include <deque>

#include "cover/searcher.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

/// One use of an item by an option, or the header of an item. It lies on two circular lists, and starts
/// alone.
struct Node {
  Node* left = this;  // Across: the nodes of one option, or the headers of the uncovered primary items.
  Node* right = this;
  Node* up = this;  // Down: an item's header, and a node of each option that may still cover it.
  Node* down = this;
  Node* item = this;     // The header above.
  std::size_t size = 0;  // In a header: the nodes below.
  Label option = 0;
};

// The dance: a node that leaves a list keeps its own links, and so can step back in.
void leave_row(Node* x) { x->left->right = x->right, x->right->left = x->left; }
void enter_row(Node* x) { x->left->right = x, x->right->left = x; }
void leave_column(Node* x) { x->up->down = x->down, x->down->up = x->up, --x->item->size; }
void enter_column(Node* x) { x->up->down = x, x->down->up = x, ++x->item->size; }

/// Takes an item off the list of those to be covered, and hides its options from every other item.
void cover(Node* item) {
  leave_row(item);
  for (Node* option = item->down; option != item; option = option->down) {
    for (Node* x = option->right; x != option; x = x->right) leave_column(x);
  }
}

/// The same steps backwards, so that each node finds its neighbours as it left them.
void uncover(Node* item) {
  for (Node* option = item->up; option != item; option = option->up) {
    for (Node* x = option->left; x != option; x = x->left) enter_column(x);
  }
  enter_row(item);
}

class AlgorithmX {
 public:
  AlgorithmX(const Matrix& matrix, const Job& job, const Visitor& visit)
      : nodes_(matrix.item_count), limit_(job.limit), visit_(visit), meter_(job) {
    // A secondary item is on no list of headers: it can be covered, but is never chosen.
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      if (matrix.bounds[item] != kCovered) append_to_row(&nodes_[item], &root_);
    }
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
      const std::size_t first = nodes_.size();
      for (const Item item : matrix.option(option)) {
        Node* const x = &nodes_.emplace_back();
        x->option = matrix.labels[option];
        append_to_row(x, &nodes_[first]);
        append_to_column(x, &nodes_[item]);
      }
    }
  }

  Tally run() {
    search();
    return {solutions_, meter_.ending(), meter_.spent(), guesses_};
  }

 private:
  void search() {
    if (root_.right == &root_) {  // No item is left, so the chosen options are a solution.
      ++solutions_;
      if ((visit_ && !visit_(chosen_)) || solutions_ >= limit_) meter_.reach_limit();
      return;
    }
    Node* const item = item_with_fewest_options();
    if (item->size > 1) ++guesses_;
    cover(item);
    for (Node* option = item->down; option != item && may_go_on(); option = option->down) {
      chosen_.push_back(option->option);
      for (Node* x = option->right; x != option; x = x->right) cover(x->item);
      search();
      for (Node* x = option->left; x != option; x = x->left) uncover(x->item);
      chosen_.pop_back();
    }
    uncover(item);
  }

  Node* item_with_fewest_options() {
    Node* best = root_.right;
    for (Node* item = best->right; item != &root_; item = item->right) {
      if (item->size < best->size) best = item;
    }
    return best;
  }

  bool may_go_on() { return meter_.ending() == Ending::finished && meter_.spend(); }

  static void append_to_row(Node* x, Node* first) { x->left = first->left, x->right = first, enter_row(x); }
  static void append_to_column(Node* x, Node* item) {
    x->up = item->up, x->down = x->item = item, enter_column(x);
  }

  Node root_;
  std::deque<Node> nodes_;  // The headers, then the rest. A deque never moves them.
  std::vector<Label> chosen_;
  std::uint64_t limit_;
  const Visitor& visit_;
  Meter meter_;
  std::uint64_t solutions_ = 0;
  std::uint64_t guesses_ = 0;
};

class Textbook final : public Searcher {
  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    constexpr std::size_t kDeepestRecursion = 5000;
    if (!matrix.is_plain())
      throw Unsupported("engine 'textbook' takes no colours or multiplicities; 'dlx' does");
    if (matrix.primary_count() > kDeepestRecursion && matrix.most_options_in_a_solution() > kDeepestRecursion)
      throw Unsupported("the problem is too deep for the recursion of engine 'textbook'; 'dlx' can do it");
    return AlgorithmX(matrix, job, visit).run();
  }
};

}  // namespace

std::unique_ptr<Searcher> make_textbook() { return std::make_unique<Textbook>(); }

}  // namespace quadrille::cover
