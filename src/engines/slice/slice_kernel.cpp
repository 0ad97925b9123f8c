// Bit-sliced search: hundreds of 9x9 searches at once, one in each bit of a vector register.
//
// A round infers for all lanes together, and then moves each lane on by one step of its own depth-first
// search: it branches, or it backtracks. A lane with nothing left takes the next puzzle or, when there is
// none, the oldest stacked node of a busy lane. So one large search fills all lanes too.

#include <array>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "engines/factories.hpp"
#include "engines/slice/branching.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using engines::Answers;
using engines::Batch;
using engines::Request;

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
    inference_.restart();
    stopwatch_ = {};
    charged_ = 0;
    while (!check_interrupt() && fill_idle_lanes()) {
      const LaneSet worked = busy_;
      run_round();
      if (std::isfinite(request.budget.seconds)) charge_time(worked);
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
  /// Nearly every node needs two sweeps. A further one costs a fifth of a round, and spares some of the lanes
  /// that are still moving a whole one, so it pays while they are this many in a hundred.
  static constexpr int kPercentToSweepOn = 30;

  /// The search of one puzzle, which may spread over many lanes.
  struct Search {
    std::uint64_t solutions = 0;
    std::uint64_t guesses = 0;
    double seconds = 0;                // Its lanes' share of the rounds so far.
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
    working_ = to_vector(busy_);
    inference_.find_singles(lanes_);
    const Findings found = infer();
    const Vector ready = found.unsolved & ~(found.dead | found.moving);
    const Vector with_pair = count_busy(ready) == 0
                                 ? Vector{}
                                 : choose_branch_cells(inference_.singles(), inference_.pairs(), lanes_);
    const LaneSet dead = to_set(found.dead);
    const LaneSet solved = to_set(~(found.dead | found.fresh | found.unsolved));
    // Branching on a pair is cheap enough not to wait for what new hidden singles may bring.
    const LaneSet stuck = to_set(ready & (with_pair | ~found.fresh));
    const LaneSet has_pair = to_set(with_pair);
    inference_.settle(lanes_);
    lanes_.take_apart();

    for (unsigned word = 0; word < busy_.size(); ++word) {
      const std::uint64_t busy = busy_[word];
      const unsigned first = word * 64;
      for (const unsigned i : Bits(busy & solved[word])) accept_solution(first + i);
      const std::uint64_t paid = pay_for_guesses(first, busy & stuck[word]);
      const std::uint64_t emptied = backtrack(first, busy & (solved[word] | dead[word]));
      busy_[word] = busy & ~emptied & (paid | ~stuck[word]);
      branch_on_pairs(first, paid & has_pair[word]);
      for (const unsigned i : Bits(paid & ~has_pair[word])) branch_on_item(first + i);
    }
  }

  Findings infer() {
    const int busy = count_busy(~Vector{});
    for (Findings found = inference_.sweep_twice(lanes_);; found = inference_.sweep_again(lanes_)) {
      const Vector unsettled = (found.moving | (found.fresh & ~found.unsolved)) & ~found.dead;
      if (100 * count_busy(unsettled) <= kPercentToSweepOn * busy) return found;
    }
  }

  [[nodiscard]] QUADRILLE_INLINE int count_busy(Vector among) const { return size_of(among & working_); }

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

  // The next three take a set of the 64 lanes from `first`. Each is a short loop of its own, in which no lane
  // waits for the one before.

  /// Returns the lanes that have nothing left to try.
  [[gnu::noinline]] std::uint64_t backtrack(unsigned first, std::uint64_t set) {
    const Search* const searches = searches_.data();
    const Level* const stack = stack_;
    std::uint64_t emptied = 0;
    for (const unsigned i : Bits(set)) {
      const Lane state = lane_[first + i];
      const std::uint64_t is_empty = state.top == state.bottom ? 1 : 0;
      const std::uint64_t has_ended = searches[state.puzzle].ending != Ending::finished ? 1 : 0;
      emptied |= (is_empty | has_ended) << i;
    }
    for (const unsigned i : Bits(set & ~emptied))
      lanes_.write(first + i, stack[--lane_[first + i].top][first + i]);
    return emptied;
  }

  /// Returns the lanes whose searches may go on.
  [[gnu::noinline]] std::uint64_t pay_for_guesses(unsigned first, std::uint64_t set) {
    Search* const searches = searches_.data();
    const std::uint64_t most = request_->budget.max_nodes;
    for (const unsigned i : Bits(set)) {
      Search& search = searches[lane_[first + i].puzzle];
      if (search.ending != Ending::finished || search.guesses == most) [[unlikely]] {
        end(search, Ending::budget);
        set ^= bit(i);
      } else {
        ++search.guesses;
      }
    }
    return set;
  }

  [[gnu::noinline]] void branch_on_pairs(unsigned first, std::uint64_t set) {
    Level* const stack = stack_;
    std::array<Node*, 64> others;
    for (const unsigned i : Bits(set)) others[i] = &stack[lane_[first + i].top++][first + i];
    for (const unsigned i : Bits(set)) {
      const unsigned lane = first + i;
      Node& other = *others[i];
      const unsigned cell = lanes_.byte(lane, Node::kBranchCell);
      const unsigned digits = lanes_.byte(lane, cell);  // Of two digits, the lower is never the ninth.
      lanes_.read(lane, other);
      other.bytes[cell] = digits & (digits - 1);
      lanes_.place(lane, {cell, static_cast<unsigned>(std::countr_zero(digits)) % 8});
    }
  }

  [[gnu::noinline]] void branch_on_item(unsigned lane) {
    Node& other = stack_[lane_[lane].top++][lane];
    lanes_.read(lane, other);
    const Guess guess = ItemChooser(other.places()).choose();
    other.remove(guess);
    lanes_.place(lane, guess);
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

  /// Shares the last round's time between the lanes that worked in it.
  void charge_time(const LaneSet& worked) {
    const double now = stopwatch_.seconds();
    const double share = (now - std::exchange(charged_, now)) / size_of(working_);
    for (unsigned word = 0; word < worked.size(); ++word) {
      for (const unsigned i : Bits(worked[word])) {
        Search& search = searches_[lane_[(word * 64) + i].puzzle];
        search.seconds += share;
        if (search.seconds >= request_->budget.seconds && has_bit(busy_[word], i))
          end(search, Ending::budget);
      }
    }
  }

  static void end(Search& search, Ending ending) {
    if (search.ending == Ending::finished) search.ending = ending;
  }
  [[nodiscard]] bool is_busy(unsigned lane) const { return has_bit(busy_[lane / 64], lane % 64); }

  Lanes lanes_;
  Inference inference_{};
  Vector working_{};  // The busy lanes, in sliced form.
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
  double charged_ = 0;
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
