#include "cover/plan/product.hpp"

#include "cover/solutions/solution_list.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

class Product {
 public:
  Product(const Components& components, const Job& job, const ComponentSearch& search)
      : components_(components), job_(job), search_(search), firsts_(components.size()) {}

  /// If one component has no solution, the others need not be counted. So each must show one first, and none
  /// may take long over that before all have tried. Returns the job's tally if that ends it.
  std::optional<Tally> find_firsts(bool only_briefly) {
    for (const bool is_brief : {true, false}) {
      for (std::size_t index = 0; index < components_.size(); ++index) {
        if (is_found_[index] || (only_briefly && !is_brief)) continue;
        const Visitor keep = [&](std::span<const Label> solution) {
          firsts_[index] = sorted(solution);
          is_found_[index] = true;
          return false;
        };
        const std::optional<Tally> tally = search_(*components_.at(index), with_limit(1), keep, is_brief);
        if (tally && !is_found_[index]) return tally;
      }
    }
    return std::nullopt;
  }

  Tally count() {
    std::vector<Count> counts;
    Ending ending = Ending::finished;
    std::uint64_t limit = job_.limit;
    for (std::size_t index = 0; index < components_.size(); ++index) {
      const Tally tally = search_fully(*components_.at(index), with_limit(limit), {});
      if (tally.solutions == 0 && !is_found_[index]) return {0, tally.ending, {}, {}};
      is_found_[index] = true;
      counts.push_back(std::max<Count>(tally.solutions, 1));
      ending = tally.ending;
      if (ending != Ending::finished) break;
      if (limit != kUnlimited)
        limit = ((counts.back() + (limit - 1)) / counts.back()).to_uint64().value_or(1);
    }
    const bool all_have_one = std::ranges::count(is_found_, false) == 0;
    return {all_have_one ? product_of(counts) : 0, ending, {}, {}};
  }

  /// After the firsts come the other solutions of each component in turn, each with every combination of the
  /// components before it, and with the firsts of those after.
  Tally list(std::span<const Label> forced, const Visitor& visit) {
    chosen_.assign(firsts_.begin(), firsts_.end());
    const std::function<bool()> show = [&] {
      whole_.assign(forced.begin(), forced.end());
      for (const std::span<const Label> solution : chosen_)
        whole_.insert(whole_.end(), solution.begin(), solution.end());
      ++shown_;
      if (!visit(whole_) || shown_ == job_.limit) ending_ = Ending::limit;
      if (shown_ % 256 == 0 && ending_ == Ending::finished) ending_ = meter_.expired().value_or(ending_);
      // No node is searched for a combination, so each is charged as one.
      if (shown_ >= job_.budget.max_nodes && ending_ == Ending::finished) ending_ = Ending::budget;
      return ending_ == Ending::finished;
    };
    show();
    for (std::size_t index = 0; index < components_.size() && ending_ == Ending::finished; ++index) {
      Varied varied{index, {}};
      for_each_solution(index, [&](std::span<const Label> solution) {
        varied.solutions.add(solution);
        return sorted(solution) == firsts_[index] || combine(varied_.size(), show);
      });
      chosen_[index] = firsts_[index];
      if (varied.solutions.size() > 1 || varied.solutions.has_overflowed())
        varied_.push_back(std::move(varied));
    }
    return {shown_, ending_, {}, {}};
  }

 private:
  /// A component that has several solutions. If they overflow the list, it is searched again each time.
  struct Varied {
    std::size_t index;
    SolutionList solutions;
  };

  static std::vector<Label> sorted(std::span<const Label> solution) {
    std::vector<Label> labels(solution.begin(), solution.end());
    std::ranges::sort(labels);
    return labels;
  }

  [[nodiscard]] Job with_limit(std::uint64_t limit) const {
    Job job = meter_.remaining();
    job.limit = limit;
    return job;
  }

  Tally search_fully(const Matrix& component, const Job& job, const Visitor& visit) {
    const Meter meter(job);
    const std::optional<Tally> brief = search_(component, job, visit, true);
    return brief ? *brief : search_(component, meter.remaining(), visit, false).value_or(Tally{});
  }

  void for_each_solution(std::size_t index, const Visitor& visit) {
    const Tally tally = search_fully(
        *components_.at(index), with_limit(job_.limit == kUnlimited ? kUnlimited : job_.limit + 1),
        [&](std::span<const Label> solution) {
          const std::vector<Label> own(solution.begin(),
                                       solution.end());  // A search within may reuse its memory.
          chosen_[index] = own;
          return visit(own);
        });
    if (ending_ == Ending::finished) ending_ = tally.ending;
  }

  /// Goes through the combinations of the first so many varied components. False once the job is over.
  bool combine(std::size_t count, const std::function<bool()>& show) {
    if (count == 0) return show();
    const Varied& varied = varied_[count - 1];
    if (varied.solutions.has_overflowed()) {
      for_each_solution(varied.index, [&](std::span<const Label>) { return combine(count - 1, show); });
      return ending_ == Ending::finished;
    }
    for (std::size_t number = 0; number < varied.solutions.size(); ++number) {
      chosen_[varied.index] = varied.solutions[number];
      if (!combine(count - 1, show)) return false;
    }
    return true;
  }

  const Components& components_;
  const Job& job_;
  const ComponentSearch& search_;
  Meter meter_{job_};
  std::vector<std::vector<Label>> firsts_;
  std::vector<bool> is_found_ = std::vector<bool>(components_.size());
  std::vector<std::span<const Label>> chosen_;
  std::vector<Varied> varied_;
  std::vector<Label> whole_;
  std::uint64_t shown_ = 0;
  Ending ending_ = Ending::finished;
};

}  // namespace

Tally search_product(const Plan& plan, const Job& job, const Visitor& visit, const ComponentSearch& search,
                     bool is_saved) {
  const std::vector<Label>& forced = plan.forced;
  const Components& components = plan.components;
  if (components.size() == 1) {
    std::vector<Label> whole;
    const Visitor with_forced = [&](std::span<const Label> solution) {
      whole.assign(forced.begin(), forced.end());
      whole.insert(whole.end(), solution.begin(), solution.end());
      return visit(whole);
    };
    return search(*components.at(0), job, visit && !forced.empty() ? with_forced : visit, false)
        .value_or(Tally{});
  }
  Product product(components, job, search);
  if (const std::optional<Tally> ended = product.find_firsts(is_saved)) return *ended;
  Tally tally = visit ? product.list(forced, visit) : product.count();
  apply_limit(tally, job);
  return tally;
}

}  // namespace quadrille::cover
