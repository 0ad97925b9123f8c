#include "packing/symmetric_search.hpp"

#include <algorithm>
#include <numeric>

#include "packing/quotient.hpp"
#include "packing/shares.hpp"

namespace quadrille::packing {
namespace {

/// Searches one after another, and the work that prepares them, on one budget and towards one total. Each
/// step returns false if it did not finish, and the total then has the reason.
class Searches {
 public:
  Searches(const Model& model, CoverSettings settings)
      : model_(model), settings_(std::move(settings)), allowance_(settings_.budget) {
    allowance_.hold(model.bytes, "its exact-cover problem");
  }

  /// Whether the symmetries, and a share's copy of the problem, would leave half the memory to the search.
  [[nodiscard]] bool has_room_for_symmetry() const {
    return allowance_.has_room_for((2 * most_bytes_of_symmetries(model_)) + (3 * model_.bytes));
  }

  /// Finds the group, and the shares to search. Unless it may pin, the one share is the whole.
  bool prepare(bool may_pin) {
    return unless_cut_short([&] {
      symmetries_ = symmetries_of(model_, allowance_);
      for (const Symmetry& symmetry : symmetries_) group_.push_back(&symmetry);
      Share whole{std::vector<Option>(model_.problem.option_count()), group_};
      std::iota(whole.options.begin(), whole.options.end(), 0);
      shares_ = may_pin ? shares_of(model_.problem, whole, allowance_) : std::vector{whole};
    });
  }

  [[nodiscard]] const Group& group() const { return group_; }
  [[nodiscard]] const std::vector<Share>& shares() const { return shares_; }
  [[nodiscard]] const Tally& total() const { return total_; }
  void set_limit(std::uint64_t limit) { settings_.limit = limit; }

  bool count_shares() {
    return std::ranges::all_of(shares_, [&](const Share& share) {
      return in_share(share, [&](const CoverProblem& problem, const CoverSettings& settings) {
        return count(problem, settings, share.weight);
      });
    });
  }

  /// Each solution that the symmetry fixes adds `weight` to the total.
  bool count_fixed_by(const Symmetry& symmetry, std::uint64_t weight) {
    return in_derived([&] { return quotient_of(model_.problem, symmetry, allowance_); },
                      [&](const CoverProblem& problem, const CoverSettings& settings) {
                        return count(problem, settings, weight);
                      });
  }

  /// Options go by their places in the share. Adds nothing to the total.
  bool list(const Share& share, const Visitor& visit) {
    return in_share(share, [&](const CoverProblem& problem, CoverSettings settings) {
      settings.limit = kUnlimited;
      return note(problem.for_each(visit, settings));
    });
  }

 private:
  using Search = std::function<bool(const CoverProblem&, const CoverSettings&)>;

  bool unless_cut_short(const std::function<void()>& work) try {
    work();
    return true;
  } catch (const CutShort& cut) {
    total_.ending = cut.ending;
    return false;
  }

  bool in_share(const Share& share, const Search& search) {
    const CoverProblem& whole = model_.problem;
    if (share.options.size() == whole.option_count()) return search(whole, within(allowance_));
    const auto make = [&] {
      CoverProblem part;
      for (const ItemRule& rule : whole.items())
        rule.primary ? part.add_primary(rule.lower, rule.upper) : part.add_secondary();
      for (const Option option : share.options) {
        allowance_.check();
        part.add_option(whole.uses_of(option));
      }
      return part;
    };
    return in_derived(make, search);
  }

  /// Searches a problem that is made from the model's, and so is about as large at most.
  bool in_derived(const std::function<CoverProblem()>& make, const Search& search) {
    Allowance step = allowance_;
    step.hold(model_.bytes, "its symmetries");
    CoverProblem problem;
    return unless_cut_short([&] { problem = make(); }) && search(problem, within(step));
  }

  CoverSettings within(const Allowance& allowance) {
    CoverSettings settings = settings_;
    Budget& budget = settings.budget = allowance.rest();
    if (budget.max_nodes != kUnlimited) budget.max_nodes -= std::min(budget.max_nodes, spent_);
    settings_.strategy_used = nullptr;  // The first search is the one that matters.
    return settings;
  }

  /// Each solution adds `weight` to the total, up to the limit.
  bool count(const CoverProblem& problem, CoverSettings settings, std::uint64_t weight) {
    const std::uint64_t wanted = settings_.limit - total_.solutions.to_uint64().value_or(0);
    if (settings.limit != kUnlimited) settings.limit = ((wanted - 1) / weight) + 1;
    const Tally tally = problem.count(settings);
    total_.solutions += tally.solutions * weight;
    if (settings_.limit == kUnlimited || total_.solutions < settings_.limit) return note(tally);
    total_.solutions = settings_.limit;
    return note({0, Ending::limit, tally.nodes, tally.guesses});
  }

