// Bit-sliced search: hundreds of 9x9 searches at once, one in each bit of a vector register.
//
// A round infers for all lanes together, and then moves each lane on by one step of its own depth-first
// search: it branches, or it backtracks. A lane with nothing left takes the next puzzle or, when there is
// none, the oldest stacked node of a busy lane. So one large search fills all lanes too.
//
// Those steps need the lanes taken apart, which costs as much as the inference. So while enough lanes can
// branch by a handover instead, the round goes on in sliced form.

#include <array>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "engines/factories.hpp"
#include "engines/slice/branching.hpp"
#include "engines/slice/handover.hpp"
#include "engines/slice/stacks.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using engines::Answers;
using engines::Batch;
using engines::Request;

class Slice final : public engines::SteppedEngine {
 public:
  void search(const Batch& batch, const Request& request, Answers& answers) override {
    begin(batch, request, answers);
    while (step()) {
    }
    for (std::size_t index = 0; index < batch.size(); ++index) answers.tally(index) = tally_of(index);
  }

  void begin(const Batch& batch, const Request& request, Answers& answers) override {
    answers.reset(batch, request);
    batch_ = &batch;
    request_ = &request;
    answers_ = &answers;
    searches_.assign(batch.size(), {});
    next_puzzle_ = 0;
    busy_ = {};
    stacks_.clear();
    inference_.restart();
    stopwatch_ = {};
    charged_ = 0;
  }

  bool step() override {
    if (check_interrupt() || !fill_idle_lanes()) return false;
    run_round();
    return true;
  }

  [[nodiscard]] Tally tally_of(std::size_t puzzle) const override {
    return {searches_[puzzle].solutions, searches_[puzzle].ending, std::nullopt, searches_[puzzle].guesses};
  }

 private:
  /// Nearly every node needs two sweeps. A further one costs a fifth of a round, and spares some of the lanes
  /// that are still moving a whole one, so it pays while they are this many in a hundred.
  static constexpr int kPercentToSweepOn = 30;
  /// A handover pays if it leaves this many lanes in a hundred with new work.
  static constexpr int kPercentToHandOver = 70;
  /// Budgets, interrupts and solutions wait for the end of a round.
  static constexpr int kMostHandovers = 16;

  /// The search of one puzzle, which may spread over many lanes.
  struct Search {
    std::uint64_t solutions = 0;
    std::uint64_t guesses = 0;
    double seconds = 0;                // Its lanes' share of the rounds so far.
    Ending ending = Ending::finished;  // Anything else tells its lanes to drop it.
  };

  /// What each busy lane must do next.
  struct Steps {
    Vector dead;
    Vector solved;
    Vector stuck;      ///< It must branch.
    Vector with_pair;  ///< Of those: it has a branch cell.
  };

  void run_round() {
    lanes_.slice();
    inference_.find_singles(lanes_);
    Vector busy = to_vector(busy_);
    Steps steps = infer(busy);
    for (int count = 0; count < kMostHandovers && hand_over(steps, busy, count == 0); ++count)
      steps = infer(busy);

    if (size_of(steps.with_pair) != 0) number_branch_cells(inference_.pairs(), lanes_);
    inference_.settle(lanes_);
    lanes_.take_apart();
    busy_ = to_set(busy);
    if (std::isfinite(request_->budget.seconds)) charge_time(size_of(busy), to_set(steps.stuck));
    take(steps);
  }

  [[gnu::noinline]] Steps infer(Vector busy) {
    Findings found = inference_.sweep_twice(lanes_);
    while (100 * size_of(busy & found.unsettled()) > kPercentToSweepOn * size_of(busy))
      found = inference_.sweep_again(lanes_);
    const Vector ready = busy & found.unsolved & ~(found.dead | found.moving);
    const Vector with_pair = size_of(ready) == 0
                                 ? Vector{}
                                 : ready & choose_branch_cells(inference_.singles(), inference_.pairs());
    // Branching on a pair is cheap enough not to wait for what new hidden singles may bring.
    return {.dead = busy & found.dead,
            .solved = busy & ~(found.dead | found.fresh | found.unsolved),
            .stuck = with_pair | (ready & ~found.fresh),
            .with_pair = with_pair};
  }

  /// Returns false, and does nothing, if it would not pay.
  [[gnu::noinline]] bool hand_over(const Steps& steps, Vector& busy, bool stacks_have_changed) {
    // It tries both branches at once, which is a waste if the first solution ends the search.
    if (!kHandoverPays || request_->limit == 1) return false;
    const Vector free = steps.dead | ~busy;
    const int moving = size_of(~(free | steps.solved | steps.stuck));
    const int needed = std::max((int{kLanes} * kPercentToHandOver / 100 - moving) / 2, int{kLanes} / 8);
    if (size_of(steps.with_pair) < needed || size_of(free) < needed) return false;
    const Handover handover(to_words(steps.with_pair), to_words(free));
    if (size_of(handover.takers()) < needed || (stacks_have_changed && !stacks_.have_room())) return false;

    Search* const searches = searches_.data();
    const std::uint64_t most = request_->budget.max_nodes;
    handover.for_each([&](unsigned giver, unsigned taker) {
      const std::uint32_t puzzle = stacks_.puzzle(giver);
      stacks_.turn_to(taker, puzzle);
      pay_for_guess(searches[puzzle], most);
    });
    handover.apply(inference_.pairs(), lanes_, inference_.singles());
    busy |= handover.takers();
    return true;
  }

