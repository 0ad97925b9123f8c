// Bit-sliced search: hundreds of 9x9 searches at once, one in each bit of a vector register.
//
// A round infers for all lanes together, and then moves each lane on by one step of its own depth-first
// search: it branches, or it backtracks. A lane with nothing left takes the next puzzle or, when there is
// none, the oldest stacked node of a busy lane. So one large search fills all lanes too.

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "engines/factories.hpp"
#include "engines/slice/branching.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using engines::Answers;
using engines::Batch;
using engines::Request;

using LaneSet = std::array<std::uint64_t, kLanes / 64>;

QUADRILLE_INLINE LaneSet to_set(Vector lanes) {
  LaneSet set;
  std::memcpy(set.data(), &lanes, sizeof set);
  return set;
}

class Slice final : public engines::Engine {
 public:
  void search(const Batch& batch, const Request& request, Answers& answers) override {
    answers.reset(batch, request);
    batch_ = &batch;
    request_ = &request;
    answers_ = &answers;
    searches_.assign(batch.size(), {});
    next_puzzle_ = 0;
    busy_ = {};
    stopwatch_ = {};
    now_ = 0;
    while (!check_interrupt() && fill_idle_lanes()) {
      run_round();
      if (std::isfinite(request.budget.seconds)) check_clock();
    }
    for (std::size_t index = 0; index < batch.size(); ++index) {
      Tally& tally = answers.tally(index);
      tally.solutions = searches_[index].solutions;
      tally.ending = searches_[index].ending;
      tally.nodes = std::nullopt;
      tally.guesses = searches_[index].guesses;
    }
  }

 private:
  /// More would be wasted on the lanes that have already settled or died; fewer would cost extra rounds.
  static constexpr int kSweeps = 3;

  /// The search of one puzzle, which may spread over many lanes.
  struct Search {
    std::uint64_t solutions = 0;
    std::uint64_t guesses = 0;
    float started = 0;
    Ending ending = Ending::finished;  // Anything else tells its lanes to drop it.
  };

  /// The branches that a lane has yet to try are stack_[bottom] to stack_[top - 1]. Each was pushed when the
  /// lane filled a cell that is still filled, so `top` cannot pass the number of cells.
  struct Lane {
    std::uint32_t puzzle;
    std::uint16_t bottom;
    std::uint16_t top;
  };

  void run_round() {
    lanes_.slice();
    const Findings found = inference_.run(lanes_, kSweeps);
    const Vector at_rest = ~found.dead & ~found.moving;
    const LaneSet dead = to_set(found.dead);
    const LaneSet solved = to_set(at_rest & ~found.unsolved);
    const LaneSet stuck = to_set(at_rest & found.unsolved);
    const LaneSet has_pair = to_set(choose_branch_cells(inference_.singles(), inference_.pairs(), lanes_));
    lanes_.take_apart();

    for (unsigned word = 0; word < busy_.size(); ++word) {
      const std::uint64_t busy = busy_[word];
      const unsigned first = word * 64;
      for (const unsigned i : Bits(busy & solved[word])) accept_solution(first + i);
      for (const unsigned i : Bits(busy & (solved[word] | dead[word]))) backtrack(first + i);
      for (const unsigned i : Bits(busy & stuck[word])) branch(first + i, has_bit(has_pair[word], i));
    }
  }

  QUADRILLE_INLINE void accept_solution(unsigned lane) {
    const std::uint32_t puzzle = lane_[lane].puzzle;
    Search& search = searches_[puzzle];
    if (search.ending != Ending::finished) return;
    const std::uint64_t which = search.solutions++;
    if (search.solutions >= request_->limit) search.ending = Ending::limit;
    if (which >= request_->keep && !request_->visit) return;

    Node node;
    lanes_.read(lane, node);
    if (which < request_->keep) node.store_solution(answers_->solution(puzzle, which));
    if (request_->visit) {
      std::array<Value, kCells> solution;
      node.store_solution(solution);
      if (!request_->visit(solution)) search.ending = Ending::limit;
    }
  }

  QUADRILLE_INLINE void backtrack(unsigned lane) {
    Lane& state = lane_[lane];
    if (state.top == state.bottom || searches_[state.puzzle].ending != Ending::finished) {
      release(lane);
    } else {
      lanes_.write(lane, stack_[--state.top][lane]);
    }
  }

