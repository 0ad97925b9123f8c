#include "cover/repair/repair.hpp"

#include <limits>

#include "cover/residue.hpp"
#include "cover/tuning.hpp"
#include "support/meter.hpp"
#include "support/random.hpp"

namespace quadrille::cover {
namespace {

using Weight = std::int32_t;

class Repair final : public Contender {
 public:
  Repair(const Matrix& matrix, std::uint64_t seed)
      : matrix_(matrix),
        columns_(matrix),
        random_(seed),
        nobody_(matrix.option_count()),
        items_(matrix.item_count, {.owner = nobody_}),
        shared_(matrix.is_plain() ? 0 : matrix.item_count),
        options_(matrix.option_count() + 1),
        places_(matrix.primary_count()) {
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      if (matrix.bounds[item].upper > 1) items_[item].owner = kShared;
      if (matrix.bounds[item].lower == 0) continue;
      items_[item].weight = tuning::kFirstWeight;
      add_short(item);
    }
    for (std::size_t entry = 0; entry < matrix.colours.size(); ++entry) {
      if (matrix.colours[entry] != kUncoloured) items_[matrix.items[entry]].owner = kShared;
    }
  }

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override {
    const auto lacks_options = [&](Item item) {
      return columns_.of(item).size() < matrix_.bounds[item].lower;
    };
    if (steps_ == 0 && std::ranges::any_of(short_, lacks_options)) return {.status = Status::withdrawn};
    Meter meter(job, matrix_.items.size());
    for (work_ = 1; !short_.empty() && work_ <= slice.work && meter.spend();)
      shared_.empty() ? step<true>() : step<false>();
    Report report{.work = work_, .nodes = meter.spent()};
    if (!short_.empty()) return report;
    std::vector<Label> solution;
    for (OptionIndex option = 0; option < nobody_; ++option) {
      if (options_[option].barred_until == kChosen) solution.push_back(matrix_.labels[option]);
    }
    if (visit) visit(solution);
    report.status = Status::withdrawn;
    report.solutions = 1;
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return "repair"; }
  [[nodiscard]] std::uint64_t bytes() const override {
    return 24 * (matrix_.items.size() + matrix_.item_count);
  }

 private:
  static constexpr OptionIndex kShared = ~OptionIndex{0};
  static constexpr std::uint64_t kChosen = kUnlimited;

  struct ItemState {
    OptionIndex owner;  // Or nobody, or kShared for an item that has colours or several uses.
    Weight weight = 0;
  };

  struct SharedItem {
    std::vector<OptionIndex> holders;
    Colour colour = kUncoloured;
  };

  struct OptionState {
    std::uint64_t barred_until = 0;  // A step. It keeps an option that was dropped from coming straight back.
    std::uint32_t seen = 0;          // The last stamp of for_each_victim() to meet it.
    Weight worth = 0;                // While it is chosen: the weight of its items.
  };

  template <bool kPlain>
  void step() {
    ++steps_;
    const Item item = short_[random_.below(short_.size())];
    const std::uint64_t salt = random_.below(kUnlimited);
    std::pair<Weight, float> most = {std::numeric_limits<Weight>::min(), 0};
    OptionIndex best = nobody_;
    for (const Columns::Entry entry : columns_.of(item)) {
      if (options_[entry.option].barred_until > steps_) continue;
      Weight gain = 0;
      for (const Item own : matrix_.option(entry.option)) gain += items_[own].weight;
      for_each_victim<kPlain>(entry.option, salt, [&](OptionIndex victim, bool is_new) {
        gain -= is_new ? options_[victim].worth : 0;
      });
      work_ += tuning::kRepairWorkAnEntry * static_cast<double>(matrix_.option(entry.option).size());
      if (gain < most.first) continue;
      if (const std::pair merit(gain, noise(salt, entry.option)); merit > most)
        std::tie(most, best) = std::pair(merit, entry.option);
    }
    work_ += tuning::kRepairWorkAStep;
    if (best == nobody_) return;
    if (most.first < 0) {
      make_heavier(item);
      // Weight on an item of several uses may not help, since it also goes to the options that must leave.
      if (items_[item].owner != kShared || random_.below(tuning::kRefusalsALoss) != 0) return;
    }
    victims_.clear();
    for_each_victim<kPlain>(best, salt, [&](OptionIndex victim, bool is_new) {
      if (is_new && victim != nobody_) victims_.push_back(victim);
    });
    for (const OptionIndex victim : victims_) drop(victim);
    put_in(best);
  }

