#include "cover/prices/relaxation.hpp"

#ifdef QUADRILLE_CLP_LIBRARY

#include <Clp_C_Interface.h>
#include <dlfcn.h>

#include <limits>
#include <numeric>

namespace quadrille::cover::prices {
namespace {

// CLP(NAME) is its function Clp_NAME.
#if QUADRILLE_LINKS_CLP

std::string fault_in_loading() { return ""; }
#define CLP(NAME) (&Clp_##NAME)

#else

struct Library {
  void* handle = dlopen(QUADRILLE_CLP_LIBRARY, RTLD_LAZY);
  std::string fault = handle == nullptr ? dlerror() : "";
};

/// Clp is loaded by its name when it is first wanted. With the libraries that it needs in turn, linking it
/// would nearly double the time that the program takes to start.
const Library& library() {
  static const Library clp;
  return clp;
}

std::string fault_in_loading() { return library().fault; }
#define CLP(NAME) reinterpret_cast<decltype(&Clp_##NAME)>(dlsym(library().handle, "Clp_" #NAME))

#endif

constexpr double kUnbounded = std::numeric_limits<double>::max();

/// The rows are the items. The columns are a shortfall for each item that can have one, and then the options.
class ClpRelaxation final : public Relaxation {
 public:
  explicit ClpRelaxation(Programme programme) : programme_(std::move(programme)), linear_(programme_.linear) {
    constexpr int kAlwaysPerturb = 50;  // These problems are very degenerate.
    CLP(setLogLevel)(model(), 0);
    CLP(scaling)(model(), 0);
    CLP(setPerturbation)(model(), kAlwaysPerturb);
    CLP(resize)(model(), static_cast<int>(linear_.item_count), 0);
    loosen(0);
    NewColumns shortfalls;
    for (Item item = 0; item < linear_.item_count; ++item) {
      if (linear_.bounds[item].lower != 0) shortfalls.add({&item, 1}, programme_.penalty, kUnbounded);
    }
    add(shortfalls);
    first_option_ = uppers_.size();
    constexpr std::uint64_t kFewOptionsAnItem = 30;
    if (!programme_.is_for_prices || linear_.option_count() < kFewOptionsAnItem * linear_.item_count)
      add(linear_.labels);
  }

  bool solve(double work, double cutoff) override {
    constexpr int kOutOfIterations = 3;
    CLP(setDualObjectiveLimit)(model(), std::min(cutoff, kUnbounded));
    for (const double end = work_ + work; work_ < end;) {
      const double iteration = 3000 + (3.0 * static_cast<double>(entries_)) + (150.0 * linear_.item_count);
      CLP(setMaximumIterations)(model(), static_cast<int>(std::clamp((end - work_) / iteration, 10.0, 1e9)));
      // New columns leave the primal solution feasible, and new bounds the dual one.
      (is_widened_ ? CLP(primal) : CLP(dual))(model(), 0);
      work_ += iteration * (8 + CLP(numberIterations)(model()));
      if (CLP(status)(model()) == kOutOfIterations) return false;
      const std::vector<OptionIndex> cheap = cheap_options_left_out();
      is_widened_ = !cheap.empty();
      if (cheap.empty()) return true;
      add(cheap);
    }
    return false;
  }

  [[nodiscard]] double work() const override { return work_; }
  [[nodiscard]] double cost() const override { return CLP(objectiveValue)(model()); }
  [[nodiscard]] std::span<const double> prices() const override {
    return {CLP(dualRowSolution)(model()), linear_.item_count};
  }
  [[nodiscard]] std::span<const double> shares() const override {
    return {CLP(primalColumnSolution)(model()) + first_option_, linear_.option_count()};
  }

  void loosen(double slack) override {
    double* const lowers = CLP(rowLower)(model());
    double* const uppers = CLP(rowUpper)(model());
    for (Item item = 0; item < linear_.item_count; ++item) {
      lowers[item] = linear_.bounds[item].lower - slack;
      uppers[item] = linear_.bounds[item].upper + slack;
    }
  }

  void restrict_to(const PackedResidue& residue) override {
    double* const lowers = CLP(columnLower)(model()) + first_option_;
    double* const uppers = CLP(columnUpper)(model()) + first_option_;
    for (OptionIndex option = 0; option < linear_.option_count(); ++option) {
      lowers[option] = 0;
      uppers[option] = residue.live[option] ? uppers_[first_option_ + option] : 0;
    }
    for (const OptionIndex option : residue.chosen) lowers[option] = uppers[option] = 1;
  }

