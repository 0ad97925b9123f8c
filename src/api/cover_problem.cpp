// The public exact-cover API, on top of the solvers.

#include <algorithm>
#include <mutex>
#include <utility>

#include "api/internals.hpp"
#include "cover/estimate/estimate.hpp"
#include "cover/restricted.hpp"
#include "engines/catalogue.hpp"

namespace quadrille {
namespace {

/// A matrix that is made when first wanted, by whichever thread that is. A copy starts without it.
struct LazyMatrix {
  LazyMatrix() = default;
  LazyMatrix(const LazyMatrix& /*other*/) {}

  std::mutex mutex;
  std::optional<cover::Matrix> matrix;
};

}  // namespace

struct CoverProblem::Data {
  Item add(ItemRule rule) {
    if (rule.primary) {
      in_order = in_order && matrix.primary_count() == matrix.item_count;
      if (rule.name.starts_with('#')) matrix.sharp_items.push_back(matrix.primary_count());
      matrix.bounds.push_back({rule.lower, rule.upper});
    }
    items.push_back(std::move(rule));
    last_use.push_back(0);
    return matrix.item_count++;
  }

  [[nodiscard]] cover::Matrix with_primary_items_first() const {
    std::vector<cover::Item> numbers;
    cover::Item primary = 0;
    cover::Item secondary = matrix.primary_count();
    for (const ItemRule& rule : items) numbers.push_back(rule.primary ? primary++ : secondary++);
    cover::Matrix ordered = matrix;
    for (cover::Item& item : ordered.items) item = numbers[item];
    return ordered;
  }

  std::vector<ItemRule> items;
  cover::Matrix matrix;  // With the items numbered as the caller knows them.
  bool in_order = true;  // The primary items came first, so the solvers can take `matrix` as it is.
  mutable LazyMatrix reordered;
  std::uint64_t additions = 0;          // Calls of add_option, refused ones too.
  std::vector<std::uint64_t> last_use;  // For each item, the last of them to name it.
};

CoverProblem::CoverProblem() = default;
CoverProblem::~CoverProblem() = default;
CoverProblem::CoverProblem(const CoverProblem& other) : data_(std::make_unique<Data>(other.data())) {}
CoverProblem::CoverProblem(CoverProblem&& other) noexcept = default;

CoverProblem& CoverProblem::operator=(CoverProblem other) noexcept {
  data_ = std::move(other.data_);
  return *this;
}

const CoverProblem::Data& CoverProblem::data() const {
  static const Data empty;
  return data_ ? *data_ : empty;
}

CoverProblem::Data& CoverProblem::edit() {
  if (!data_) data_ = std::make_unique<Data>();
  data_->reordered.matrix.reset();
  return *data_;
}

const cover::Matrix& Internals::matrix_of(const CoverProblem& problem) {
  const CoverProblem::Data& data = problem.data();
  if (data.in_order) return data.matrix;
  const std::lock_guard lock(data.reordered.mutex);
  std::optional<cover::Matrix>& matrix = data.reordered.matrix;
  return matrix ? *matrix : matrix.emplace(data.with_primary_items_first());
}

std::shared_ptr<const cover::Matrix> Internals::matrix_of(const CoverProblem& problem,
                                                          const CoverSettings& settings) {
  const cover::Matrix& whole = matrix_of(problem);
  if (settings.with.empty() && settings.without.empty()) return {std::shared_ptr<void>(), &whole};
  for (const std::vector<Option>* options : {&settings.with, &settings.without}) {
    if (std::ranges::any_of(*options, [&](Option option) { return option >= whole.option_count(); }))
      throw std::invalid_argument("`with` or `without` names an option that was never added");
  }
  return std::make_shared<cover::Matrix>(cover::restricted(whole, settings.with, settings.without));
}

Item CoverProblem::add_primary(std::string name, std::uint32_t lower, std::uint32_t upper) {
  if (upper == 0 || lower > upper)
    throw std::invalid_argument("an upper bound is at least 1, and at least the lower");
  return edit().add({std::move(name), true, lower, upper});
}

Item CoverProblem::add_secondary(std::string name) { return edit().add({std::move(name), false, 0, 1}); }

Option CoverProblem::add_option(const std::vector<Use>& uses) {
  Data& own = edit();
  ++own.additions;
  bool any_primary = false;
  for (const Use use : uses) {
    if (use.item >= own.items.size())
      throw std::invalid_argument("an option names an item that was never added");
    const bool primary = own.items[use.item].primary;
    if (primary && use.colour != 0) throw std::invalid_argument("a primary item has no colour");
    if (std::exchange(own.last_use[use.item], own.additions) == own.additions)
      throw std::invalid_argument("an option names an item twice");
    any_primary = any_primary || primary;
  }
  if (!any_primary) throw std::invalid_argument("an option needs a primary item");
  for (const Use use : uses) own.matrix.add_entry(use.item, use.colour);
  own.matrix.end_option(own.matrix.option_count());
  return own.matrix.labels.back();
}

std::span<const ItemRule> CoverProblem::items() const { return data().items; }

std::size_t CoverProblem::option_count() const { return data().matrix.option_count(); }

std::vector<Use> CoverProblem::uses_of(Option option) const {
  const cover::Matrix& matrix = data().matrix;
  if (option >= matrix.option_count()) throw std::out_of_range("there is no such option");
  std::vector<Use> uses;
  for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry)
    uses.emplace_back(matrix.items[entry], matrix.colour_at(entry));
  return uses;
}

Tally CoverProblem::for_each(const std::function<bool(std::span<const Option>)>& visit,
                             const CoverSettings& settings) const {
  std::vector<Option> sorted;
  const cover::Visitor visit_sorted = [&](std::span<const Option> solution) {
    sorted.assign(solution.begin(), solution.end());
    std::ranges::sort(sorted);
    return visit(sorted);
  };
  Workforce workforce(settings.threads);
  const auto solver =
      engines::make_cover_solver(settings.engine, chosen_instruction_set(), {.seed = settings.seed});
  Tally tally = solver->search(*Internals::matrix_of(*this, settings), workforce.job(settings),
                               visit ? visit_sorted : cover::Visitor());
  if (settings.strategy_used != nullptr)
    *settings.strategy_used = solver->strategy().empty() ? settings.engine : solver->strategy();
  return tally;
}

CoverProblem::Found CoverProblem::find_one(const CoverSettings& settings) const {
  Found found;
  const auto keep = [&](std::span<const Option> solution) {
    found.solution.emplace(solution.begin(), solution.end());
    return false;
  };
  CoverSettings for_one = settings;
  for_one.limit = std::min<std::uint64_t>(settings.limit, 1);
  found.tally = for_each(keep, for_one);
  return found;
}

Tally CoverProblem::count(const CoverSettings& settings) const { return for_each({}, settings); }

Estimate CoverProblem::estimate(const Sampling& sampling, const CoverSettings& settings) const {
  Workforce workforce(settings.threads);
  return cover::estimate_solutions(*Internals::matrix_of(*this, settings), sampling, workforce.job(settings));
}

}  // namespace quadrille