  QUADRILLE_INLINE void branch(unsigned lane, bool has_pair) {
    Lane& state = lane_[lane];
    Search& search = searches_[state.puzzle];
    if (search.ending != Ending::finished || search.guesses == request_->budget.max_nodes) [[unlikely]] {
      end(search, Ending::budget);
      release(lane);
      return;
    }
    ++search.guesses;
    Node& other = stack_[state.top++][lane];
    lanes_.read(lane, other);
    if (has_pair) [[likely]] {
      const unsigned cell = lanes_.byte(lane, Node::kBranchCell);
      const unsigned digits = lanes_.byte(lane, cell);  // Of two digits, the lower is never the ninth.
      other.bytes[cell] = digits & (digits - 1);
      lanes_.place(lane, {cell, static_cast<unsigned>(std::countr_zero(digits)) % 8});
    } else {
      const Guess guess = ItemChooser(other.places()).choose();
      other.remove(guess);
      lanes_.place(lane, guess);
    }
  }

  /// Returns whether any lane is busy.
  bool fill_idle_lanes() {
    unsigned donor = 0;
    std::uint64_t any_busy = 0;
    for (unsigned word = 0; word < busy_.size(); ++word) {
      for (const unsigned i : Bits(~busy_[word])) {
        const unsigned lane = (word * 64) + i;
        if (next_puzzle_ < searches_.size()) {
          start_puzzle(lane);
        } else if (!steal(lane, donor)) {
          break;
        }
        busy_[word] |= bit(i);
      }
      any_busy |= busy_[word];
    }
    return any_busy != 0;
  }

  QUADRILLE_INLINE void start_puzzle(unsigned lane) {
    Node node;
    node.load((*batch_)[next_puzzle_]);
    lanes_.write(lane, node);
    searches_[next_puzzle_].started = now_;
    lane_[lane] = {next_puzzle_++, 0, 0};
  }

  /// Takes the oldest node, which has the most below it, of the first lane from `donor` on that has one.
  QUADRILLE_INLINE bool steal(unsigned lane, unsigned& donor) {
    for (; donor < kLanes; ++donor) {
      Lane& giver = lane_[donor];
      if (giver.bottom == giver.top || !is_busy(donor)) continue;
      lanes_.write(lane, stack_[giver.bottom++][donor++]);
      lane_[lane] = {giver.puzzle, 0, 0};
      return true;
    }
    return false;
  }

  bool check_interrupt() {
    if (!interrupted(request_->budget)) return false;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if (is_busy(lane)) end(searches_[lane_[lane].puzzle], Ending::interrupted);
    }
    for (; next_puzzle_ < searches_.size(); ++next_puzzle_) end(searches_[next_puzzle_], Ending::interrupted);
    return true;
  }

  void check_clock() {
    now_ = static_cast<float>(stopwatch_.seconds());
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if (!is_busy(lane)) continue;
      Search& search = searches_[lane_[lane].puzzle];
      if (now_ - search.started >= request_->budget.seconds) end(search, Ending::budget);
    }
  }

  static void end(Search& search, Ending ending) {
    if (search.ending == Ending::finished) search.ending = ending;
  }
  [[nodiscard]] bool is_busy(unsigned lane) const { return has_bit(busy_[lane / 64], lane % 64); }
  void release(unsigned lane) { busy_[lane / 64] &= ~bit(lane % 64); }

  Lanes lanes_;
  Inference inference_{};
  LaneSet busy_{};
  std::array<Lane, kLanes> lane_{};
  // Left uninitialised, so that the deep levels cost no memory until a search reaches them.
  using Level = std::array<Node, kLanes>;
  std::unique_ptr<std::array<Level, kCells>> stack_memory_ =
      std::make_unique_for_overwrite<std::array<Level, kCells>>();
  Level* stack_ = stack_memory_->data();

  const Batch* batch_ = nullptr;
  const Request* request_ = nullptr;
  Answers* answers_ = nullptr;
  std::vector<Search> searches_;
  std::uint32_t next_puzzle_ = 0;
  Stopwatch stopwatch_;
  float now_ = 0;
};

std::unique_ptr<engines::Engine> make() { return std::unique_ptr<engines::Engine>(new Slice()); }

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::engines {

template <>
std::unique_ptr<Engine> make_slice_kernel<QUADRILLE_SET::kSet>() {
  return QUADRILLE_SET::make();
}

}  // namespace quadrille::engines