  void take(const Steps& steps) {
    const LaneSet dead = to_set(steps.dead);
    const LaneSet solved = to_set(steps.solved);
    const LaneSet stuck = to_set(steps.stuck);
    const LaneSet with_pair = to_set(steps.with_pair);
    for (unsigned word = 0; word < kWords; ++word) {
      const unsigned first = word * 64;
      for (const unsigned i : Bits(solved[word])) accept_solution(first + i);
      const std::uint64_t paid = pay_for_guesses(first, stuck[word]);
      busy_[word] &= ~backtrack(first, solved[word] | dead[word] | (stuck[word] & ~paid));
      branch_on_pairs(first, paid & with_pair[word]);
      for (const unsigned i : Bits(paid & ~with_pair[word])) branch_on_item(first + i);
    }
  }

  QUADRILLE_INLINE void accept_solution(unsigned lane) {
    const std::uint32_t puzzle = stacks_.puzzle(lane);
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
    std::uint64_t emptied = 0;
    for (const unsigned i : Bits(set)) {
      stacks_.drop_own_if(searches[stacks_.puzzle(first + i)].ending != Ending::finished, first + i);
      emptied |= (stacks_.is_empty(first + i) ? std::uint64_t{1} : 0) << i;
    }
    for (const unsigned i : Bits(set & ~emptied)) lanes_.write(first + i, stacks_.pop(first + i));
    return emptied;
  }

  /// Returns the lanes whose searches may go on.
  [[gnu::noinline]] std::uint64_t pay_for_guesses(unsigned first, std::uint64_t set) {
    Search* const searches = searches_.data();
    const std::uint64_t most = request_->budget.max_nodes;
    for (const unsigned i : Bits(set)) {
      if (!pay_for_guess(searches[stacks_.puzzle(first + i)], most)) set ^= bit(i);
    }
    return set;
  }

  [[gnu::noinline]] void branch_on_pairs(unsigned first, std::uint64_t set) {
    std::array<Node*, 64> others;
    for (const unsigned i : Bits(set)) {
      others[i] = &stacks_.push(first + i);
      __builtin_prefetch(&others[i]->bytes.front(), 1);
      __builtin_prefetch(&others[i]->bytes.back(), 1);
    }
    for (const unsigned i : Bits(set)) {
      const unsigned lane = first + i;
      Node& other = *others[i];
      const unsigned cell = lanes_.byte(lane, Node::kBranchCell);
      const unsigned digits = lanes_.byte(lane, cell);  // Of two digits, the lower is never the ninth.
      lanes_.read(lane, other);
      other.set_puzzle(stacks_.puzzle(lane));
      other.bytes[cell] = digits & (digits - 1);
      lanes_.place(lane, {cell, static_cast<unsigned>(std::countr_zero(digits)) % 8});
    }
  }

  [[gnu::noinline]] void branch_on_item(unsigned lane) {
    Node& other = stacks_.push(lane);
    lanes_.read(lane, other);
    other.set_puzzle(stacks_.puzzle(lane));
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
        stacks_.clear(lane);
        if (next_puzzle_ < searches_.size()) {
          start_puzzle(lane);
        } else if (!steal(lane, donor)) {
          continue;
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
    stacks_.turn_to(lane, next_puzzle_++);
  }

  /// From the first lane, from `donor` on, that has a node to spare.
  QUADRILLE_INLINE bool steal(unsigned lane, unsigned& donor) {
    while (donor < kLanes && stacks_.is_empty(donor)) ++donor;
    if (donor == kLanes) return false;
    const Node& node = stacks_.steal(donor++);
    lanes_.write(lane, node);
    stacks_.turn_to(lane, node.puzzle());
    return true;
  }

  bool check_interrupt() {
    if (!interrupted(request_->budget)) return false;
    for (unsigned word = 0; word < kWords; ++word) {
      for (const unsigned i : Bits(busy_[word])) {
        const unsigned lane = (word * 64) + i;
        end(searches_[stacks_.puzzle(lane)], Ending::interrupted);
        while (!stacks_.is_empty(lane)) end(searches_[stacks_.steal(lane).puzzle()], Ending::interrupted);
      }
    }
    for (; next_puzzle_ < searches_.size(); ++next_puzzle_) end(searches_[next_puzzle_], Ending::interrupted);
    return true;
  }

  /// Shares the round's time between the busy lanes. A search that has had its time may branch no more.
  void charge_time(int busy, const LaneSet& stuck) {
    const double now = stopwatch_.seconds();
    const double share = (now - std::exchange(charged_, now)) / busy;
    for (unsigned word = 0; word < kWords; ++word) {
      for (const unsigned i : Bits(busy_[word])) {
        Search& search = searches_[stacks_.puzzle((word * 64) + i)];
        search.seconds += share;
        if (search.seconds >= request_->budget.seconds && has_bit(stuck[word], i))
          end(search, Ending::budget);
      }
    }
  }

  /// Returns whether the search may go on.
  QUADRILLE_INLINE static bool pay_for_guess(Search& search, std::uint64_t most) {
    if (search.ending != Ending::finished || search.guesses == most) [[unlikely]] {
      end(search, Ending::budget);
      return false;
    }
    ++search.guesses;
    return true;
  }

  static void end(Search& search, Ending ending) {
    if (search.ending == Ending::finished) search.ending = ending;
  }

  Lanes lanes_;
  Inference inference_{};
  Stacks stacks_;
  LaneSet busy_{};

  const Batch* batch_ = nullptr;
  const Request* request_ = nullptr;
  Answers* answers_ = nullptr;
  std::vector<Search> searches_;
  std::uint32_t next_puzzle_ = 0;
  Stopwatch stopwatch_;
  double charged_ = 0;
};

std::unique_ptr<engines::SteppedEngine> make() {
  return std::unique_ptr<engines::SteppedEngine>(new Slice());
}

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::engines {

template <>
std::unique_ptr<SteppedEngine> make_slice_kernel<QUADRILLE_SET::kSet>() {
  return QUADRILLE_SET::make();
}

}  // namespace quadrille::engines
