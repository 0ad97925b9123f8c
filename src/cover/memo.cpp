// Counts by remembering subproblems, an idea from Knuth's DLX6.
//
// Different choices often leave the same problem behind, as when two sets of dominoes cover the same squares.
// The state of the items determines that problem, so it is the key under which the count is kept.

#include <bit>
#include <string>
#include <unordered_map>

#include "cover/solver.hpp"
#include "cover/tree.hpp"
#include "support/big.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

/// Packs the state of every item into as few bits as it needs.
class KeyWriter {
 public:
  explicit KeyWriter(const Matrix& matrix) : widths_(matrix.item_count, 1) {
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      widths_[item] = std::bit_width(matrix.bounds[item].upper);
    }
    for (std::size_t entry = 0; entry < matrix.colours.size(); ++entry) {
      std::uint8_t& width = widths_[matrix.items[entry]];
      width = std::max<std::uint8_t>(width, std::bit_width(std::uint64_t{matrix.colours[entry]} + 1));
    }
  }

  template <class Storage>
  const std::string& key_of(const Tree<Storage>& tree) {
    key_.clear();
    std::uint64_t pending = 0;
    unsigned pending_bits = 0;
    for (Item item = 0; item < widths_.size(); ++item) {
      pending |= state_of(tree, item) << pending_bits;
      for (pending_bits += widths_[item]; pending_bits >= 8; pending_bits -= 8, pending >>= 8U) {
        key_.push_back(static_cast<char>(pending));
      }
    }
    key_.push_back(static_cast<char>(pending));
    return key_;
  }

 private:
  /// Zero for an item that no longer matters. Forgetting its colour is what lets colourings share counts.
  template <class Storage>
  static std::uint64_t state_of(const Tree<Storage>& tree, Item item) {
    const Links<Storage>& links = tree.links();
    if (tree.is_covered(item)) return 0;
    if (item < links.matrix().primary_count()) return 1 + tree.uses(item);
    if (!links.has_options(item)) return 0;
    return 1 + std::uint64_t{tree.uses(item) == 0 ? kUncoloured : links.colour_of(links.first_node(item))};
  }

  std::vector<std::uint8_t> widths_;
  std::string key_;
};

/// Counts by key. When full it starts afresh, which keeps the subproblems nearest to the search.
class Memory {
 public:
  explicit Memory(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  [[nodiscard]] const Big* find(const std::string& key) const {
    const auto found = counts_.find(key);
    return found == counts_.end() ? nullptr : &found->second;
  }

  void remember(const std::string& key, const Big& count) {
    constexpr std::size_t kEntryOverhead = 144;  // The node, its bucket and the allocator's headers.
    const std::size_t bytes = kEntryOverhead + key.size() + (count.backend().size() * sizeof(std::uint64_t));
    if (bytes_ + bytes > max_bytes_) {
      counts_.clear();
      bytes_ = 0;
    }
    bytes_ += bytes;
    counts_.emplace(key, count);
  }

 private:
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::unordered_map<std::string, Big> counts_;
};

template <class Storage>
class MemoWalk {
 public:
  MemoWalk(Tree<Storage>& tree, std::size_t max_bytes)
      : tree_(tree), keys_(tree.links().matrix()), memory_(max_bytes) {}

  Tally run(const Job& job) {
    constexpr std::uint64_t kNodesBetweenReports = 1U << 16U;
    Meter meter(job);
    for (;;) {
      examine();
      if (job.limit != kUnlimited && total_ >= job.limit) break;
      while (tree_.depth() != 0 && tree_.exhausted()) close_level();
      if (tree_.depth() == 0 || !meter.spend()) break;
      tree_.advance();
      nodes_ += tree_.last_option() ? 1 : 0;
      if (meter.spent() % kNodesBetweenReports == 0) job.report(tree_.share_passed());
    }
    Tally tally{to_count(total_), meter.ending(), nodes_, guesses_};
    apply_limit(tally, job);
    return tally;
  }

 private:
  struct Subproblem {
    std::size_t depth;
    Big total_before;
  };

  /// Counts this node if it is a solution or is remembered, and otherwise opens it.
  void examine() {
    // A key does not show which options earlier branches ruled out. They cease to matter once their item is
    // covered, so the search stays with an item until then.
    const bool unfinished = tree_.depth() != 0 && !tree_.is_covered(tree_.deepest_item());
    const std::optional<Choice> choice = unfinished ? tree_.choice_of(tree_.deepest_item()) : tree_.choose();
    if (!choice) {
      ++total_;
      return;
    }
    if (choice->branches > 1 && !unfinished) {
      if (const Big* known = memory_.find(keys_.key_of(tree_))) {
        total_ += *known;
        return;
      }
      subproblems_.push_back({tree_.depth(), total_});
    }
    guesses_ += choice->branches > 1 ? 1 : 0;
    if (choice->branches != 0) tree_.open(*choice);
  }

  void close_level() {
    tree_.close();
    if (subproblems_.empty() || subproblems_.back().depth != tree_.depth()) return;
    tree_.restore();
    memory_.remember(keys_.key_of(tree_), total_ - subproblems_.back().total_before);
    subproblems_.pop_back();
  }

  Tree<Storage>& tree_;
  KeyWriter keys_;
  Memory memory_;
  std::vector<Subproblem> subproblems_;  // Those that are open, outermost first.
  Big total_;
  std::uint64_t nodes_ = 0;
  std::uint64_t guesses_ = 0;
};

class Memo final : public Solver {
 public:
  explicit Memo(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    if (visit) throw Unsupported("engine 'memo' only counts; 'dlx' can show solutions");
    return trees_.walk(matrix, [&](auto& tree) { return MemoWalk(tree, max_bytes_).run(job); });
  }

 private:
  std::size_t max_bytes_;
  Trees trees_;
};

}  // namespace

std::unique_ptr<Solver> make_memo(std::size_t max_bytes) { return std::make_unique<Memo>(max_bytes); }

}  // namespace quadrille::cover