  bool note(const Tally& tally) {
    if (tally.nodes) total_.nodes = total_.nodes.value_or(0) + *tally.nodes;
    if (tally.guesses) total_.guesses = total_.guesses.value_or(0) + *tally.guesses;
    spent_ += tally.nodes.value_or(tally.guesses.value_or(0));
    total_.ending = tally.ending;
    return tally.ending == Ending::finished;
  }

  const Model& model_;
  CoverSettings settings_;
  Allowance allowance_;
  std::vector<Symmetry> symmetries_;
  Group group_;  // Points into those, as the groups of the shares do.
  std::vector<Share> shares_;
  std::uint64_t spent_ = 0;
  Tally total_;
};

/// Whether `b` is `a` as seen after some other symmetry. Two such fix equally many solutions.
bool are_conjugate(const Symmetry& a, const Symmetry& b, const Group& group) {
  return std::ranges::any_of(group, [&](const Symmetry* g) {
    return std::ranges::equal(a.items, g->items,
                              [&](Item by_a, Item by_g) { return g->items[by_a] == b.items[by_g]; });
  });
}

/// Lets one solution of each class pass. That is the least of the class, which takes no memory to tell. But a
/// search may meet billions of others first, so the early classes pass at first sight, and are remembered.
/// A class holds only the solutions that `with` and `without` allow.
class ClassFilter {
 public:
  ClassFilter(const Group& group, const CoverSettings& settings) : group_(group), settings_(settings) {}

  bool passes(const std::vector<Option>& solution) {
    if (group_.size() == 1) return true;
    const bool remembers = options_remembered_ < kMostOptionsRemembered;
    least_ = solution;
    for (const Symmetry* g : group_) {
      image_.clear();
      for (const Option option : solution) image_.push_back(g->options[option]);
      std::ranges::sort(image_);
      if (image_ >= least_ || !is_allowed(image_)) continue;
      if (!remembers) return false;
      least_ = image_;
    }
    if (passed_.contains(least_)) return false;
    if (remembers) passed_.insert(least_);
    options_remembered_ += least_.size();
    return true;
  }

 private:
  static constexpr std::size_t kMostOptionsRemembered = 1'000'000;

  [[nodiscard]] bool is_allowed(const std::vector<Option>& solution) const {
    const auto is_used = [&](Option option) { return std::ranges::binary_search(solution, option); };
    return std::ranges::all_of(settings_.with, is_used) && std::ranges::none_of(settings_.without, is_used);
  }

  const Group& group_;
  const CoverSettings& settings_;
  std::set<std::vector<Option>> passed_;
  std::size_t options_remembered_ = 0;
  std::vector<Option> least_;
  std::vector<Option> image_;
};

}  // namespace

Tally count_all(const Model& model, const CoverSettings& settings) {
  Searches searches(model, settings);
  if (!searches.has_room_for_symmetry()) return model.problem.count(settings);
  if (searches.prepare(true)) searches.count_shares();
  return searches.total();
}

/// By Burnside's lemma, the classes are as many as the solutions that a symmetry fixes, on average.
Tally count_distinct(const Model& model, const CoverSettings& settings) {
  Searches searches(model, settings);
  if (!searches.prepare(true)) return searches.total();
  const Group& group = searches.group();
  searches.set_limit(settings.limit > kUnlimited / group.size() ? kUnlimited : settings.limit * group.size());
  bool goes_on = searches.count_shares() && searches.total().solutions != 0;
  for (Group rest(group.begin() + 1, group.end()); goes_on && !rest.empty();) {
    const Symmetry& first = *rest.front();
    const std::size_t alike =
        std::erase_if(rest, [&](const Symmetry* g) { return are_conjugate(first, *g, group); });
    goes_on = searches.count_fixed_by(first, alike);
  }
  Tally tally = searches.total();
  tally.solutions = (tally.solutions + (group.size() - 1)) / group.size();  // A part of the sum rounds up.
  if (settings.limit == kUnlimited || tally.solutions < settings.limit) return tally;
  return {settings.limit, Ending::limit, tally.nodes, tally.guesses};
}

Tally list_distinct(const Model& model, const Visitor& visit, const CoverSettings& settings) {
  Searches searches(model, settings);
  // To pin a piece is to turn solutions, which would take them away from the options that are asked for.
  const bool may_pin = settings.with.empty() && settings.without.empty();
  if (!searches.prepare(may_pin)) return searches.total();
  std::uint64_t listed = 0;
  std::vector<Option> solution;
  for (const Share& share : searches.shares()) {
    ClassFilter filter(share.group, settings);
    const auto offer = [&](std::span<const Option> in_share) {
      solution.clear();
      for (const Option option : in_share) solution.push_back(share.options[option]);
      if (!filter.passes(solution)) return true;
      ++listed;
      return (!visit || visit(solution)) && listed < settings.limit;
    };
    if (!searches.list(share, offer)) break;
  }
  Tally tally = searches.total();
  tally.solutions = listed;
  return tally;
}

}  // namespace quadrille::packing
