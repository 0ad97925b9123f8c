#include "cover/sweep/pass.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "cover/sweep/digits.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::sweep {
namespace {

/// The distinct states of a stage, in the order of their arrival, behind an open-addressed index.
template <std::size_t kWords>
class StateTable {
 public:
  using State = std::array<Word, kWords>;

  StateTable(std::size_t digits, Allowance& allowance)
      : record_words_(kWords + digits), records_(allowance), slots_(allowance) {
    resize(16);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Word* record(std::size_t index) const { return records_.data() + (index * record_words_); }

  void clear() {
    std::fill(record(0), record(size_), 0);
    std::fill_n(slots_.data(), slot_count_, kVacant);
    size_ = 0;
  }

  /// Adds to a state's count, and returns its index. No processor could guess whether the state is new, so
  /// nothing branches on that: it is written as the next record, whose count is zero, in case it is.
  template <std::size_t kDigits>
  std::uint32_t add(const State& state, const Word* count) {
    if (kSlotsARecord * size_ == slot_count_) [[unlikely]]
      resize(2 * slot_count_);
    const auto next = static_cast<std::uint32_t>(size_);
    std::ranges::copy(state, record(next));
    for (std::size_t slot = home_of(state.data());; slot = (slot + 1) & (slot_count_ - 1)) {
      const std::uint32_t index = std::min(slots_.data()[slot], next);
      Word* const found = record(index);
      Word difference = 0;
      for (std::size_t w = 0; w < kWords; ++w) difference |= found[w] ^ state[w];
      if (difference != 0) [[unlikely]]
        continue;
      slots_.data()[slot] = index;
      size_ += index == next ? 1 : 0;
      add_digits(found + kWords, count, kDigits != 0 ? kDigits : record_words_ - kWords);
      return index;
    }
  }

 private:
  static constexpr std::uint32_t kVacant = ~std::uint32_t{0};
  static constexpr std::size_t kSlotsARecord = 4;

  [[nodiscard]] std::size_t home_of(const Word* state) const {
    Word hash = 0;
    for (std::size_t w = 0; w < kWords; ++w) {
      hash ^= state[w];
      hash = (hash ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U;
    }
    return hash >> shift_;
  }

  [[gnu::noinline]] void resize(std::size_t slot_count) {
    if (slot_count / kSlotsARecord >= kVacant) throw OutOfMemory("a sweep has too many states");
    records_.reserve(slot_count / kSlotsARecord * record_words_, size_ * record_words_);
    std::fill(record(size_), record(slot_count / kSlotsARecord), 0);
    slots_.reserve(slot_count);
    std::fill_n(slots_.data(), slot_count, kVacant);
    slot_count_ = slot_count;
    shift_ = 64 - std::countr_zero(slot_count);
    for (std::uint32_t index = 0; index < size_; ++index) {
      std::size_t slot = home_of(record(index));
      while (slots_.data()[slot] != kVacant) slot = (slot + 1) & (slot_count_ - 1);
      slots_.data()[slot] = index;
    }
  }

  std::size_t record_words_;
  Buffer<Word> records_;
  Buffer<std::uint32_t> slots_;
  std::size_t size_ = 0;
  std::size_t slot_count_ = 0;
  unsigned shift_ = 0;
};

/// kDigits is those of a count, or zero for as many as the level says.
template <std::size_t kWords, std::size_t kDigits>
class PassOf final : public Pass {
 public:
  PassOf(const Steps& steps, const Level& level, Allowance& allowance, bool with_edges)
      : steps_(steps),
        level_(level),
        with_edges_(with_edges),
        step_masks_(steps.of_step(level.first_step)),
        edges_(level.steps + 1) {
    tables_.reserve(level.steps + 1);
    for (std::size_t step = 0; step <= level.steps; ++step) tables_.emplace_back(level.digits, allowance);
  }

  std::span<const Stage> run(std::size_t bucket, const Meter& meter, double most_work) override {
    for (StateTable<kWords>& table : tables_) table.clear();
    for (std::vector<Edge>& edges : edges_) edges.clear();
    const std::size_t first = level_.bucket_starts[bucket];
    stages_.assign(1, {level_.records.data() + (first * level_.record_words()),
                       level_.bucket_starts[bucket + 1] - first,
                       {}});
    work_ = words_ = 0;
    for (std::size_t stage = 0; stage <= level_.steps; ++stage) {
      if (!leave_stage(stage, meter, most_work)) return {};
      stages_.back().edges = edges_[stage];
      stages_.push_back({tables_[stage].record(0), tables_[stage].size(), {}});
    }
    return stages_;
  }

  [[nodiscard]] double work() const override { return static_cast<double>(work_); }

 private:
  using State = std::array<Word, kWords>;

  /// Children are made for a batch of states, with no branch, and only then filed.
  static constexpr std::size_t kBatch = 256;
  static constexpr std::uint64_t kWorkBetweenPolls = 1U << 22U;

  struct Child {
    State state;
    std::uint32_t parent;
    std::uint32_t option;
  };

  bool leave_stage(std::size_t stage, const Meter& meter, double most_work) {
    const Stage& from = stages_[stage];
    const std::size_t options = stage == 0 ? 0 : steps_.options_in(level_.first_step + stage - 1);
    children_.resize(std::max(children_.size(), kBatch + options + 1));
    std::uint64_t next_poll = work_;
    for (std::size_t parent = 0; parent < from.size;) {
      if (work_ >= next_poll && (work() > most_work || meter.expired())) return false;
      if (work_ >= next_poll) next_poll = work_ + kWorkBetweenPolls;
      Child* end = children_.data();
      const std::size_t first = parent;
      for (; parent < from.size && end < children_.data() + kBatch &&
             (parent - first) * options < kWorkBetweenPolls;
           ++parent) {
        State state;
        std::copy_n(from.records + (parent * level_.record_words()), kWords, state.begin());
        if (stage == 0) {
          *end++ = {state, static_cast<std::uint32_t>(parent), Edge::kNoOption};
        } else {
          end = make_children(state, parent, stage - 1, end);
        }
      }
      const std::span<const Child> children(children_.data(), end);
      with_edges_ ? file<true>(children, stage) : file<false>(children, stage);
      work_ += ((parent - first) * (options + 2) * 2 * kWords) +
               (children.size() * (24 + (3 * level_.record_words()))) + work_of_memory(children.size());
    }
    return true;
  }

  /// A bucket that has outgrown the cache waits for memory, and has the system clear more of it.
  std::uint64_t work_of_memory(std::size_t children) {
    constexpr std::size_t kWordsInCache = 1U << 18U;
    std::size_t words = 0;
    for (const StateTable<kWords>& table : tables_) words += table.size() * (level_.record_words() + 2);
    const std::size_t new_words = words - std::exchange(words_, words);
    return words > kWordsInCache ? (tuning::kWorkAMiss * children) + (tuning::kWorkANewWord * new_words) : 0;
  }

  [[nodiscard]] const Word* masks_of(std::size_t step) const {
    return step_masks_ + (step * kStepMasks * kWords);
  }

  /// Takes a state out of a step. False if that leaves an item short.
  static bool end_step(State& state, const Word* masks) {
    Word lacking = 0;
    for (std::size_t w = 0; w < kWords; ++w) {
      lacking |= ~(state[w] + masks[(kLift * kWords) + w]) & masks[(kNeeded * kWords) + w];
      state[w] &= masks[(kKept * kWords) + w];
    }
    return lacking == 0;
  }

  static bool is_busy(const State& state, const Word* masks) {
    Word busy = 0;
    for (std::size_t w = 0; w < kWords; ++w) busy |= state[w] & masks[(kBusy * kWords) + w];
    return busy != 0;
  }

  Child* make_children(const State& state, std::uint32_t parent, std::size_t step, Child* end) const {
    std::array<Word, kStepMasks * kWords>
        masks;  // A copy, which no store to a child can be thought to change.
    std::copy_n(masks_of(step), masks.size(), masks.begin());
    const std::uint32_t last = steps_.starts[level_.first_step + step + 1];
    const Word* const option_masks = steps_.option_masks.data();
    for (std::uint32_t option = steps_.starts[level_.first_step + step]; option < last; ++option) {
      const Word* const own = option_masks + (std::size_t{option} * kOptionMasks * kWords);
      Word clash = 0;
      State child;
      for (std::size_t w = 0; w < kWords; ++w) {
        clash |= (state[w] & own[(kClash * kWords) + w]) |
                 ((state[w] + own[(kProbe * kWords) + w]) & masks[(kGuards * kWords) + w]);
        child[w] = (state[w] | own[(kSet * kWords) + w]) + own[(kAdd * kWords) + w];
      }
      const bool is_sound = end_step(child, masks.data());
      *end = {child, parent, option};
      end += static_cast<int>(is_sound) & static_cast<int>(clash == 0);
    }
    State child = state;
    const bool is_sound = end_step(child, masks.data());
    *end = {child, parent, Edge::kNoOption};
    return end + (is_sound ? 1 : 0);
  }

  /// Files each child of this stage at the next step where it has a choice.
  template <bool kWithEdges>
  void file(std::span<const Child> children, std::size_t stage) {
    const Word* const counts = stages_[stage].records + kWords;
    const std::size_t record_words = level_.record_words();
    const std::size_t steps = level_.steps;
    for (const Child& child : children) {
      State state = child.state;
      std::size_t step = stage;
      bool is_sound = true;
      for (; step < steps && is_busy(state, masks_of(step)); ++step)
        is_sound &= end_step(state, masks_of(step));
      if (!is_sound) continue;
      const std::uint32_t index =
          tables_[step].template add<kDigits>(state, counts + (child.parent * record_words));
      if (kWithEdges)
        edges_[stage].push_back({child.parent, child.option, static_cast<std::uint32_t>(step + 1), index});
    }
  }

  const Steps& steps_;
  const Level& level_;
  bool with_edges_;
  const Word* step_masks_;
  std::vector<StateTable<kWords>> tables_;  // For the stages from 1.
  std::vector<std::vector<Edge>> edges_;
  std::vector<Stage> stages_;
  std::vector<Child> children_;
  std::uint64_t work_ = 0;
  std::size_t words_ = 0;  // That the tables have in use.
};

}  // namespace

std::unique_ptr<Pass> make_pass(const Steps& steps, const Level& level, Allowance& allowance,
                                bool with_edges) {
  const auto make = [&]<std::size_t kWords, std::size_t kDigits = 0>() -> std::unique_ptr<Pass> {
    return std::make_unique<PassOf<kWords, kDigits>>(steps, level, allowance, with_edges);
  };
  switch (steps.words) {
    case kStateWords[0]:
      if (level.digits == 1) return make.operator()<1, 1>();
      if (level.digits == 2) return make.operator()<1, 2>();
      return level.digits == 3 ? make.operator()<1, 3>() : make.operator()<1>();
    case kStateWords[1]: return make.operator()<kStateWords[1]>();
    case kStateWords[2]: return make.operator()<kStateWords[2]>();
    case kStateWords[3]: return make.operator()<kStateWords[3]>();
    default: return make.operator()<kStateWords[4]>();
  }
}

}  // namespace quadrille::cover::sweep
