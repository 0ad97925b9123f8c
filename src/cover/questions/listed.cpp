#include <map>
#include <numeric>
#include <ranges>

#include "cover/questions/solutions.hpp"
#include "cover/solutions/solution_list.hpp"
#include "cover/solutions/zdd.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {
namespace {

/// The last step of SplitMix64 (Steele, Lea and Flood), which takes different words to different words.
std::uint64_t scrambled(std::uint64_t word) {
  word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9U;
  word = (word ^ (word >> 27U)) * 0x94D049BB133111EBU;
  return word ^ (word >> 31U);
}

class Listed final : public SolutionSet {
 public:
  Listed(Matrix matrix, Count count, SearcherFactory make_lister, const Job& job)
      : matrix_(std::move(matrix)),
        labels_(matrix_.labels),
        count_(std::move(count)),
        make_lister_(std::move(make_lister)) {
    std::iota(matrix_.labels.begin(), matrix_.labels.end(), 0);
    if (count_ == 0 || count_ * matrix_.most_options_in_a_solution() > SolutionList::kMostLabels) return;
    for_each(job, [&](std::span<const Label> solution) { kept_.add(solution); });
    matrix_ = {};
  }

  [[nodiscard]] Count count() const override { return count_; }

  void add_option_counts(std::span<Count> totals, const Count& factor, const Job& job) const override {
    std::vector<std::uint64_t> counts(labels_.size());
    for_each(job, [&](std::span<const Label> solution) {
      for (const Label option : solution) ++counts[option];
    });
    for (std::size_t option = 0; option < labels_.size(); ++option)
      totals[labels_[option]] += factor * counts[option];
  }

  /// The ranks that are drawn say only which samples are the same solution. The solutions themselves are the
  /// first of a random order, which a seeded hash gives whatever the order of the search.
  void add_samples(std::span<std::vector<Label>> samples, Random& random, const Job& job) const override {
    std::map<Count, std::vector<std::vector<Label>*>> by_rank;
    for (std::vector<Label>& sample : samples) by_rank[uniform_below(count_, random)].push_back(&sample);
    const std::uint64_t salt = random_word(random);
    std::multimap<std::uint64_t, std::vector<Label>> firsts;
    for_each(job, [&](std::span<const Label> solution) {
      std::uint64_t sum = salt;
      for (const Label option : solution) sum += scrambled(scrambled(labels_[option]) ^ salt);
      const std::uint64_t place = scrambled(sum);
      if (firsts.size() == by_rank.size() && place >= firsts.rbegin()->first) return;
      firsts.emplace(place, std::vector(solution.begin(), solution.end()));
      if (firsts.size() > by_rank.size()) firsts.erase(std::prev(firsts.end()));
    });
    auto first = firsts.begin();
    for (const auto& alike : by_rank | std::views::values) {
      for (std::vector<Label>* const sample : alike) {
        for (const Label option : first->second) sample->push_back(labels_[option]);
      }
      ++first;
    }
  }

  /// The solutions come in an order in which those that begin alike are together. For each beginning of the
  /// last, `tails` has the node for the ways to go on that have been seen.
  [[nodiscard]] ZddNode to_zdd(ZddNode rest, const MakeZddNode& make_node, const Job& job) const override {
    const Meter meter(job);
    UniqueZddNodes unique(make_node, job.memory() / 2);
    const std::vector<std::vector<Label>> solutions = sorted_solutions(job);
    std::vector<ZddNode> tails = {kNoSets};
    std::span<const Label> last;
    const auto close_down_to = [&](std::size_t length) {
      for (std::size_t place = last.size(); place-- > length; tails.pop_back())
        tails[place] = unique.node(labels_[last[place]], tails[place], tails[place + 1]);
    };
    for (const std::vector<Label>& solution : solutions) {
      if (const std::optional<Ending> ending = meter.expired()) throw CutShort(*ending);
      close_down_to(std::ranges::mismatch(last, solution).in1 - last.begin());
      tails.resize(solution.size() + 1, kNoSets);
      tails.back() = rest;
      last = solution;
    }
    close_down_to(0);
    return tails.front();
  }

 private:
  void for_each(const Job& job, const std::function<void(std::span<const Label>)>& visit) const {
    if (const std::optional<Ending> ending = Meter(job).expired()) throw CutShort(*ending);
    if (count_ == kept_.size()) {
      for (std::size_t index = 0; index < kept_.size(); ++index) visit(kept_[index]);
      return;
    }
    require_few_enough();
    exact_count(make_lister_()->search(matrix_, job, [&](std::span<const Label> solution) {
      visit(solution);
      return true;
    }));
  }

  void require_few_enough() const {
    if (count_.to_double() <= kMostListed) return;
    throw Unsupported(count_.to_string() +
                      " solutions are too many to list, and their diagram seems too large for the memory; "
                      "engine 'sweep' tries to make it all the same");
  }

  [[nodiscard]] std::vector<std::vector<Label>> sorted_solutions(const Job& job) const {
    require_few_enough();
    if (count_ * (48 + (sizeof(Label) * matrix_.most_options_in_a_solution())) > job.memory() / 2)
      throw OutOfMemory("the diagram does not fit in the memory budget");
    std::vector<std::vector<Label>> solutions;
    for_each(job, [&](std::span<const Label> solution) {
      std::ranges::sort(solutions.emplace_back(solution.begin(), solution.end()));
    });
    std::ranges::sort(solutions, [](const auto& a, const auto& b) {
      return std::ranges::lexicographical_compare(a, b, std::greater());
    });
    return solutions;
  }

  Matrix matrix_;  // Labelled by index. Empty if the solutions are kept.
  std::vector<Label> labels_;
  Count count_;
  SearcherFactory make_lister_;
  SolutionList kept_;
};

}  // namespace

std::shared_ptr<const SolutionSet> listed_solutions(Matrix matrix, Count count, SearcherFactory make_lister,
                                                    const Job& job) {
  return std::make_shared<Listed>(std::move(matrix), std::move(count), std::move(make_lister), job);
}

}  // namespace quadrille::cover