  [[nodiscard]] Basis basis() const override {
    const unsigned char* const status = CLP(statusArray)(model());
    return {status, status + uppers_.size() + linear_.item_count};
  }
  void start_from(const Basis& basis) override { CLP(copyinStatus)(model(), basis.data()); }

 private:
  struct NewColumns {
    void add(std::span<const Item> items, double cost, double upper) {
      for (const Item item : items) {
        if (std::ssize(rows) == starts.back() || rows.back() != static_cast<int>(item)) {
          rows.push_back(static_cast<int>(item));
          elements.push_back(0);
        }
        elements.back() += 1;
      }
      starts.push_back(static_cast<CoinBigIndex>(rows.size()));
      costs.push_back(cost);
      uppers.push_back(upper);
    }

    std::vector<CoinBigIndex> starts = {0};
    std::vector<int> rows;
    std::vector<double> elements;
    std::vector<double> costs;
    std::vector<double> uppers;
  };

  [[nodiscard]] Clp_Simplex* model() const { return model_.get(); }

  void add(const NewColumns& columns) {
    CLP(addColumns)(model(), static_cast<int>(columns.costs.size()), nullptr, columns.uppers.data(),
                    columns.costs.data(), columns.starts.data(), columns.rows.data(),
                    columns.elements.data());
    uppers_.insert(uppers_.end(), columns.uppers.begin(), columns.uppers.end());
    entries_ += columns.rows.size();
  }

  void add(std::span<const OptionIndex> options) {
    NewColumns columns;
    for (const OptionIndex option : options) {
      // A bound that an item implies is left out, so that the item's price does its work.
      const bool is_bounded = std::ranges::any_of(linear_.option(option),
                                                  [&](Item item) { return linear_.bounds[item].upper <= 1; });
      columns.add(linear_.option(option), programme_.costs[option],
                  is_bounded || programme_.may_repeat ? kUnbounded : 1);
      has_joined_[option] = true;
    }
    add(columns);
  }

  /// Of those that cost less than they are worth, a few for each item: the cheapest for their worth.
  std::vector<OptionIndex> cheap_options_left_out() {
    if (uppers_.size() - first_option_ == linear_.option_count()) return {};
    constexpr double kNoise = 1e-7;
    const std::span<const double> price_of = prices();
    std::vector<std::pair<double, OptionIndex>> cheap;
    for (OptionIndex option = 0; option < linear_.option_count(); ++option) {
      double net = programme_.costs[option];
      for (const Item item : linear_.option(option)) net -= price_of[item];
      if (net < -kNoise && !has_joined_[option])
        cheap.emplace_back(net / (std::abs(programme_.costs[option]) + 1e-3), option);
    }
    work_ += 3 * static_cast<double>(linear_.items.size());
    const auto end = cheap.begin() + std::min<std::ptrdiff_t>(std::ssize(cheap),
                                                              10 + (4 * std::ptrdiff_t{linear_.item_count}));
    std::ranges::partial_sort(cheap, end);
    std::vector<OptionIndex> options;
    std::transform(cheap.begin(), end, std::back_inserter(options),
                   [](const auto& pair) { return pair.second; });
    return options;
  }

  Programme programme_;
  const Matrix& linear_;
  std::unique_ptr<Clp_Simplex, decltype(&Clp_deleteModel)> model_{CLP(newModel)(), CLP(deleteModel)};
  std::vector<double> uppers_;  // Of each column, unrestricted.
  std::size_t first_option_ = 0;
  std::vector<bool> has_joined_ = std::vector<bool>(linear_.option_count());
  std::size_t entries_ = 0;
  bool is_widened_ = false;
  double work_ = 0;
};

}  // namespace

std::string why_no_clp() { return fault_in_loading(); }

std::unique_ptr<Relaxation> make_clp_relaxation(Programme programme) {
  const bool can_do = programme.linear.items.size() < 1U << 30U && programme.linear.option_count() != 0;
  return can_do && why_no_clp().empty() ? std::make_unique<ClpRelaxation>(std::move(programme)) : nullptr;
}

}  // namespace quadrille::cover::prices

#else

namespace quadrille::cover::prices {

std::string why_no_clp() { return "this build was made without it"; }

std::unique_ptr<Relaxation> make_clp_relaxation(Programme /*programme*/) { return nullptr; }

}  // namespace quadrille::cover::prices

#endif