  /// Calls `visit` with each chosen option that must go if this one comes, and whether that is the first call
  /// for it. Of the holders of a full item, the salt picks one.
  template <bool kPlain, class Visit>
  void for_each_victim(OptionIndex option, std::uint64_t salt, const Visit& visit) {
    if (++stamp_ == 0) [[unlikely]] {
      for (OptionState& state : options_) state.seen = 0;
      stamp_ = 1;
    }
    const auto meet = [&](OptionIndex victim) {
      visit(victim, std::exchange(options_[victim].seen, stamp_) != stamp_);
    };
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1]; ++entry) {
      const Item item = matrix_.items[entry];
      if (kPlain || items_[item].owner != kShared) {
        meet(items_[item].owner);
      } else if (const SharedItem& shared = shared_[item]; item >= matrix_.primary_count()) {
        const Colour colour = matrix_.colour_at(entry);
        if (colour == kUncoloured || colour != shared.colour) std::ranges::for_each(shared.holders, meet);
      } else if (shared.holders.size() == matrix_.bounds[item].upper) {
        const auto is_going = [&](OptionIndex holder) { return options_[holder].seen == stamp_; };
        if (std::ranges::none_of(shared.holders, is_going))
          meet(shared.holders[(salt + item) % shared.holders.size()]);
      }
    }
  }

  void put_in(OptionIndex option) {
    options_[option].barred_until = kChosen;
    options_[option].worth = 0;
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1]; ++entry) {
      const Item item = matrix_.items[entry];
      const bool was_short = is_short(item);
      if (items_[item].owner == kShared) {
        shared_[item].holders.push_back(option);
        shared_[item].colour = matrix_.colour_at(entry);
      } else {
        items_[item].owner = option;
      }
      options_[option].worth += items_[item].weight;
      if (was_short && !is_short(item)) remove_short(item);
    }
  }

  void drop(OptionIndex option) {
    options_[option].barred_until = steps_ + tuning::kStepsBarred + random_.below(tuning::kStepsBarred + 1);
    for (const Item item : matrix_.option(option)) {
      const bool was_short = is_short(item);
      if (items_[item].owner == kShared) {
        std::erase(shared_[item].holders, option);
      } else {
        items_[item].owner = nobody_;
      }
      if (!was_short && is_short(item)) add_short(item);
    }
  }

  /// When the weights have grown by 1 on average, what they have gained is halved.
  void make_heavier(Item item) {
    add_weight(item, 1);
    if (++weight_gained_ <= matrix_.primary_count()) return;
    for (Item other = 0; other < matrix_.primary_count(); ++other) {
      const Weight loss = (std::max(items_[other].weight - tuning::kFirstWeight, 0) + 1) / 2;
      add_weight(other, -loss);
      weight_gained_ -= loss;
    }
  }

  void add_weight(Item item, Weight change) {
    items_[item].weight += change;
    if (items_[item].owner == kShared) {
      for (const OptionIndex holder : shared_[item].holders) options_[holder].worth += change;
    } else if (items_[item].owner != nobody_) {
      options_[items_[item].owner].worth += change;
    }
  }

  [[nodiscard]] bool is_short(Item item) const {
    if (item >= matrix_.primary_count()) return false;
    const OptionIndex owner = items_[item].owner;
    return (owner == kShared ? shared_[item].holders.size() : std::size_t{owner != nobody_}) <
           matrix_.bounds[item].lower;
  }

  void add_short(Item item) {
    places_[item] = short_.size();
    short_.push_back(item);
  }

  void remove_short(Item item) {
    places_[short_.back()] = places_[item];
    short_[places_[item]] = short_.back();
    short_.pop_back();
  }

  const Matrix& matrix_;
  Columns columns_;
  Random random_;
  OptionIndex nobody_;  // An option that is worth nothing.
  std::vector<ItemState> items_;
  std::vector<SharedItem> shared_;
  std::vector<OptionState> options_;
  std::vector<Item> short_;
  std::vector<std::uint32_t> places_;  // Of the items in that list.
  std::vector<OptionIndex> victims_;
  std::uint32_t stamp_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t weight_gained_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<Contender> make_repair(const Matrix& matrix, std::uint64_t seed) {
  return std::make_unique<Repair>(matrix, seed);
}

std::unique_ptr<Searcher> make_repair_engine(std::uint64_t seed) {
  return make_searcher([seed](const Matrix& matrix, const Job& job, bool /*is_listing*/) {
    if (job.limit != 1) throw Unsupported(std::string("engine 'repair' ") + kRepairObjection);
    return make_repair(matrix, seed);
  });
}

}  // namespace quadrille::cover
